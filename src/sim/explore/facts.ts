import { sameTile, tileOf } from "../../grid/position.js";
import { findPath, type GameMap, type GameState, type Position } from "../../index.js";
import { fingerprint, mix } from "../../kernel/hash.js";
import { lyingItems, nameOf } from "../../moves/index.js";

// `hashState` covers the clock and the random streams, so it almost never gives two states the same hash. The explorer
// compares states by coarser facts instead, such as "data.gold is 3" or "the door at (4, 2) is open". Each fact is
// stored as a 32-bit hash.

/** Numbers of a state by their path, such as `data.gold`. A missing path counts as 0. */
type Numbers = ReadonlyMap<string, number>;

/** The features of a state: all that the explorer uses to compare it with others. */
export interface Features {
  /** The numbers that could be an endless gain: every number in any `data`, and the count of each item. */
  readonly gains: Numbers;
  /** The numbers that count only as a cost, when they fall: health, charges, lengths of lists, held or lying items. */
  readonly supplies: Numbers;
  /** For each clock (see `Explorer.clocks`), the total change made by moves that took no time. */
  readonly earned: Numbers;
  /** Everything but the players' positions, with large numbers rounded. The first fact is always the floor. */
  readonly facts: readonly number[];
  /** One fact for the tile of each player. */
  readonly places: readonly number[];
  /** Lesser facts, such as sneaking or where an item lies. A new one is explored, but does not change the key. */
  readonly details: readonly number[];
  /** A hash of the facts without rounding. It leaves out the players' positions. */
  readonly world: number;
}

/** A list or record with more entries becomes a single fact, so that a large `data` does not slow every move. */
const MOST_ENTRIES_LISTED = 64;
/** Up to this size, each whole value of a number is a separate fact. */
const EXACT_UP_TO = 12;

const mapHashes = new WeakMap<GameMap, number>();

export function placeFact(playerId: string, position: Position): number {
  const { x, y } = tileOf(position);
  return fingerprint([playerId, x, y]);
}

/** The hash by which the explorer decides whether two states are the same. */
export function keyOf({ world, places }: Pick<Features, "world" | "places">): number {
  return places.reduce((sum, place) => sum + place, world);
}

export function factsAndPlacesOf({ facts, places }: Features): number[] {
  return [...facts, ...places];
}

/** One hash for two facts, in either order. */
export function pairOf(a: number, b: number): number {
  return mix(Math.min(a, b)) ^ Math.max(a, b);
}

export function isHealth(path: string): boolean {
  return path.endsWith(".hp");
}

/** Extracts the features of a state. `before` gives the time and the features one move earlier. */
export function featuresOf(
  state: GameState,
  clocks: ReadonlySet<string>,
  before?: { readonly timeMs: number; readonly features: Features },
): Features {
  const { gains, supplies, counts, otherFacts } = contentsOf(state);
  const earned = new Map(before?.features.earned);
  if (before?.timeMs === state.timeMs) {
    for (const path of clocks)
      if (gains.has(path)) add(earned, path, (gains.get(path) ?? 0) - (before.features.gains.get(path) ?? 0));
  }
  const details = detailsOf(state);
  const facts = [fingerprint(["floor", bucketOf(state.floorsEntered ?? 0)]), ...otherFacts];
  let world = otherFacts.reduce((sum, fact) => sum + fact, mapHashOf(state.map));
  for (const [path, value] of [...gains, ...counts]) {
    const isClock = clocks.has(path);
    const playersPart = isClock ? (earned.get(path) ?? 0) : value;
    if (isClock) details.push(fingerprint([path, "runs", bucketOf(value)]));
    facts.push(fingerprint([path, bucketOf(playersPart)]));
    world += fingerprint([path, playersPart]);
  }
  const places = state.players.map(({ id, position }) => placeFact(id, position));
  return { gains, supplies: new Map([...supplies, ...counts]), earned, facts, places, details, world };
}

/**
 * Sorts the contents of a state into numbers and other facts. `counts` are the supplies that are also facts, such as
 * how many keys a player holds.
 */
function contentsOf(state: GameState) {
  const gains = new Map<string, number>();
  const supplies = new Map<string, number>();
  const counts = new Map<string, number>();
  const otherFacts = [...state.terrainChanges, ...state.switchedOffRoomIds].map((each) => fingerprint(each));
  const visit = (path: string, value: unknown): void => {
    const entries = typeof value === "object" && value !== null ? Object.entries(value) : undefined;
    if (Array.isArray(value)) add(supplies, `${path}.length`, value.length);
    if (typeof value === "number") add(gains, path, value);
    else if (entries && entries.length <= MOST_ENTRIES_LISTED)
      for (const [key, inner] of entries) visit(`${path}.${key}`, inner);
    else if (value !== undefined) otherFacts.push(fingerprint([path, value]));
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
  return { gains, supplies, counts, otherFacts };
}

/** Whether no player has a path to the position. An item's position is only a detail, but being cut off is a fact. */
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

/** Rounds to three significant bits, so that a number that keeps rising gives a new fact less and less often. */
function bucketOf(value: number): number {
  let unit = 1;
  while (Math.abs(value) > EXACT_UP_TO && Math.abs(value) >= 8 * unit) unit *= 2;
  return Math.round(value / unit) * unit;
}

function add(numbers: Map<string, number>, path: string, amount: number): void {
  numbers.set(path, (numbers.get(path) ?? 0) + amount);
}
