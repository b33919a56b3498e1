import * as z from "zod";
import { groundDistance } from "../../../grid/position.js";
import { limits, type PlayerView } from "../../../index.js";
import type { BotContext, BotDecision } from "../../bots/bot.js";
import { type DefinedBot, defineBot } from "../../bots/define.js";
import { followRoute, routeOut, routeTo } from "../../bots/routes.js";
import { rememberTiles, type TileMemory } from "../../bots/tile-memory.js";
import { keepTorchLit, strike } from "./habits.js";

const coordinate = z.int().min(0).max(limits.mapSideTiles);
const optionsSchema = z.object({
  at: z.tuple([coordinate, coordinate]).optional().describe("The x and y of its tile. By default, where it starts."),
});

interface Memory {
  readonly tiles: TileMemory;
  readonly hasLeft: boolean;
}

/**
 * Goes to one tile and stands there, with no use of protection. It leaves between hunts, once the objective is met and
 * `leaveAtMs` has passed. With neither it stays.
 */
export const camper: DefinedBot = defineBot({ options: optionsSchema, think }) as DefinedBot;

function think(
  view: PlayerView,
  memory: Memory | undefined,
  _: unknown,
  { options, objective, progress, leaveAtMs }: BotContext<z.output<typeof optionsSchema>>,
): BotDecision<Memory> {
  const { position } = view.self;
  const spot = options.at ? { x: options.at[0], y: options.at[1] } : position;
  const isDone = progress.met && view.timeMs >= (leaveAtMs ?? (objective ? 0 : Number.POSITIVE_INFINITY));
  const hasLeft = memory?.hasLeft || (isDone && view.hunts.length === 0);
  const blow = strike(
    view,
    view.monsters.filter(({ alerted }) => alerted),
  );
  const habits = [...keepTorchLit(view), ...(blow ? [blow] : [])];
  if (memory && !hasLeft && groundDistance(position, spot) === 0) return { actions: habits, memory };

  const tiles = rememberTiles(memory?.tiles, view);
  const route = hasLeft ? routeOut(tiles, position) : routeTo(tiles, position, spot);
  return { actions: [...habits, ...followRoute(route?.length === 0 ? [spot] : route)], memory: { tiles, hasLeft } };
}
