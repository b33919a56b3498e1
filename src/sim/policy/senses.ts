import { chebyshev, groundDistance, sameTile, tileNumber } from "../../grid/position.js";
import type { Position } from "../../index.js";
import { isRecord, own } from "../../kernel/json.js";
import { nameOf } from "../../moves/index.js";
import { atlasOf } from "../bots/tile-memory.js";
import { tilesToNearest } from "./distances.js";
import type { Situation } from "./knowledge.js";
import type { Option, Standpoint } from "./options.js";
import { entryKey, THING_GROUPS, type Thing, thingsNamed } from "./things.js";

// A sense is a number that a player can tell, with a name such as "hp" or "custom.prices.wool". Yes and no are 1 and 0.

/** With an option, a sense that depends on the choice or on the place is read for that option. */
export type Sense = (standpoint: Standpoint, option?: Option) => number;

type PlaceSense = (situation: Situation) => (place: Position) => number;
type Measure = (things: readonly Thing[], place: Position) => number;

/** In a path of `view.custom`, it stands for a value of the choice: "custom.prices.*" is the price of each good. */
export const EACH = "*";
/** The distance to a thing that is not known or cannot be reached. */
export const OUT_OF_REACH = 999;

export const PLAIN_SENSES: Readonly<Record<string, Sense>> = {
  hp: ({ situation }) => situation.view.self.hp,
  sanity: ({ situation }) => situation.view.self.sanity,
  seconds: ({ situation }) => situation.view.timeMs / 1000,
  floor: ({ situation }) => 1 + (situation.view.floorsEntered ?? 0),
  chased: ({ situation }) => Number(situation.view.monsters.some(({ alerted }) => alerted)),
  hunted: ({ situation }) => Number(situation.view.hunts.length > 0),
  objectiveMet: ({ situation }) => Number(situation.context.progress.met),
  range: ({ here }, option) => (option?.place ? groundDistance(here, option.place) : 0),
  x: ofPlace(() => (place) => place.x),
  y: ofPlace(() => (place) => place.y),
  lit: ofPlace(
    ({ view }) =>
      (place) =>
        Number(view.tiles.some(({ position, brightness }) => brightness > 0 && sameTile(position, place))),
  ),
  trodden: ofPlace(
    ({ known }) =>
      (place) =>
        known.trail.filter((tile) => sameTile(tile, place)).length,
  ),
};

/** How a place lies among some things. Each is followed by the things' name, as in "beside.monsters". */
const MEASURES: Readonly<Record<string, Measure>> = {
  on: sumOver((thing, place) => Number(sameTile(thing, place))),
  beside: sumOver((thing, place) => Number(chebyshev(thing, place) < 1.5)),
  near: sumOver((thing, place) => Number(chebyshev(thing, place) < 2.5)),
  inLine: (things, { x, y }) =>
    Number(things.some((thing) => tileNumber(thing.x) === tileNumber(x) || tileNumber(thing.y) === tileNumber(y))),
  crowd: sumOver(closeness),
  best: (things, place) => things.reduce((most, thing) => Math.max(most, thing.amount * closeness(thing, place)), 0),
};

/** Each of these is followed by a name or a path, from which it makes the sense. */
const SENSES_OF: Readonly<Record<string, (name: string) => Sense>> = {
  holds:
    (name) =>
    ({ situation: { view } }) =>
      [...view.self.inventory, ...view.self.loadout].filter((item) => nameOf(item) === name).length,
  did:
    (verb) =>
    ({ done }) =>
      Number(done.includes(verb)),
  choice: (field) => (_, option) => numberOf(option && own(option.input, field)),
  custom: customSense,
};

const SENSES_OF_THINGS: Readonly<Record<string, (name: string) => Sense>> = {
  count:
    (name) =>
    ({ situation }) =>
      thingsNamed(situation, name).length,
  distance: (name) =>
    ofPlace((situation) => {
      const tilesFrom = tilesToNearest(atlasOf(situation.known.tiles), name, thingsNamed(situation, name));
      return (place) => Math.min(OUT_OF_REACH, tilesFrom(place));
    }),
  ...Object.fromEntries(
    Object.entries(MEASURES).map(([word, measure]) => [
      word,
      (name: string) => ofPlace((situation) => measure.bind(undefined, thingsNamed(situation, name))),
    ]),
  ),
};

