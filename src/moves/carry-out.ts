import { chebyshev, groundDistance, TOLERANCE, tileOf } from "../grid/position.js";
import {
  type CustomAction,
  findPath,
  type GameState,
  type Path,
  type PlayerAction,
  type Position,
  playerOf,
  terrainAt,
} from "../index.js";
import { sameJson } from "../kernel/json.js";
import { type Choices, type Move, nameOf } from "./move.js";
import { choiceNamer, lyingItems } from "./things.js";

// A move is a walk along `routeOf`, and then the action of `actionOf`. Either may be empty. Whoever plays it sends a
// `movePlayer` for each tile and lets the time pass that the pace asks for, or that a `wait` names.

/** In tiles: how long a detour is worth it, to keep off a marker or a monster. */
const DETOUR_TILES = 50;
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

/** A marker on the way may be an exit or a trap, and a monster bars it, so the path goes round them where it can. */
function pathBetween(state: GameState, from: Position, to: Position): Path | null {
  const direct = findPath(state, from, to);
  if (direct === null || state.map === null) return direct;
  const { width, markers } = state.map;
  const numberOf = ({ x, y }: Position): number => y * width + x;
  const obstacles = [...markers.filter(({ name }) => name !== "player"), ...state.monsters];
  const shunned = new Set(obstacles.map(({ position }) => numberOf(tileOf(position))));
  const isShunned = (tile: Position): boolean => shunned.has(numberOf(tile));
  if (!direct.tiles.slice(1, -1).some(isShunned)) return direct;
  shunned.delete(numberOf(tileOf(to)));
  return findPath(state, from, to, { extraCost: (tile) => (isShunned(tile) ? DETOUR_TILES : 0) });
}

function shortest(paths: readonly (Path | null)[]): Path | undefined {
  return paths.filter((path) => path !== null).sort((a, b) => a.cost - b.cost)[0];
}

function liesBetween(start: Position, point: Position, end: Position): boolean {
  return groundDistance(start, point) + groundDistance(point, end) - groundDistance(start, end) < TOLERANCE;
}
