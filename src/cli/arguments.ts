import { isDeepStrictEqual } from "node:util";
import { type Command, InvalidArgumentError } from "commander";
import { WardlightError } from "../index.js";
import { isRecord } from "../kernel/json.js";
import type { Amount, Target } from "../sim/index.js";
import { type Changes, keysOf } from "../sim/loading/changes.js";
import { parseSource } from "../sim/loading/yaml.js";
import type { KnobValue, KnobValues } from "../sim/questions/grid.js";

// Parsers for the values of options. Commander puts the option's name and the typed text before each error message.

const NUMBER = String.raw`[+-]?(?:\d+(?:\.\d+)?|\.\d+)(?:e[+-]?\d+)?`;
const RANGE = new RegExp(String.raw`^(${NUMBER})\.\.(${NUMBER})(?::(${NUMBER}))?$`, "i");
const AMOUNT = new RegExp(`^(${NUMBER}) ?(%?)$`, "i");
/**
 * Matches a comma before `path=`. A comma after an escaped quote is skipped, because the YAML parser would take that
 * quote for the closing one.
 */
const NEXT_CHANGE = /(?<![^\\](?:\\\\)*\\"),(?=[^=,]+=)/;

export function wholeNumber(least: number, most = Number.MAX_SAFE_INTEGER): (text: string) => number {
  return (text) => {
    // The value must be whole, so the comma of 10,000 cannot be a decimal comma.
    const digits = /^\d{1,3}(?:[,_]\d{3})+$/.test(text) ? text.replace(/[,_]/g, "") : text;
    const value = digits.trim() === "" ? Number.NaN : Number(digits);
    if (Number.isInteger(value) && value >= least && value <= most) return value;
    throw new InvalidArgumentError(
      `Use a whole number ${most === Number.MAX_SAFE_INTEGER ? `of at least ${least}` : `from ${least} to ${most}`}.`,
    );
  };
}

/** Parses `0.5` or `50%`. */
export function amount(text: string): Amount {
  const [, digits, percent] = AMOUNT.exec(text.trim()) ?? [];
  if (digits === undefined) throw new InvalidArgumentError("Use a number such as 0.5, or a percentage such as 50%.");
  return percent ? `${Number(digits)}%` : Number(digits);
}

function splitAssignment(text: string, form: string): [path: string, value: string] {
  const [, path, value] = /^\s*([^=]*?)\s*=\s*(.*?)\s*$/s.exec(text) ?? [];
  if (!path || !value) throw new InvalidArgumentError(`Use the form ${form}.`);
  return [path, value];
}

/** Parses a value as YAML, so that it means what it would mean in a scenario file. */
function readValue(text: string): unknown {
  if (text.startsWith("#")) throw new InvalidArgumentError("In YAML, # begins a comment. Put the value in quotes.");
  try {
    return parseSource(text, "value").value;
  } catch (error) {
    throw error instanceof WardlightError
      ? new InvalidArgumentError("The value is not valid YAML. Check its quotes and brackets.")
      : error;
  }
}

/** Parses `path=value`, or several of them with commas between. */
export function changes(text: string): Changes {
  const entries: [path: string, value: unknown][] = [];
  const pieces = text.split(NEXT_CHANGE);
  while (pieces.length > 0) {
    const [path, value] = splitAssignment(pieces[0], "protection.crucifix.charges=3");
    try {
      entries.push([path, readValue(value)]);
      pieces.shift();
    } catch (error) {
      if (pieces.length === 1) throw error;
      // The comma may have been inside quotes or brackets, so try again with the next piece as part of the value.
      pieces.splice(0, 2, `${pieces[0]},${pieces[1]}`);
    }
  }
  expectNoneOverwritten(entries);
  return Object.fromEntries(entries);
}

/** Parses `[name:]changes`. A variant without a name is named by its text. */
export function variant(text: string): [name: string, changes: Changes] {
  const [, name, rest] = /^([^=]+):(.*)$/s.exec(text) ?? [];
  return name === undefined ? [text, changes(text)] : [name.trim(), changes(rest)];
}

export interface Range {
  readonly min: number;
  readonly max: number;
  readonly step?: number;
}

function rangeOf(text: string): Range | undefined {
  const [, min, max, step] = RANGE.exec(text) ?? [];
  return min === undefined
    ? undefined
    : { min: Number(min), max: Number(max), ...(step !== undefined && { step: Number(step) }) };
}

/** Parses `path=1,2,3`, `path=[a,b],[c]` or `path=min..max:step`. */
export function knobValues(text: string): [path: string, values: KnobValues] {
  const [path, values] = splitAssignment(text, "path=1,2,3 or path=0..1:0.25");
  return [path, rangeOf(values) ?? listOf(values)];
}

/** The brackets round the whole list may be typed or left out. */
function listOf(text: string): KnobValue[] {
  const values = readValue(`[${text}]`) as KnobValue[];
  return values.length === 1 && Array.isArray(values[0]) ? values[0] : values;
}

/** Collects each `--knob` of `tune`. */
export function eachRange(text: string, earlier = new Map<string, Range>()): Map<string, Range> {
  const form = "path=min..max, or path=min..max:step";
  const [path, values] = splitAssignment(text, form);
  const range = rangeOf(values);
  if (range === undefined) throw new InvalidArgumentError(`Use the form ${form}.`);
  expectNoneOverwritten([...earlier, [path, range]]);
  return new Map(earlier).set(path, range);
}

/** Collects each `--target` of `tune`, as `[changes:][metric=]value`. The same text given twice is one target. */
export function eachTarget(text: string, earlier = new Map<string, Target>()): Map<string, Target> {
  const [, changesText, metric, value] = /^(?:(.+):)?(?:([^:=]+)=)?([^:=]+)$/s.exec(text) ?? [];
  if (value === undefined)
    throw new InvalidArgumentError("Use the form [changes:][metric=]value, such as players.0.bot=sneaker:won=25%.");
  return new Map(earlier).set(text, {
    metric: metric?.trim(),
    target: amount(value),
    changes: changesText === undefined ? undefined : changes(changesText),
  });
}

/**
 * Commander keeps only the last value of a repeated option, and so would silently drop part of what was typed. This
 * makes a second value an error, unless the option's parser collects all values in a list or a map.
 */
export function refuseSecondValues(command: Command): void {
  for (const option of command.options) {
    const texts = new Set<string | undefined>();
    command.on(`option:${option.name()}`, (text?: string) => {
      const value: unknown = command.getOptionValue(option.attributeName());
      if (Array.isArray(value) || value instanceof Map || texts.add(text).size === 1) return;
      // The values are not quoted, since a Redis URL may hold a password.
      command.error(`error: ${command.name()} takes one ${option.long}, and got two. Remove one.`);
    });
  }
}

/** Collects the values of a repeated option in a list. */
export function each<Value>(parse: (text: string) => Value): (text: string, earlier?: Value[]) => Value[] {
  return (text, earlier = []) => [...earlier, parse(text)];
}

/** Collects named values in a `Map`, since an object would reorder names that are numbers. */
export function eachNamed<Value>(
  parse: (text: string) => [string, Value],
): (text: string, earlier?: Map<string, Value>) => Map<string, Value> {
  return (text, earlier = new Map()) => {
    const [name, value] = parse(text);
    if (earlier.has(name)) throw new InvalidArgumentError("That name has been given already. Give each once.");
    return new Map(earlier).set(name, value);
  };
}

/** Collects each `--set`. */
export function eachChange(text: string, earlier: Changes[] = []): Changes[] {
  const all = [...earlier, changes(text)];
  expectNoneOverwritten(all.flatMap(Object.entries));
  return all;
}

/** Collects each `--knob` of `sweep`, and each `--over` of `search`. */
export function eachKnob(text: string, earlier = new Map<string, KnobValues>()): Map<string, KnobValues> {
  const [path, values] = knobValues(text);
  // Each knob gets its index as a dummy value, so that two spellings of one path count as a conflict.
  expectNoneOverwritten([...earlier.keys(), path].map((knob, index) => [knob, index]));
  return new Map(earlier).set(path, values);
}

/** Parses a `--knob` of `rank`: `path`, or `path=from,to`. */
export function knobEnds(text: string): [path: string, ends: [KnobValue, KnobValue] | null] {
  if (!text.includes("=")) return [text.trim(), null];
  const [path, values] = knobValues(text);
  const ends = "min" in values ? [values.min, values.max] : values;
  if (ends.length !== 2) throw new InvalidArgumentError("Use the form path, or path=from,to.");
  return [path, ends as [KnobValue, KnobValue]];
}

/** Parses `metric=0.05` or `metric=5%`. */
export function metricAmount(text: string): [metric: string, amount: Amount] {
  const [metric, value] = splitAssignment(text, "survived=5%");
  return [metric, amount(value)];
}

type Change = readonly [path: string, value: unknown];

/** Refuses a change that would overwrite an earlier one, even if the two spell the path differently. */
function expectNoneOverwritten(changes: readonly Change[]): void {
  for (const [index, later] of changes.entries()) {
    const lost = changes.slice(0, index).find((earlier) => overwrites(later, earlier));
    if (lost !== undefined) throw new InvalidArgumentError(`${lost[0]} has been given already. Give each path once.`);
  }
}

function overwrites(later: Change, earlier: Change): boolean {
  if (later[0] === earlier[0]) return !isDeepStrictEqual(later[1], earlier[1]);
  const written = leavesOf(earlier);
  return leavesOf(later).some(([path, value]) =>
    written.some(
      ([old, oldValue]) => covers(path, old) && (old.length > path.length || !isDeepStrictEqual(value, oldValue)),
    ),
  );
}

function covers(outer: readonly string[], inner: readonly string[]): boolean {
  return outer.length <= inner.length && outer.every((key, index) => key === "*" || key === inner[index]);
}

function leavesOf([path, value]: Change): [keys: string[], value: unknown][] {
  const members = isRecord(value) ? Object.entries(value) : [];
  if (members.length === 0) return [[keysOf(path.replace(/^config\./, "")), value]];
  return members.flatMap(([key, child]) => leavesOf([`${path}.${key}`, child]));
}
