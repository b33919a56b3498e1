import { tileOf } from "../grid/position.js";
import { type CustomAction, type GameMap, type GameState, type Position, type Region, terrainAt } from "../index.js";
import { type Move, nameOf } from "./move.js";

// What moves refer to in a state.

/** Something with a name, and where it is. */
export interface Thing {
  readonly name: string;
  readonly position: Position;
}

const DOOR_SYMBOLS = /[+'*]/g;
const drawnDoors = new WeakMap<GameMap, readonly Position[]>();

/** The items on the ground, and the protection that has been placed. */
export function lyingItems({ groundItems, placedItems }: GameState): (Thing & { readonly id: string })[] {
  return [
    ...groundItems.map(({ item, position }) => ({ id: item.id, name: nameOf(item), position })),
    ...placedItems.map((item) => ({ id: item.id, name: nameOf(item), position: item.position })),
  ];
}

/** Open, closed or locked, as the terrain is now. */
export function doorsOf(state: GameState): Position[] {
  const { map, terrainChanges } = state;
  if (map === null) return [];
  const drawn = drawnDoors.get(map) ?? tilesDrawnAs(map, DOOR_SYMBOLS);
  drawnDoors.set(map, drawn);
  const doors = distinctBy([...drawn, ...terrainChanges.map(({ x, y }) => ({ x, y }))], ({ x, y }) => `${x},${y}`);
  return doors.filter((tile) => terrainAt(state, tile).endsWith("Door"));
}

/** `symbols` must have the flag `g`. */
export function tilesDrawnAs({ rows }: GameMap, symbols: RegExp): Position[] {
  return rows.flatMap((row, y) => Array.from(row.matchAll(symbols), ({ index }) => ({ x: index, y })));
}

export function middleOf({ x, y, width, height }: Region): Position {
  return tileOf({ x: x + (width - 1) / 2, y: y + (height - 1) / 2 });
}

/** The tiles that are worth going to. One that is several things is named for the most lasting. */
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

/** Gives the move for one of a ruleset's actions, with names in place of the ids of items and monsters. */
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

/** The first of each key. */
export function distinctBy<Value>(values: readonly Value[], keyOf: (value: Value) => string): Value[] {
  const seen = new Set<string>();
  return values.filter((value) => seen.size < seen.add(keyOf(value)).size);
}
