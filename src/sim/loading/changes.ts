import { type Fault, limits, WardlightError } from "../../index.js";
import { isRecord, own } from "../../kernel/json.js";
import { withoutReplacedVariants } from "../../kernel/overlay-knobs.js";
import { printable, show } from "../../kernel/text.js";
import { faultsError, formatPath } from "../../kernel/validate.js";
import { optionsKnownTo } from "../play/line-up.js";
import type { Prepared } from "../play/prepare.js";
import { botOf, type Scenario, type ScenarioPlayer } from "../scenario/scenario.js";
import { parseScenario, preparedOf } from "./parse.js";

/**
 * New values by path, such as `{ "protection.crucifix.charges": 3 }`, or nested as in a config. A path names a knob,
 * such as a ruleset's `custom.bounty`, or a field of the scenario, such as `depth`, `end.afterMs` or `entities.0.kind`.
 * A `*` in place of an index changes every entry of a list, as in `players.*.bot`.
 */
export type Changes = Readonly<Record<string, unknown>>;

/** A path that begins with one of these names a field of the scenario, and not a knob. */
const SCENARIO_FIELDS = [
  "config",
  "name",
  "description",
  "depth",
  "pace",
  "end",
  "data",
  "objective",
  "lights",
  "groundItems",
];
/** These are groups of knobs in the config, and also lists in the scenario. An index after the name means the list. */
const LISTS = ["players", "monsters", "entities"];
/** In place of an index, this means every entry of the list. */
const EACH = "*";
const ENTRY = /^(?:\d+|\*)$/;

/** The scenario's `pace` overrides these knobs of the config. */
const SPEEDS = ["walkMetersPerSecond", "sneakMetersPerSecond"];
/** The lab sets these `pace` knobs itself in every run. */
const FIXED_PACE = ["enabled", "burstMs"];

type Leaf = readonly [keys: readonly string[], value: unknown];

/** A checked copy of a scenario with other values for some of its knobs and fields. */
export function changeScenario(scenario: Scenario, changes: Changes): Scenario {
  const prepared = preparedOf(scenario);
  const defaults = { config: prepared.rules.parseConfig() };
  if (!isRecord(changes)) throw changeError([], `got ${show(changes)}. Use an object of paths and values.`);
  const leaves = leavesOf(changes, []);
  for (const leaf of leaves) expectEffect(leaf);
  let changed: unknown = { ...withoutOldVariants(prepared, leaves), players: withoutOldOptions(prepared, leaves) };
  // A new bot is set first, since replacing a bot would discard any options that were set before.
  for (const [keys, value] of [...leaves.filter(isNewBot), ...leaves.filter((leaf) => !isNewBot(leaf))]) {
    changed = withValue(changed, defaults, placeOf(keys, value), 0, value);
  }
  try {
    return parseScenario(changed);
  } catch (error) {
    if (!(error instanceof WardlightError) || error.faults.length === 0) throw error;
    const faults = error.faults.map(({ path, message }) => ({
      path: path.slice(path[0] === "config" ? 1 : 0),
      message,
    }));
    throw faultsError(error.code, `with ${describeChanges(changes)}`, faults);
  }
}

/** Refuses a change that would silently have no effect. */
function expectEffect([keys, value]: Leaf): void {
  if (isEmptyObject(value) && !mayBeEmptied(keys))
    throw changeError(keys, "got {}, which changes nothing. Name what to change in it, or leave it out.");
  const [field, group, knob] = placeOf(keys, value);
  if (field === "config" && group === "pace" && FIXED_PACE.includes(knob))
    throw changeError(keys, "the lab sets this knob itself, since bots are always paced. Change pace.thinkMs.");
}

function isEmptyObject(value: unknown): boolean {
  return isRecord(value) && Object.keys(value).length === 0;
}

/** Objects are merged, so `{}` changes nothing. Only in `data` and in a bot's options is an empty object a value. */
function mayBeEmptied(keys: readonly string[]): boolean {
  return keys.slice(0, -1).includes("data") || (isBot(keys) && keys[3] === "options");
}

/** When a change picks another variant of a ruleset's union knob, drops what the scenario set for the old variant. */
function withoutOldVariants({ scenario, module, config }: Prepared, leaves: readonly Leaf[]): object {
  let change: unknown;
  for (const [keys, value] of leaves) {
    const [field, group, ...inner] = placeOf(keys, value);
    if (field === "config" && group === "custom") change = withValue(change, undefined, inner, 0, value);
  }
  const custom = withoutReplacedVariants(module.ruleset?.knobsSchema, config.custom, change, scenario.config.custom);
  return { ...scenario, config: { ...scenario.config, custom } };
}

