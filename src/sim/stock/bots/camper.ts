import * as z from "zod";
import { groundDistance } from "../../../grid/position.js";
import { limits, type PlayerView, type Position } from "../../../index.js";
import type { BotContext, BotDecision } from "../../bots/bot.js";
import { type DefinedBot, defineBot } from "../../bots/define.js";
import { followRoute, routeOut, routeTo } from "../../bots/routes.js";
import { rememberTiles, type TileMemory } from "../../bots/tile-memory.js";
import { MOST_CHOICES } from "../../scenario/schema/parts.js";
import { keepTorchLit, strikeAlerted } from "./habits.js";

const coordinate = z.int().min(0).max(limits.mapSideTiles);
const tile = z.tuple([coordinate, coordinate]);
const optionsSchema = z.object({
  at: z
    .union([tile, z.strictObject({ oneOf: z.array(tile).min(1).max(MOST_CHOICES) })])
    .optional()
    .describe("The x and y of its tile, or tiles of which each run draws one. By default, where it starts."),
});

type Options = z.output<typeof optionsSchema>;

interface Memory {
  readonly tiles: TileMemory;
  readonly at: Position | undefined;
  readonly hasLeft: boolean;
}

/**
 * A bot that walks to one tile and stands there, and never uses protection. It leaves between hunts, once the objective
 * is met and `leaveAtMs` has passed. If the scenario has neither of these, the camper stays.
 */
export const camper: DefinedBot = defineBot({ options: optionsSchema, think }) as DefinedBot;

function think(
  view: PlayerView,
  memory: Memory | undefined,
  random: () => number,
  { options, objective, progress, leaveAtMs }: BotContext<Options>,
): BotDecision<Memory> {
  const { position } = view.self;
  const at = memory ? memory.at : drawTile(options, random);
  const spot = at ?? position;
  const isDone = progress.met && view.timeMs >= (leaveAtMs ?? (objective ? 0 : Number.POSITIVE_INFINITY));
  const hasLeft = memory?.hasLeft || (isDone && view.hunts.length === 0);
  const habits = [...keepTorchLit(view), ...strikeAlerted(view)];
  if (memory && !hasLeft && groundDistance(position, spot) === 0) return { actions: habits, memory };

  const tiles = rememberTiles(memory?.tiles, view);
  const route = hasLeft ? routeOut(tiles, position) : routeTo(tiles, position, spot);
  return { actions: [...habits, ...followRoute(route?.length === 0 ? [spot] : route)], memory: { tiles, at, hasLeft } };
}

/** The tiles that a camper's options name. The options must have been checked. */
export function tilesToCampOn({ at }: Options): Position[] {
  const tiles = at === undefined ? [] : "oneOf" in at ? at.oneOf : [at];
  return tiles.map(([x, y]) => ({ x, y }));
}

function drawTile(options: Options, random: () => number): Position | undefined {
  const tiles = tilesToCampOn(options);
  return tiles[Math.floor(random() * tiles.length)];
}
