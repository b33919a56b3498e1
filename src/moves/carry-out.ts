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

// A move is carried out in two parts, either of which may be empty: a walk along `routeOf`, and then the action from
// `actionOf`. The caller sends a `movePlayer` for each tile, and lets time pass as the player's pace or a `wait`
// requires.

/** The longest detour worth taking to avoid a marker or a monster, and to avoid a tile that a monster watches. */
const DETOUR_TILES = { obstacle: 50, watched: 5 };
/** Caches `detoursIn` for one state, because callers often ask for several routes in the same state. */
let lastDetours: { readonly state: GameState; readonly detours: ReadonlyMap<number, number> } | undefined;
const SIDES = [
  [0, 1],
  [0, -1],
  [1, 0],
  [-1, 0],
];

/**
 * The points to walk through, one tile apart, starting with the player's position. The route is only that position if
 * the move needs no walk, and `undefined` if there is no path. A step into a closed door only opens the door, so the
 * caller must send that step again.
 */
export function routeOf(state: GameState, playerId: string, move: Move): Position[] | undefined {
  const { position: from } = playerOf(state, playerId);
  const destinations = destinationsOf(state, move);
  if (destinations === undefined) return [from];
  const path = shortest(destinations.map((to) => pathBetween(state, from, to)));
  if (path === undefined) return undefined;
  const tiles = move.verb === "strike" ? path.tiles.slice(0, -1) : path.tiles;
  // A player who stands off-centre first goes to the centre of their tile, so that the next step cannot cut a corner.
  return tiles.length > 0 && groundDistance(from, tiles[0]) > 0 ? [from, ...tiles] : [from, ...tiles.slice(1)];
}

/** The rest of a route for a player who has reached `position`, or `undefined` if that position is not on the route. */
export function restOf(route: readonly Position[], position: Position): Position[] | undefined {
  const next = route.findIndex((to, index) => index > 0 && liesBetween(route[index - 1], position, to));
  if (next === -1) return undefined;
  return [position, ...route.slice(groundDistance(position, route[next]) < TOLERANCE ? next + 1 : next)];
}

/**
 * The action that the player sends at the end of the route. There is none for `go` and `wait`, or when the item,
 * monster or choice that the move names is not available.
 */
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

/** The positions that the move may lead to, or `undefined` for a move that is made where the player stands. */
function destinationsOf(state: GameState, move: Move): Position[] | undefined {
  if (move.verb === "go") return standingTilesFor(state, move.to);
  if (move.verb === "pickUp")
    return lyingItems(state).flatMap(({ name, position }) => (name === move.item ? [position] : []));
  if (move.verb === "strike")
    return state.monsters.flatMap(({ kind, position }) => (kind === move.kind ? [position] : []));
  return undefined;
}

/** The target's own tile, or its neighbours if it is a door or solid: doors and wall levers are used from beside. */
function standingTilesFor(state: GameState, target: Position): Position[] {
  const { x, y } = tileOf(target);
  const terrain = terrainAt(state, target);
  const isUsedFromBeside = terrain === "wall" || terrain === "window" || terrain.endsWith("Door");
  return isUsedFromBeside ? SIDES.map(([dx, dy]) => ({ x: x + dx, y: y + dy })) : [{ x, y }];
}

function pathBetween(state: GameState, from: Position, to: Position): Path | null {
  const direct = findPath(state, from, to);
  if (direct === null || state.map === null) return direct;
  const detours = detoursIn(state, state.map);
  const extraCost = (tile: Position): number => (sameTile(tile, to) ? 0 : (detours.get(tileKey(tile)) ?? 0));
  return direct.tiles.slice(1).some(extraCost) ? findPath(state, from, to, { extraCost }) : direct;
}

/** The extra path cost of each tile that is best avoided, by `tileKey`. */
function detoursIn(state: GameState, { markers }: GameMap): ReadonlyMap<number, number> {
  if (lastDetours?.state === state) return lastDetours.detours;
  const detours = new Map<number, number>();
  const avoid = (position: Position, tiles: number): void => {
    const key = tileKey(tileOf(position));
    detours.set(key, tiles + (detours.get(key) ?? 0));
  };
  // Stepping on a marker by accident could trigger an exit or a trap.
  for (const { name, position } of markers) if (name !== "player") avoid(position, DETOUR_TILES.obstacle);
  for (const { id, position, control } of state.monsters) {
    avoid(position, DETOUR_TILES.obstacle);
    if (control === "auto") for (const tile of watchedTiles(state, id)) avoid(tile, DETOUR_TILES.watched);
  }
  lastDetours = { state, detours };
  return detours;
}

function shortest(paths: readonly (Path | null)[]): Path | undefined {
  return paths.filter((path) => path !== null).sort((a, b) => a.cost - b.cost)[0];
}

function liesBetween(start: Position, point: Position, end: Position): boolean {
  return groundDistance(start, point) + groundDistance(point, end) - groundDistance(start, end) < TOLERANCE;
}
