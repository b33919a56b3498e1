import { chebyshev, groundDistance, sameTile, tileOf } from "../../grid/position.js";
import type { Position } from "../../index.js";
import { cellAt, EXIT, SOLID } from "../bots/atlas.js";
import { type Route, type RouteOptions, routeTo } from "../bots/routes.js";
import { atlasOf, tileKey } from "../bots/tile-memory.js";
import { searchWalks, tilesOf, type Walk } from "../bots/walks.js";
import { type Situation, type Thing, thingsNamed } from "./knowledge.js";
import type { PolicyRule } from "./policy.js";

// Where a learned bot's feet take it.

/** It walks so far round a monster, rather than fight its way through. */
const MONSTER_IN_THE_WAY_TILES = 8;
/** To avoid a monster or an entity is also to avoid the tiles this near to it. */
const BERTH_TILES = 2;
/** What is farther off may be no place on this floor at all, and the search for it would be long. */
const FARTHEST_HOPE_TILES = 128;
const FLIGHT_TILES = 6;
/** What a tile of running takes off the worth of a refuge. */
const EFFORT = 0.2;

/** The costs that the `avoid` rules put on the floor. */
export function detoursOf(situation: Situation, avoided: readonly PolicyRule[]): RouteOptions {
  const costs = new Map<number, number>();
  const shun = (position: Position, berth: number, tiles: number): void => {
    const { x, y } = tileOf(position);
    for (let dy = -berth; dy <= berth; dy++) {
      for (let dx = -berth; dx <= berth; dx++) {
        const key = tileKey(x + dx, y + dy);
        costs.set(key, (costs.get(key) ?? 0) + tiles / Math.max(1, Math.abs(dx), Math.abs(dy)));
      }
    }
  };
  for (const { position } of situation.view.monsters) shun(position, 0, MONSTER_IN_THE_WAY_TILES);
  let lightCost = 0;
  for (const { aim = "", tiles = 1 } of avoided) {
    if (aim === "light") lightCost += tiles;
    else for (const thing of thingsNamed(situation, aim)) shun(thing.position, isAlive(thing) ? BERTH_TILES : 0, tiles);
  }
  return { lightCost, extraCost: costs.size === 0 ? undefined : ({ x, y }) => costs.get(tileKey(x, y)) ?? 0 };
}

/** The way to the nearest of these things that can be reached. It is empty once the player is there. */
export function approach(
  { view, known: { tiles } }: Situation,
  things: readonly Thing[],
  detours: RouteOptions,
): { readonly thing: Thing; readonly route: Route } | undefined {
  const from = view.self.position;
  const atlas = atlasOf(tiles);
  const goals = things.map((thing) => {
    const { x, y } = tileOf(thing.position);
    const isTaken = isAlive(thing) || view.monsters.some(({ position }) => sameTile(position, thing.position));
    const isSolid = cellAt(atlas, x, y) === SOLID;
    // A lever or a lock is worked from its side, and not across a corner.
    const reach = isTaken ? Math.SQRT2 : isSolid ? 1 : 0;
    return { thing, reach, tile: { x, y }, stays: !isTaken };
  });
  const goalAt = (tile: Position) => goals.find((goal) => groundDistance(tile, goal.tile) <= goal.reach);
  const route = routeTo(tiles, from, (tile) => goalAt(tile) !== undefined, detours);
  if (route === null) {
    // The way to what was seen from afar may lead through the unknown.
    const mayHope = goals[0].reach === 0 && groundDistance(from, goals[0].tile) <= FARTHEST_HOPE_TILES;
    const hoped = mayHope ? routeTo(tiles, from, goals[0].tile, detours) : null;
    return hoped ? { thing: goals[0].thing, route: hoped } : undefined;
  }
  const end = route.at(-1) ?? tileOf(from);
  const { thing, stays } = goalAt(end) as (typeof goals)[number];
  return { thing, route: route.length === 0 && stays && groundDistance(from, end) > 0 ? [end] : route };
}

/** The way to the tile nearby that is farthest from these things, past none of them. */
export function flight({ view, known }: Situation, things: readonly Thing[]): Route {
  const atlas = atlasOf(known.tiles);
  const leadAt = (tile: Position): number => Math.min(...things.map(({ position }) => groundDistance(tile, position)));
  const isBarred = (x: number, y: number): boolean =>
    cellAt(atlas, x, y) === EXIT || things.some(({ position }) => chebyshev({ x, y }, position) === 0);
  let best: Walk | undefined;
  const worthOf = (walk: Walk): number => leadAt(walk) - EFFORT * walk.cost;
  const entryCost = (x: number, y: number): number =>
    isBarred(x, y) ? Number.POSITIVE_INFINITY : 1 / leadAt({ x, y });
  searchWalks(atlas, view.self.position, { entryCost }, (walk) => {
    if (best === undefined || worthOf(walk) > worthOf(best)) best = walk;
    return walk.cost > FLIGHT_TILES;
  });
  return best ? tilesOf(best) : [];
}

function isAlive({ name }: Thing): boolean {
  return name.startsWith("monsters") || name === "entities";
}
