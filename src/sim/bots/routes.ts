import { groundDistance, tileOf } from "../../grid/position.js";
import { type PlayerAction, type Position, WardlightError } from "../../index.js";
import { show } from "../../kernel/text.js";
import { type Atlas, CLOSED_DOOR, cellAt, EXIT, GROUND, STEPS, UNKNOWN } from "./atlas.js";
import { atlasOf, litTest, type TileMemory } from "./tile-memory.js";
import { searchWalks, tilesOf, type Walk, type WalkRules } from "./walks.js";

/** Tile centres to walk through, without the one that the walker is on. */
export type Route = readonly Position[];

/** What a route should keep away from. Costs are in tiles of walking. */
export interface RouteOptions {
  /** For each tile that was seen lit in the last few seconds. 0 by default. */
  readonly lightCost?: number;
  /** For entering any tile: 0 or more. `Infinity` bars it. */
  readonly extraCost?: (tile: Position) => number;
}

/** Which part of the unknown to make for. */
export interface ExploreOptions extends RouteOptions {
  /** How much it wants to see what is round a tile, from 0 to 1. By default all are worth 1. */
  readonly worth?: (tile: Position) => number;
}

/** Every point is this near to the centre of its tile. */
export const ON_TILE = 0.75;
/** More than any sensible pace covers between two thoughts. */
const MOST_STEPS_ASKED = 8;
/** A diagonal step into the dark shows this many tiles, and no step shows more. */
const MOST_SHOWN = 5;
/** Added to every walk, so that a good place a few steps off wins over a poor one next door. */
const PATIENCE_TILES = 2;

/**
 * The cheapest way to a place, or to the nearest tile that passes a test. The way to a place may lead through tiles
 * that are not yet seen, so ask again at each thought. `null` if there is none.
 *
 * @example
 * const route = routeTo(tiles, self.position, (tile) => rememberedTile(tiles, tile) === "exit", { lightCost: 4 });
 */
export function routeTo(
  memory: TileMemory,
  from: Position,
  goal: Position | ((tile: Position) => boolean),
  options: RouteOptions = {},
): Route | null {
  const hopedFor = typeof goal === "function" ? undefined : tileOf(goal);
  const isLast = ({ x, y }: Walk): boolean =>
    typeof goal === "function" ? goal({ x, y }) : x === hopedFor?.x && y === hopedFor.y;
  const last = searchWalks(atlasOf(memory), from, { entryCost: entryCostOf(memory, options), hopedFor }, isLast);
  return last ? tilesOf(last) : null;
}

/** The way to the tile that shows the most new tiles for the walk to it. `null` once all that can be reached is seen. */
export function routeIntoUnknown(memory: TileMemory, from: Position, options: ExploreOptions = {}): Route | null {
  const atlas = atlasOf(memory);
  let best: Walk | undefined;
  let bestScore = 0;
  searchWalks(atlas, from, { entryCost: entryCostOf(memory, options) }, (walk) => {
    const { x, y, cost } = walk;
    const shown = walk.before === undefined ? 0 : Math.min(MOST_SHOWN, shownFrom(atlas, x, y));
    const score = shown === 0 ? 0 : (shown * (options.worth?.({ x, y }) ?? 1)) / (cost + PATIENCE_TILES);
    if (score > bestScore) [best, bestScore] = [walk, score];
    return MOST_SHOWN / (cost + PATIENCE_TILES) <= bestScore;
  });
  return best ? tilesOf(best) : null;
}

/** The moves along the first steps of a route. The runner drops those that there is no time for. */
export function followRoute(route: Route | null | undefined): PlayerAction[] {
  return (route ?? []).slice(0, MOST_STEPS_ASKED).map((to) => ({ type: "movePlayer", to }));
}

/** The way to the nearest exit, if one is known and can be reached. */
export function routeToExit(memory: TileMemory, from: Position, options?: RouteOptions): Route | null {
  const atlas = atlasOf(memory);
  return atlas.hasExit ? routeTo(memory, from, ({ x, y }) => cellAt(atlas, x, y) === EXIT, options) : null;
}

/** The way to an exit, or on into the unknown while no way to one is known. */
export function routeOut(memory: TileMemory, from: Position, options?: ExploreOptions): Route | null {
  return routeToExit(memory, from, options) ?? routeIntoUnknown(memory, from, options);
}

/** The way to the nearest known tile within `tiles` of a place, other than an exit. By default, to the place itself. */
export function routeNear(memory: TileMemory, from: Position, place: Position, tiles = ON_TILE): Route | null {
  const atlas = atlasOf(memory);
  const isNear = (tile: Position): boolean =>
    groundDistance(tile, place) <= tiles && cellAt(atlas, tile.x, tile.y) !== EXIT;
  return routeTo(memory, from, isNear);
}

/** The unseen tiles round one. A room may lie behind a closed door, and the run ends on an exit. */
function shownFrom(atlas: Atlas, x: number, y: number): number {
  const cell = cellAt(atlas, x, y);
  if (cell === EXIT) return 0;
  let unseen = 0;
  for (const [dx, dy] of STEPS) {
    if (x + dx < 0 || y + dy < 0 || cellAt(atlas, x + dx, y + dy) !== UNKNOWN) continue;
    // No way leads between two corners, and one of them may be the edge of the map, past which nothing is ever seen.
    if (dx === 0 || dy === 0 || mayBeOpen(atlas, x + dx, y) || mayBeOpen(atlas, x, y + dy)) unseen++;
  }
  return cell === CLOSED_DOOR && unseen > 0 ? MOST_SHOWN : unseen;
}

function mayBeOpen(atlas: Atlas, x: number, y: number): boolean {
  const cell = cellAt(atlas, x, y);
  return cell === UNKNOWN || cell >= GROUND;
}

function entryCostOf(memory: TileMemory, { lightCost = 0, extraCost }: RouteOptions): WalkRules["entryCost"] {
  const isLit = checkedCost(lightCost, "lightCost is") === 0 ? undefined : litTest(memory);
  if (isLit === undefined && extraCost === undefined) return undefined;
  return (x, y) =>
    (isLit?.(x, y) ? lightCost : 0) + (extraCost ? checkedCost(extraCost({ x, y }), "extraCost gave") : 0);
}

function checkedCost(cost: unknown, subject: string): number {
  if (typeof cost === "number" && cost >= 0) return cost;
  throw new WardlightError(
    "invalidInput",
    `route: ${subject} ${show(cost)}. Use 0 or more, or Infinity to bar a tile.`,
  );
}
