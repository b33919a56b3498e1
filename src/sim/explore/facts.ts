import { sameTile, tileOf } from "../../grid/position.js";
import { findPath, type GameMap, type GameState, type Position } from "../../index.js";
import { fingerprint, mix } from "../../kernel/hash.js";
import { lyingItems, nameOf } from "../../moves/index.js";

// `hashState` holds the clock and the dice, so by it no state is ever seen twice. The explorer knows a state by coarser
// facts, such as "data.gold is 3" or "the door at (4, 2) is open", each kept as a 32-bit hash.

/** The numbers of a state, by path. One that is absent is 0. */
export type Numbers = ReadonlyMap<string, number>;

export interface Reading {
  /** What a player might gain: each number in any `data`, and the count of each item. */
  readonly gains: Numbers;
  /** What can only be a cost: health, charges, the length of a list, the items that are held or still lie about. */
  readonly supplies: Numbers;
  /** For each number that runs by itself, how much of it is the players' doing. */
  readonly earned: Numbers;
  /** What is so, apart from where the players are, and first of all which floor it is. Large numbers are rounded. */
  readonly facts: readonly number[];
  /** Where each player stands. */
  readonly places: readonly number[];
  /** What is worth a look when it is new, and yet does not make another state: sneaking, where an item lies. */
  readonly details: readonly number[];
  /** Equal for states with the same facts, unrounded, wherever the players are. */
  readonly world: number;
}

/** A list or a record with more entries is one fact, so that a large `data` does not slow every move. */
const MOST_ENTRIES = 64;
/** Up to this, each value of a number is a fact of its own. */
const EXACT_UP_TO = 12;

const mapHashes = new WeakMap<GameMap, number>();

export function placeFact(playerId: string, position: Position): number {
  const { x, y } = tileOf(position);
  return fingerprint([playerId, x, y]);
}

export function keyOf({ world, places }: Pick<Reading, "world" | "places">): number {
  return places.reduce((sum, place) => sum + place, world);
}

export function factsOf({ facts, places }: Reading): number[] {
  return [...facts, ...places];
}

export function pairOf(a: number, b: number): number {
  return mix(Math.min(a, b)) ^ Math.max(a, b);
}

export function isHealth(path: string): boolean {
  return path.endsWith(".hp");
}

/** `before` is the state one move earlier, with its reading. */
export function read(
  state: GameState,
  clocks: ReadonlySet<string>,
  before?: { readonly timeMs: number; readonly reading: Reading },
): Reading {
  const { gains, supplies, counts, others } = survey(state);
  const earned = new Map(before?.reading.earned);
  if (before?.timeMs === state.timeMs) {
    for (const path of clocks)
      if (gains.has(path)) add(earned, path, (gains.get(path) ?? 0) - (before.reading.gains.get(path) ?? 0));
  }
  const details = detailsOf(state);
  const facts = [fingerprint(["floor", rounded(state.floorsEntered ?? 0)]), ...others];
  let world = others.reduce((sum, fact) => sum + fact, mapHashOf(state.map));
  for (const [path, value] of [...gains, ...counts]) {
    const isClock = clocks.has(path);
    const own = isClock ? (earned.get(path) ?? 0) : value;
    if (isClock) details.push(fingerprint([path, "runs", rounded(value)]));
    facts.push(fingerprint([path, rounded(own)]));
    world += fingerprint([path, own]);
  }
  const places = state.players.map(({ id, position }) => placeFact(id, position));
  return { gains, supplies: new Map([...supplies, ...counts]), earned, facts, places, details, world };
}

/** Sorts all that a state holds. `counts` are the supplies that tell states apart, and `others` the facts that are no numbers. */
function survey(state: GameState) {
  const [gains, supplies, counts] = [0, 1, 2].map(() => new Map<string, number>());
  const others = [...state.terrainChanges, ...state.switchedOffRoomIds].map((each) => fingerprint(each));
  const visit = (path: string, value: unknown): void => {
    const entries = typeof value === "object" && value !== null ? Object.entries(value) : undefined;
    if (Array.isArray(value)) add(supplies, `${path}.length`, value.length);
    if (typeof value === "number") add(gains, path, value);
    else if (entries && entries.length <= MOST_ENTRIES)
      for (const [key, inner] of entries) visit(`${path}.${key}`, inner);
    else if (value !== undefined) others.push(fingerprint([path, value]));
  };

  visit("data", state.data);
  for (const { id, alive, hp, sanity, inventory, loadout, data } of state.players) {
    visit(`players.${id}.data`, data);
    visit(`players.${id}.alive`, alive);
    add(supplies, `players.${id}.hp`, hp);
    add(supplies, `players.${id}.sanity`, sanity);
    for (const item of [...inventory, ...loadout]) add(counts, `players.${id}.holds.${nameOf(item)}`, 1);
  }
  for (const { name, position } of lyingItems(state)) {
    add(supplies, `lying.${name}`, 1);
    if (isCutOff(state, position)) visit(`lying.${name}.isCutOff`, true);
  }
  const held = state.players.flatMap(({ inventory, loadout }) => [...inventory, ...loadout]);
  for (const item of [...held, ...state.groundItems.map(({ item }) => item), ...state.placedItems]) {
    const path = `items.${nameOf(item)}`;
    add(gains, path, 1);
    visit(`${path}.data`, item.data);
    if ("charges" in item) add(supplies, `${path}.charges`, item.charges);
    if ("lit" in item && item.lit) visit(`${path}.lit`, true);
  }
  for (const list of ["monsters", "entities"] as const) {
    for (const { kind, data } of state[list]) {
      add(counts, `${list}.${kind}`, 1);
      visit(`${list}.${kind}.data`, data);
    }
  }
  for (const { id, on, data } of state.lights) {
    if (on === false) visit(`lights.${id}.on`, on);
    visit(`lights.${id}.data`, data);
  }
  return { gains, supplies, counts, others };
}

/** Where an item lies is only a detail, unless it is on the far side of a locked door or a wall. */
function isCutOff(state: GameState, position: Position): boolean {
  return state.players.every((player) => state.map !== null && findPath(state, player.position, position) === null);
}

function detailsOf(state: GameState): number[] {
  const { players, map } = state;
  const lying = lyingItems(state);
  const markerAt = (position: Position): Position | undefined =>
    map?.markers.find((marker) => sameTile(marker.position, position))?.position;
  return [
    ...players.flatMap(({ id, sneaking, inventory }) => [
      [id, "sneaks", sneaking],
      [id, "holds", inventory.map(nameOf).sort()],
    ]),
    mapHashOf(map),
    ["lying", lying.map(({ name }) => name).sort()],
    ...lying.map(({ name, position }) => [name, "on", markerAt(position)]),
  ].map((detail) => fingerprint(detail));
}

function mapHashOf(map: GameMap | null): number {
  if (map === null) return 0;
  const hash = mapHashes.get(map) ?? fingerprint([map.rows, map.markers]);
  mapHashes.set(map, hash);
  return hash;
}

/** To three binary digits, so that a number which rises for ever is news less and less often. */
function rounded(value: number): number {
  let unit = 1;
  while (Math.abs(value) > EXACT_UP_TO && Math.abs(value) >= 8 * unit) unit *= 2;
  return Math.round(value / unit) * unit;
}

function add(numbers: Map<string, number>, path: string, amount: number): void {
  numbers.set(path, (numbers.get(path) ?? 0) + amount);
}