/** When a change sets only a bot's `name`, drops the options that the new bot does not have, and keeps the others. */
function withoutOldOptions({ scenario, module, game }: Prepared, leaves: readonly Leaf[]): ScenarioPlayer[] {
  return scenario.players.map((player, index) => {
    const isItsName = ([keys]: Leaf): boolean =>
      isBot(keys) && keys[3] === "name" && (keys[1] === EACH || Number(keys[1]) === index);
    const name = leaves.findLast(isItsName)?.[1];
    const { options } = botOf(player);
    if (typeof name !== "string" || options === undefined) return player;
    return { ...player, bot: { name, options: optionsKnownTo(name, options, module, game.bots) } };
  });
}

/** Writes changes as they would be typed after `--set`. */
export function describeChanges(changes: Changes): string {
  const words = leavesOf(changes, []).map(
    ([keys, value]) =>
      `${keys.join(".")}=${typeof value === "string" ? value : typeof value === "object" ? JSON.stringify(value) : String(value)}`,
  );
  return printable(words.join(", "));
}

function isBot([list, entry, field]: readonly string[]): boolean {
  return list === "players" && ENTRY.test(entry) && field === "bot";
}

function isNewBot([keys]: Leaf): boolean {
  return isBot(keys) && keys.length === 3;
}

/** Bots and objectives have several forms that cannot be merged, so a change replaces them whole. */
export function isReplacedWhole(keys: readonly string[], value: Record<string, unknown>): boolean {
  if (keys[0] === "objective") return keys.length === 1 || (keys.length === 2 && ENTRY.test(keys[1]));
  return isBot(keys) && keys.length === 3 && "name" in value;
}

/** Flattens nested changes into pairs of a path and a value. */
function leavesOf(value: unknown, keys: readonly string[]): Leaf[] {
  if (!isRecord(value) || isReplacedWhole(keys, value)) return [[keys, value]];
  if (keys.length > 0 && isEmptyObject(value)) return [[keys, value]];
  if (keys.length > limits.nestingDepth) throw changeError(keys.slice(0, 1), "it is nested too deeply. Flatten it.");
  return Object.entries(value).flatMap(([path, child]) => leavesOf(child, [...keys, ...keysOf(path)]));
}

export function keysOf(path: string): string[] {
  return path.replace(/\[(\d+|\*)\]/g, ".$1").split(".");
}

/** The full path from the top of the scenario. A knob's path gains `config` in front. */
export function placeOf(keys: readonly string[], value: unknown): readonly string[] {
  const [first, second, third] = keys;
  if (first === "config" && second === "pace" && SPEEDS.includes(third)) return keys.slice(1);
  if (first === "map" || first === "module")
    throw changeError([first], "this cannot be changed. Write another scenario.");
  const isList = LISTS.includes(first) && (second === undefined ? Array.isArray(value) : ENTRY.test(second));
  return isList || SCENARIO_FIELDS.includes(first) ? keys : ["config", ...keys];
}

/** Copies `holder` with `value` at `keys.slice(depth)`. `defaults` is the same part of the default config. */
function withValue(
  holder: unknown,
  defaults: unknown,
  keys: readonly string[],
  depth: number,
  value: unknown,
): unknown {
  if (depth === keys.length) return value;
  const key = keys[depth];
  // To change one entry of a list that the scenario has not set, such as a colour, start from the default list.
  const current = holder ?? (Array.isArray(defaults) ? defaults : undefined);
  if (key === EACH && !(Array.isArray(current) && current.length > 0)) {
    const found = `${formatPath(keys.slice(0, depth))} ${isRecord(current) ? "is not a list" : "has no entries"}`;
    throw changeError(keys.slice(0, depth), `* means each entry of a list, and ${found}. Set it as a whole.`);
  }
  if (!Array.isArray(current)) {
    const fields = isRecord(current) ? current : depth === 3 && isBot(keys) ? { name: current } : {};
    return {
      ...fields,
      [key]: withValue(own(fields, key), isRecord(defaults) ? own(defaults, key) : undefined, keys, depth + 1, value),
    };
  }
  if (key === EACH) return current.map((entry) => withValue(entry, undefined, keys, depth + 1, value));
  if (!/^\d+$/.test(key) || Number(key) >= current.length) {
    const message = `${formatPath(keys.slice(0, depth))} has ${current.length} entries. Name one by its place, counted from 0.`;
    throw changeError(keys.slice(0, depth + 1), message);
  }
  return current.with(Number(key), withValue(current[Number(key)], undefined, keys, depth + 1, value));
}

function changeError(path: Fault["path"], message: string): WardlightError {
  return faultsError("invalidScenario", "changes", [{ path, message }]);
}
