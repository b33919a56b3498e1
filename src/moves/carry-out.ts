import { chebyshev, groundDistance, sameTile, TOLERANCE, tileKey, tileOf } from "../grid/position.js";
import {
  type CustomAction,
  findPath,
  type GameMap,
  type GameState,
  type Path,
  type PlayerAction,
  type Position,
  playerOf,
  terrainAt,
  watchedTiles,
} from "../index.js";
import { sameJson } from "../kernel/json.js";
import { type Choices, type Move, nameOf } from "./move.js";
import { choiceNamer, lyingItems } from "./things.js";

// A move is a walk along `routeOf`, and then the action of `actionOf`. Either may be empty. Whoever plays it sends a
// `movePlayer` for each tile and lets the time pass that the pace asks for, or that a `wait` names.

/** How long a detour is worth it, to keep off a marker or a monster, and off a tile that a monster watches. */
const DETOUR_TILES = { obstacle: 50, watched: 5 };
/** Those of the last state, for which several routes are often wanted. */
let known: { readonly state: GameState; readonly detours: ReadonlyMap<number, number> } | undefined;
const SIDES = [
  [0, 1],
  [0, -1],
  [1, 0],
  [-1, 0],
];

/**
 * The points to walk through, one tile apart, from where the player stands. That alone if they need not walk, and
 * nothing if there is no way. A step into a closed door only opens it, and must be sent again.
 */
export function routeOf(state: GameState, playerId: string, move: Move): Position[] | undefined {
  const { position: from } = playerOf(state, playerId);
  const aims = aimsOf(state, move);
  if (aims === undefined) return [from];
  const path = shortest(aims.map((to) => pathBetween(state, from, to)));
  if (path === undefined) return undefined;
  const tiles = move.verb === "strike" ? path.tiles.slice(0, -1) : path.tiles;
  // From off its centre, the straight way to the next tile might cut a corner.
  return tiles.length > 0 && groundDistance(from, tiles[0]) > 0 ? [from, ...tiles] : [from, ...tiles.slice(1)];
}

/** What is left of a route for one who has come to `position`. Nothing if something has put them off it. */
export function restOf(route: readonly Position[], position: Position): Position[] | undefined {
  const next = route.findIndex((to, index) => index > 0 && liesBetween(route[index - 1], position, to));
  if (next === -1) return undefined;
  return [position, ...route.slice(groundDistance(position, route[next]) < TOLERANCE ? next + 1 : next)];
}

/** What the player sends at the end of the route. Nothing for `go` and `wait`, or if what the move names is not there. */
export function actionOf(
  state: GameState,
  playerId: string,
  move: Move,
  choices: Choices,
): PlayerAction | CustomAction | undefined {
  const { position, inventory, loadout } = playerOf(state, playerId);
  const nearest = <Thing extends { readonly position: Position }>(things: Thing[]): Thing | undefined =>
    things.sort((a, b) => groundDistance(position, a.position) - groundDistance(position, b.position))[0];
  switch (move.verb) {
    case "go":
    case "wait":
      return undefined;
    case "pickUp": {
      const item = nearest(lyingItems(state).filter(({ name }) => name === move.item));
      return item && { type: "pickUpItem", playerId, itemId: item.id };
    }
    case "drop": {
      const item = inventory.find((each) => nameOf(each) === move.item);
      return item && { type: "dropItem", playerId, itemId: item.id };
    }
    case "light":
      return { type: "lightTorch", playerId };
    case "douse":
      return { type: "douseTorch", playerId };
    case "use": {
      const item = loadout.find(({ type }) => type === move.item);
      return item && { type: "applyProtection", playerId, itemType: item.type };
    }
    case "open":
    case "close":
      return { type: `${move.verb}Door`, playerId, position: move.door };
    case "strike": {
      const monster = nearest(
        state.monsters.filter((each) => each.kind === move.kind && chebyshev(position, each.position) <= 1),
      );
      return monster && { type: "attackMonster", playerId, monsterId: monster.id };
    }
    case "sneak":
      return { type: "updatePlayer", playerId, sneaking: move.on };
    case "choose": {
      const moveFor = choiceNamer(state);
      return choices(state, playerId, move.type).find((action) => sameJson(moveFor(action).input, move.input));
    }
  }
}

/** Any of the places to which a move may lead. Nothing for one that is made on the spot. */
function aimsOf(state: GameState, move: Move): Position[] | undefined {
  if (move.verb === "go") return footholdsAt(state, move.to);
  if (move.verb === "pickUp")
    return lyingItems(state).flatMap(({ name, position }) => (name === move.item ? [position] : []));
  if (move.verb === "strike")
    return state.monsters.flatMap(({ kind, position }) => (kind === move.kind ? [position] : []));
  return undefined;
}

/** The tile itself, or those beside it if it is a door or solid: a door is worked from there, and so is a lever on a wall. */
function footholdsAt(state: GameState, aim: Position): Position[] {
  const { x, y } = tileOf(aim);
  const terrain = terrainAt(state, aim);
  const isWorked = terrain === "wall" || terrain === "window" || terrain.endsWith("Door");
  return isWorked ? SIDES.map(([dx, dy]) => ({ x: x + dx, y: y + dy })) : [{ x, y }];
}

function pathBetween(state: GameState, from: Position, to: Position): Path | null {
  const direct = findPath(state, from, to);
  if (direct === null || state.map === null) return direct;
  const detours = detoursIn(state, state.map);
  const extraCost = (tile: Position): number => (sameTile(tile, to) ? 0 : (detours.get(tileKey(tile)) ?? 0));
  return direct.tiles.slice(1).some(extraCost) ? findPath(state, from, to, { extraCost }) : direct;
}

/** For each tile to keep off, how far round it is worth going. */
function detoursIn(state: GameState, { markers }: GameMap): ReadonlyMap<number, number> {
  if (known?.state === state) return known.detours;
  const detours = new Map<number, number>();
  const shun = (position: Position, tiles: number): void => {
    const key = tileKey(tileOf(position));
    detours.set(key, tiles + (detours.get(key) ?? 0));
  };
  // A marker may be an exit or a trap.
  for (const { name, position } of markers) if (name !== "player") shun(position, DETOUR_TILES.obstacle);
  for (const { id, position, control } of state.monsters) {
    shun(position, DETOUR_TILES.obstacle);
    if (control === "auto") for (const tile of watchedTiles(state, id)) shun(tile, DETOUR_TILES.watched);
  }
  known = { state, detours };
  return detours;
}

function shortest(paths: readonly (Path | null)[]): Path | undefined {
  return paths.filter((path) => path !== null).sort((a, b) => a.cost - b.cost)[0];
}

function liesBetween(start: Position, point: Position, end: Position): boolean {
  return groundDistance(start, point) + groundDistance(point, end) - groundDistance(start, end) < TOLERANCE;
}
