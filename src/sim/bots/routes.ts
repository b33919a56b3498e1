import { groundDistance, tileOf } from "../../grid/position.js";
import { type PlayerAction, type Position, WardlightError } from "../../index.js";
import { show } from "../../kernel/text.js";
import { type Atlas, CLOSED_DOOR, cellAt, EXIT, GROUND, STEPS, UNKNOWN } from "./atlas.js";
import { atlasOf, litTest, type TileMemory } from "./tile-memory.js";
import { type SearchOptions, searchWalks, tilesOf, type Walk } from "./walks.js";

/** The tile centres to walk through, in order. The starting tile is not included. */
export type Route = readonly Position[];

/** What a route should avoid. A cost of 1 equals one tile of walking. */
export interface RouteOptions {
  /** The cost of entering a tile that was seen lit in the last four seconds. 0 by default. */
  readonly lightCost?: number;
  /** Gives a further cost for entering a tile: 0 or more. `Infinity` bars the tile. */
  readonly extraCost?: (tile: Position) => number;
}

/** The options of `routeIntoUnknown`. */
export interface ExploreOptions extends RouteOptions {
  /** How much the bot wants to see the surroundings of a tile, from 0 to 1. By default every tile is worth 1. */
  readonly worth?: (tile: Position) => number;
}

/** Every point of a tile lies within this distance of the tile's centre. */
export const ON_TILE = 0.75;
/** More steps than a player walks between two thoughts at any sensible speed. */
const MOST_STEPS_ASKED = 8;
/** The most tiles that one step in the dark reveals, which a diagonal step does. */
const MOST_REVEALED = 5;
/** Added to each walk's cost in a score, so that a good tile a few steps away beats a poor tile next door. */
const BASE_COST = 2;

/**
 * Finds the cheapest route to a position, or to the nearest known tile that passes a test. Returns `null` if there is
 * none. A route to a position may lead through unseen tiles, so ask again at each thought.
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
  const target = typeof goal === "function" ? undefined : tileOf(goal);
  const isLast = ({ x, y }: Walk): boolean =>
    typeof goal === "function" ? goal({ x, y }) : x === target?.x && y === target.y;
  const last = searchWalks(atlasOf(memory), from, { entryCost: entryCostOf(memory, options), target }, isLast);
  return last ? tilesOf(last) : null;
}

/**
 * Finds the route to the tile that reveals the most unseen tiles for the cost of walking there. Returns `null` once
 * everything within reach has been seen.
 */
export function routeIntoUnknown(memory: TileMemory, from: Position, options: ExploreOptions = {}): Route | null {
  const atlas = atlasOf(memory);
  let best: Walk | undefined;
  let bestScore = 0;
  searchWalks(atlas, from, { entryCost: entryCostOf(memory, options) }, (walk) => {
    const { x, y, cost } = walk;
    const revealed = walk.before === undefined ? 0 : Math.min(MOST_REVEALED, revealedFrom(atlas, x, y));
    const score = revealed === 0 ? 0 : (revealed * (options.worth?.({ x, y }) ?? 1)) / (cost + BASE_COST);
    if (score > bestScore) [best, bestScore] = [walk, score];
    return MOST_REVEALED / (cost + BASE_COST) <= bestScore;
  });
  return best ? tilesOf(best) : null;
}

/** The moves along the first steps of a route. The runner drops any move that does not fit in the thought's time. */
export function followRoute(route: Route | null | undefined): PlayerAction[] {
  return (route ?? []).slice(0, MOST_STEPS_ASKED).map((to) => ({ type: "movePlayer", to }));
}

/** The route to the nearest exit, if one is known and can be reached. */
export function routeToExit(memory: TileMemory, from: Position, options?: RouteOptions): Route | null {
  const atlas = atlasOf(memory);
  return atlas.hasExit ? routeTo(memory, from, ({ x, y }) => cellAt(atlas, x, y) === EXIT, options) : null;
}

/** The route to an exit, or into the unknown while no route to an exit is known. */
export function routeOut(memory: TileMemory, from: Position, options?: ExploreOptions): Route | null {
  return routeToExit(memory, from, options) ?? routeIntoUnknown(memory, from, options);
}

/** The route to the nearest known tile within `tiles` of a place, other than an exit. */
export function routeNear(memory: TileMemory, from: Position, place: Position, tiles = ON_TILE): Route | null {
  const atlas = atlasOf(memory);
  const isNear = (tile: Position): boolean =>
    groundDistance(tile, place) <= tiles && cellAt(atlas, tile.x, tile.y) !== EXIT;
  return routeTo(memory, from, isNear);
}

/** How many tiles a visit would reveal. A closed door may hide a room, and a visit to an exit ends the run. */
function revealedFrom(atlas: Atlas, x: number, y: number): number {
  const cell = cellAt(atlas, x, y);
  if (cell === EXIT) return 0;
  let unseen = 0;
  for (const [dx, dy] of STEPS) {
    if (x + dx < 0 || y + dy < 0 || cellAt(atlas, x + dx, y + dy) !== UNKNOWN) continue;
    // A diagonal tile behind two solid corners cannot be reached, and may lie off the map, where it is never seen.
    if (dx === 0 || dy === 0 || mayBeOpen(atlas, x + dx, y) || mayBeOpen(atlas, x, y + dy)) unseen++;
  }
  return cell === CLOSED_DOOR && unseen > 0 ? MOST_REVEALED : unseen;
}

function mayBeOpen(atlas: Atlas, x: number, y: number): boolean {
  const cell = cellAt(atlas, x, y);
  return cell === UNKNOWN || cell >= GROUND;
}

function entryCostOf(memory: TileMemory, { lightCost = 0, extraCost }: RouteOptions): SearchOptions["entryCost"] {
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
