import { chebyshev, sameTile } from "../../grid/position.js";
import type { Position } from "../../index.js";
import { isRecord, own } from "../../kernel/json.js";
import { nameOf } from "../../moves/index.js";
import { entryKey, type Situation, thingsNamed } from "./knowledge.js";

// A sense is a number that a player can tell, with a name such as "hp" or "custom.prices.wool". Yes and no are 1 and 0.

type Reader = (situation: Situation, rest: string, subject?: Subject) => number | undefined;

/** In a sense, it stands for the choice or the thing in question: "custom.prices.*" is the price of each good. */
export const EACH = "*";

/** The choice or the thing in question. */
export interface Subject {
  /** What `*` may stand for. */
  readonly keys: readonly string[];
  readonly position?: Position;
}

export const PLAIN_SENSES: Readonly<Record<string, Reader>> = {
  hp: ({ view }) => view.self.hp,
  sanity: ({ view }) => view.self.sanity,
  seconds: ({ view }) => view.timeMs / 1000,
  floor: ({ view }) => 1 + (view.floorsEntered ?? 0),
  inLight: ({ view: { tiles, self } }) =>
    Number(tiles.some(({ position, brightness }) => brightness > 0 && sameTile(position, self.position))),
  chased: ({ view }) => Number(view.monsters.some(({ alerted }) => alerted)),
  hunted: ({ view }) => Number(view.hunts.length > 0),
  objectiveMet: ({ context }) => Number(context.progress.met),
};

/** These are followed by a name or a path. */
const SENSES_OF: Readonly<Record<string, Reader>> = {
  holds: ({ view: { self } }, name) =>
    [...self.inventory, ...self.loadout].filter((item) => nameOf(item) === name).length,
  count: (situation, name) => thingsNamed(situation, name).length,
  distance: (situation, name) => tilesTo(situation, name, situation.view.self.position),
  gap: (situation, name, subject) => tilesTo(situation, name, subject?.position ?? situation.view.self.position),
  custom: ({ view }, path) => numberOf(path.split(".").reduce(partOf, view.custom)),
  choice: (_, value) => (Number.isFinite(Number(value)) ? Number(value) : undefined),
};

export function isSense(name: string): boolean {
  return Object.hasOwn(name.includes(".") ? SENSES_OF : PLAIN_SENSES, name.split(".")[0]);
}

/** Whether it is read for each choice or thing, and not once for the rule. */
export function isOfEach(sense: string): boolean {
  return sense.includes(EACH) || sense.startsWith("gap.");
}

/** What the view does not have is 0. */
export function senseOf(situation: Situation, sense: string, subject?: Subject): number {
  const dot = sense.indexOf(".");
  if (dot < 0) return PLAIN_SENSES[sense](situation, "") ?? 0;
  const [read, rest] = [SENSES_OF[sense.slice(0, dot)], sense.slice(dot + 1)];
  if (!rest.includes(EACH)) return read(situation, rest, subject) ?? 0;
  for (const key of subject?.keys ?? []) {
    const value = read(situation, rest.split(EACH).join(key));
    if (value) return value;
  }
  return 0;
}

function tilesTo(situation: Situation, name: string, from: Position): number {
  return thingsNamed(situation, name).reduce(
    (least, { position }) => Math.min(least, chebyshev(from, position)),
    Number.POSITIVE_INFINITY,
  );
}

/** After a text, a key asks whether it is that text. After a list of texts, it asks how many are. */
function partOf(value: unknown, key: string): unknown {
  if (typeof value === "string") return value === key;
  if (!Array.isArray(value)) return isRecord(value) ? own(value, key) : undefined;
  if (value.every((entry) => typeof entry === "string"))
    return /^\d+$/.test(key) ? value[Number(key)] : value.filter((entry) => entry === key).length;
  return value.find((entry, index) => entryKey(entry, index) === key) ?? value[Number(key)];
}

/** A list is its length, and anything else that is there is 1. */
function numberOf(value: unknown): number | undefined {
  if (value === undefined || value === null) return undefined;
  if (Array.isArray(value)) return value.length;
  return typeof value === "number" || typeof value === "boolean" ? Number(value) : 1;
}