export function isSense(name: string): boolean {
  const [word, rest] = partsOf(name);
  if (rest === undefined) return Object.hasOwn(PLAIN_SENSES, word);
  const isOfThings = Object.hasOwn(SENSES_OF_THINGS, word) && THING_GROUPS.includes(rest.split(/[.:]/)[0]);
  return isOfThings || Object.hasOwn(SENSES_OF, word);
}

/** Whether the sense is of one choice, so that a condition on it is tested for each choice in turn. */
export function isOfChoice(sense: string): boolean {
  return sense.startsWith("choice.") || sense.split(".").includes(EACH);
}

/** The name must be one that `isSense` accepts. */
export function senseNamed(name: string): Sense {
  const [word, rest] = partsOf(name);
  return rest === undefined ? PLAIN_SENSES[word] : (SENSES_OF[word] ?? SENSES_OF_THINGS[word])(rest);
}

export function partsOf(sense: string): [word: string, rest?: string] {
  const dot = sense.indexOf(".");
  return dot < 0 ? [sense] : [sense.slice(0, dot), sense.slice(dot + 1)];
}

/** For a move, the sense is how much the move changes it, so that it is 0 for staying. */
function ofPlace(readerIn: PlaceSense): Sense {
  // A decision reads a sense for each of its options in turn, so the look-ups that they share are kept.
  let last: { standpoint: Standpoint; read: (place: Position) => number; here?: number } | undefined;
  return (standpoint, option) => {
    if (last?.standpoint !== standpoint) last = { standpoint, read: readerIn(standpoint.situation) };
    if (option && !option.isMove) return option.place ? last.read(option.place) % OUT_OF_REACH : 0;
    last.here ??= last.read(standpoint.here);
    if (option?.place === undefined) return option ? 0 : last.here;
    const there = last.read(option.place);
    return there === OUT_OF_REACH || last.here === OUT_OF_REACH ? 0 : there - last.here;
  };
}

function sumOver(share: (thing: Thing, place: Position) => number): Measure {
  return (things, place) => things.reduce((sum, thing) => sum + thing.amount * share(thing, place), 0);
}

/** 1 on the thing's own tile, and a half two tiles away. */
function closeness(thing: Position, place: Position): number {
  return 2 / (2 + groundDistance(thing, place));
}

/** What the view does not have is 0. */
function customSense(name: string): Sense {
  const path = name.split(".");
  const read = ({ view }: Situation, each: unknown): number => numberAt(view.custom, path, 0, String(each));
  if (!path.includes(EACH)) return ({ situation }) => read(situation, undefined);
  return ({ situation }, option) =>
    Object.values(option?.input ?? {})
      .map((each) => read(situation, each))
      .find(Boolean) ?? 0;
}

/**
 * After a text or a number, a key asks whether it is that one. After a list, a key that names no entry is asked of every
 * entry, and the answers are added up: "custom.orders.dish.soup" counts the orders for soup.
 */
function numberAt(value: unknown, path: readonly string[], depth: number, each: string): number {
  if (depth === path.length) return numberOf(value);
  const key = path[depth] === EACH ? each : path[depth];
  if (typeof value === "string" || typeof value === "number") return Number(String(value) === key);
  if (!Array.isArray(value)) return isRecord(value) ? numberAt(own(value, key), path, depth + 1, each) : 0;
  const entry = value.find((candidate, index) => entryKey(candidate, index) === key) ?? value[Number(key)];
  if (entry !== undefined) return numberAt(entry, path, depth + 1, each);
  return value.reduce(
    (sum: number, inner) => sum + (typeof inner === "number" ? 0 : numberAt(inner, path, depth, each)),
    0,
  );
}

/** A list counts as its length, and anything else that is there as 1. */
function numberOf(value: unknown): number {
  if (value === undefined || value === null) return 0;
  if (Array.isArray(value)) return value.length;
  return typeof value === "number" || typeof value === "boolean" ? Number(value) : 1;
}
