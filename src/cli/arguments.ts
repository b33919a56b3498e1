import { type Command, InvalidArgumentError } from "commander";
import { WardlightError } from "../index.js";
import type { Amount, Target } from "../sim/index.js";
import type { Changes } from "../sim/loading/changes.js";
import { parseSource } from "../sim/loading/yaml.js";
import type { KnobValue, KnobValues } from "../sim/questions/grid.js";
import { expectAllKept } from "./lost-changes.js";

// What is typed after an option, as values. Commander names the option and the text in front of each message.

const NUMBER = String.raw`[+-]?(?:\d+(?:\.\d+)?|\.\d+)(?:e[+-]?\d+)?`;
const RANGE = new RegExp(String.raw`^(${NUMBER})\.\.(${NUMBER})(?::(${NUMBER}))?$`, "i");
const FIGURE = new RegExp(`^(${NUMBER}) ?(%?)$`, "i");
/** A comma before `path=`, unless it follows an escaped quote, which the YAML parser would take for the closing one. */
const NEXT_CHANGE = /(?<![^\\](?:\\\\)*\\"),(?=[^=,]+=)/;

export function wholeNumber(least: number, most = Number.MAX_SAFE_INTEGER): (text: string) => number {
  return (text) => {
    // 10,000 and 10_000 can only be ten thousand here.
    const digits = /^\d{1,3}(?:[,_]\d{3})+$/.test(text) ? text.replace(/[,_]/g, "") : text;
    const value = digits.trim() === "" ? Number.NaN : Number(digits);
    if (Number.isInteger(value) && value >= least && value <= most) return value;
    throw new InvalidArgumentError(
      `Use a whole number ${most === Number.MAX_SAFE_INTEGER ? `of at least ${least}` : `from ${least} to ${most}`}.`,
    );
  };
}

/** `0.5` or `50%`. */
export function figure(text: string): Amount {
  const [, digits, percent] = FIGURE.exec(text.trim()) ?? [];
  if (digits === undefined) throw new InvalidArgumentError("Use a number such as 0.5, or a percentage such as 50%.");
  return percent ? `${Number(digits)}%` : Number(digits);
}

function split(text: string, form: string): [path: string, value: string] {
  const [, path, value] = /^\s*([^=]*?)\s*=\s*(.*?)\s*$/s.exec(text) ?? [];
  if (!path || !value) throw new InvalidArgumentError(`Use the form ${form}.`);
  return [path, value];
}

/** A value reads as it would in a scenario file. */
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

/** `path=value`, or several with commas between. */
export function changes(text: string): Changes {
  const entries: [path: string, value: unknown][] = [];
  const pieces = text.split(NEXT_CHANGE);
  while (pieces.length > 0) {
    const [path, value] = split(pieces[0], "protection.crucifix.charges=3");
    try {
      entries.push([path, readValue(value)]);
      pieces.shift();
    } catch (error) {
      if (pieces.length === 1) throw error;
      // A comma within quotes or brackets leaves them open, and belongs to the value.
      pieces.splice(0, 2, `${pieces[0]},${pieces[1]}`);
    }
  }
  expectAllKept(entries);
  return Object.fromEntries(entries);
}

/** Changes, perhaps after `name:`. */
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

/** `path=1,2,3`, `path=[a,b],[c]` or `path=min..max:step`. */
export function knobValues(text: string): [path: string, values: KnobValues] {
  const [path, values] = split(text, "path=1,2,3 or path=0..1:0.25");
  return [path, rangeOf(values) ?? listOf(values)];
}

/** The brackets round the whole list may be typed or left out. */
function listOf(text: string): KnobValue[] {
  const values = readValue(`[${text}]`) as KnobValue[];
  return values.length === 1 && Array.isArray(values[0]) ? values[0] : values;
}

/** For the `--knob` of a tuning. */
export function eachRange(text: string, earlier = new Map<string, Range>()): Map<string, Range> {
  const form = "path=min..max, or path=min..max:step";
  const [path, values] = split(text, form);
  const range = rangeOf(values);
  if (range === undefined) throw new InvalidArgumentError(`Use the form ${form}.`);
  expectAllKept([...earlier, [path, range]]);
  return new Map(earlier).set(path, range);
}

/** `[changes:][metric=]value`. The same text twice is one target. */
export function eachTarget(text: string, earlier = new Map<string, Target>()): Map<string, Target> {
  const [, made, metric, value] = /^(?:(.+):)?(?:([^:=]+)=)?([^:=]+)$/s.exec(text) ?? [];
  if (value === undefined)
    throw new InvalidArgumentError("Use the form [changes:][metric=]value, such as players.0.bot=sneaker:won=25%.");
  return new Map(earlier).set(text, {
    metric: metric?.trim(),
    target: figure(value),
    changes: made === undefined ? undefined : changes(made),
  });
}

/**
 * Commander keeps the last value of a repeated option, and so would answer another question than the one typed.
 * This makes a second value an error, unless the option's parser gathers them all in a list or a map.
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

/** For an option that may be repeated. */
export function each<Value>(parse: (text: string) => Value): (text: string, earlier?: Value[]) => Value[] {
  return (text, earlier = []) => [...earlier, parse(text)];
}

/** For a repeated option whose entries each have a name of their own. An object would sort names that are numbers. */
export function eachNamed<Value>(
  parse: (text: string) => [string, Value],
): (text: string, earlier?: Map<string, Value>) => Map<string, Value> {
  return (text, earlier = new Map()) => {
    const [name, value] = parse(text);
    if (earlier.has(name)) throw new InvalidArgumentError("That name has been given already. Give each once.");
    return new Map(earlier).set(name, value);
  };
}

/** For `--set`, whose changes are all made. */
export function eachChange(text: string, earlier: Changes[] = []): Changes[] {
  const all = [...earlier, changes(text)];
  expectAllKept(all.flatMap(Object.entries));
  return all;
}

/** For the `--knob` of a sweep, and the `--over` of a search. */
export function eachKnob(text: string, earlier = new Map<string, KnobValues>()): Map<string, KnobValues> {
  const [path, values] = knobValues(text);
  // Each knob stands for itself here, so that two spellings of one path differ in their values.
  expectAllKept([...earlier.keys(), path].map((knob, index) => [knob, index]));
  return new Map(earlier).set(path, values);
}

/** For the `--knob` of a ranking: `path`, or `path=from,to`. */
export function knobEnds(text: string): [path: string, ends: [KnobValue, KnobValue] | null] {
  if (!text.includes("=")) return [text.trim(), null];
  const [path, values] = knobValues(text);
  const ends = "min" in values ? [values.min, values.max] : values;
  if (ends.length !== 2) throw new InvalidArgumentError("Use the form path, or path=from,to.");
  return [path, ends as [KnobValue, KnobValue]];
}

/** `metric=0.05` or `metric=5%`. */
export function metricAmount(text: string): [metric: string, amount: Amount] {
  const [metric, amount] = split(text, "survived=5%");
  return [metric, figure(amount)];
}
