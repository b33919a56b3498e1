import { tileOf } from "../grid/position.js";
import { type CustomAction, type GameMap, type GameState, type Position, type Region, terrainAt } from "../index.js";
import { type Move, nameOf } from "./move.js";

// Finds the items, doors and places in a state that a move can refer to.

interface Thing {
  readonly name: string;
  readonly position: Position;
}

const DOOR_SYMBOLS = /[+'*]/g;
const drawnDoorsByMap = new WeakMap<GameMap, readonly Position[]>();

/** The items that lie on the ground, including protection items that have been placed. */
export function lyingItems({ groundItems, placedItems }: GameState): (Thing & { readonly id: string })[] {
  return [
    ...groundItems.map(({ item, position }) => ({ id: item.id, name: nameOf(item), position })),
    ...placedItems.map((item) => ({ id: item.id, name: nameOf(item), position: item.position })),
  ];
}

/** The tiles that are doors in the present terrain, whether open, closed or locked. */
export function doorsOf(state: GameState): Position[] {
  const { map, terrainChanges } = state;
  if (map === null) return [];
  const drawn = drawnDoorsByMap.get(map) ?? tilesDrawnAs(map, DOOR_SYMBOLS);
  drawnDoorsByMap.set(map, drawn);
  const doors = distinctBy([...drawn, ...terrainChanges.map(({ x, y }) => ({ x, y }))], ({ x, y }) => `${x},${y}`);
  return doors.filter((tile) => terrainAt(state, tile).endsWith("Door"));
}

/** The tiles whose symbol in the map's rows matches `symbols`, which must have the `g` flag. */
function tilesDrawnAs({ rows }: GameMap, symbols: RegExp): Position[] {
  return rows.flatMap((row, y) => Array.from(row.matchAll(symbols), ({ index }) => ({ x: index, y })));
}

function middleOf({ x, y, width, height }: Region): Position {
  return tileOf({ x: x + (width - 1) / 2, y: y + (height - 1) / 2 });
}

/** The tiles that are worth walking to. A tile that holds several things is named after the most permanent one. */
export function placesOf(state: GameState): Thing[] {
  const { markers = [], rooms = [] } = state.map ?? {};
  const places = [
    ...markers.map(({ name, position }) => ({ name: name === "player" ? "start" : name, position })),
    ...doorsOf(state).map((position) => ({
      name: terrainAt(state, position) === "lockedDoor" ? "locked door" : "door",
      position,
    })),
    ...lyingItems(state),
    ...state.entities.map(({ kind, position }) => ({ name: kind, position })),
    ...rooms.map((room) => ({ name: room.id, position: middleOf(room) })),
  ].map(({ name, position }) => ({ name, position: tileOf(position) }));
  return distinctBy(places, ({ position: { x, y } }) => `${x},${y}`);
}

/** Returns a function that turns a ruleset's action into a move, replacing the ids of items and monsters by names. */
export function choiceNamer(state: GameState): (action: CustomAction) => Move & { readonly verb: "choose" } {
  const held = state.players.flatMap(({ inventory, loadout }) => [...inventory, ...loadout]);
  const names = new Map<unknown, string>([
    ...state.monsters.map(({ id, kind }) => [id, kind] as const),
    ...lyingItems(state).map(({ id, name }) => [id, name] as const),
    ...held.map((item) => [item.id, nameOf(item)] as const),
  ]);
  return ({ type, ...fields }) => {
    const entries = Object.entries(fields).filter(([key]) => key !== "playerId");
    const input = Object.fromEntries(entries.map(([key, value]) => [key, names.get(value) ?? value]));
    return { verb: "choose", type, input };
  };
}

/** Keeps the first value for each key, in the original order. */
export function distinctBy<Value>(values: readonly Value[], keyOf: (value: Value) => string): Value[] {
  const firstByKey = new Map<string, Value>();
  for (const value of values) {
    const key = keyOf(value);
    if (!firstByKey.has(key)) firstByKey.set(key, value);
  }
  return [...firstByKey.values()];
}
