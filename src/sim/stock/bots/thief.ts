import * as z from "zod";
import { chebyshev, groundDistance } from "../../../grid/position.js";
import type { PlayerAction, PlayerView, Position, SeenMonster } from "../../../index.js";
import type { BotContext, BotDecision } from "../../bots/bot.js";
import { type DefinedBot, defineBot } from "../../bots/define.js";
import { type ExploreOptions, followRoute, routeOut } from "../../bots/routes.js";
import type { TileMemory } from "../../bots/tile-memory.js";
import { hasLitTorch, keepTorchLit, rememberWithTeam, strike } from "./habits.js";

const optionsSchema = z.object({
  gait: z.enum(["walk", "sneak"]).default("walk").describe("Walking is quicker, and sneaking is silent."),
  fight: z.boolean().default(true).describe("Whether it strikes in passing. It always strikes what bars its only way."),
  avoidLight: z
    .boolean()
    .default(true)
    .describe("Whether it keeps to the dark. If not, it lights a torch that it has."),
  explore: z
    .enum(["farthest", "nearest"])
    .default("farthest")
    .describe("What it searches first: far from its start, or near itself."),
});

type Options = z.output<typeof optionsSchema>;

interface Memory {
  readonly tiles: TileMemory;
  readonly start: Position;
  /** The greatest distance from the start that the thief has reached. */
  readonly farthestTiles: number;
}

/** In any light, monsters see the thief from afar, and slingers shoot. */
const LIGHT_COST = 3;
/** The cost of a tile by its steps from a monster. A monster sees two tiles in the dark, and strikes at one. */
const MONSTER_COSTS = [Number.POSITIVE_INFINITY, 2, 1.5];
/** A tile has its full worth if it is this much farther from the start than the thief has been. */
const LEAD_TILES = 2;
/** A tile that falls short of that by this much has half the worth. */
const HALF_WORTH_TILES = 1.5;
const PICK_UP_TILES = 1.5;

/**
 * A bot that searches a floor of any size for its exit. It keeps to the dark, and slips past monsters or strikes them
 * in passing.
 */
export const thief: DefinedBot = defineBot({ options: optionsSchema, think }) as DefinedBot;

function think(
  view: PlayerView,
  old: Memory | undefined,
  _: unknown,
  { options, team }: BotContext<Options>,
): BotDecision<Memory> {
  const { self, monsters } = view;
  const tiles = rememberWithTeam(old?.tiles, view, team);
  const { start, farthestTiles } = old?.tiles.depth === view.depth ? old : { start: self.position, farthestTiles: 0 };
  const memory = { tiles, start, farthestTiles: Math.max(farthestTiles, groundDistance(start, self.position)) };

  const careless: ExploreOptions = {
    lightCost: options.avoidLight ? LIGHT_COST : 0,
    worth: options.explore === "farthest" ? (tile) => worthOf(tile, memory) : undefined,
  };
  const careful = { ...careless, extraCost: (tile: Position) => dangerOf(tile, monsters) };
  const safeRoute = routeOut(tiles, self.position, monsters.length > 0 ? careful : careless);
  const route = safeRoute ?? (monsters.length > 0 ? routeOut(tiles, self.position, careless) : null);
  // A calm monster may be a peaceful one, which a blow would turn into a foe.
  const foes = monsters.filter(
    ({ alerted, position }) => (options.fight && alerted) || (route?.length && chebyshev(position, route[0]) === 0),
  );
  const blow = strike(view, safeRoute === null && foes.length === 0 ? monsters : foes);
  return { actions: [...prepare(view, options), ...blow, ...followRoute(route)], memory };
}

function worthOf(tile: Position, { start, farthestTiles }: Memory): number {
  const lag = Math.max(0, farthestTiles + LEAD_TILES - groundDistance(tile, start)) / HALF_WORTH_TILES;
  return 1 / (1 + lag);
}

function dangerOf(tile: Position, monsters: readonly SeenMonster[]): number {
  return monsters.reduce((sum, { position }) => sum + (MONSTER_COSTS[chebyshev(tile, position)] ?? 0), 0);
}

/** Sets the thief's gait and torch. To keep the floor dark, it picks up and douses any burning torch that it passes. */
function prepare(view: PlayerView, { gait, avoidLight }: Options): PlayerAction[] {
  const { self, groundItems } = view;
  const sneaking = gait === "sneak";
  const actions: PlayerAction[] = self.sneaking === sneaking ? [] : [{ type: "updatePlayer", sneaking }];
  if (!avoidLight) return [...actions, ...keepTorchLit(view)];
  const burning = groundItems.find(
    ({ item, position }) =>
      item.type === "torch" && item.lit && groundDistance(position, self.position) <= PICK_UP_TILES,
  );
  if (burning) actions.push({ type: "pickUpItem", itemId: burning.item.id });
  return burning || hasLitTorch(view) ? [...actions, { type: "douseTorch" }] : actions;
}
