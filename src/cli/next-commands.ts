import { isDeepStrictEqual } from "node:util";
import { isRecord, own } from "../kernel/json.js";
import { type Changes, changeScenario, loadScenario, type Scenario } from "../sim/index.js";
import { isReplacedWhole, placeOf } from "../sim/loading/changes.js";
import { preparedOf } from "../sim/loading/parse.js";
import { oneLine } from "../sim/loading/yaml.js";
import { DEFAULT_TIMEOUT_MS } from "../sim/play/play.js";
import type { NextCommands } from "../sim/report/runs.js";
import { likelyKnobs } from "./likely-knobs.js";
import { commandLine, fileWord, optionWords } from "./reproduce.js";
import type { ScenarioFlags } from "./scenario.js";

/** The target of a suggested `tune` command, which is well clear of both too easy and too hard. */
const FAIR_ODDS = "60%";

/**
 * The commands that an answer may suggest. `scenario` was loaded from `file`, and has the changes of `--set` applied.
 */
export async function nextCommandsOf(
  file: string,
  flags: ScenarioFlags,
  scenario: Scenario,
): Promise<Required<NextCommands>> {
  const unchanged = flags.set && (await loadScenario(file));
  const timeout = flags.timeoutMs === DEFAULT_TIMEOUT_MS ? [] : ["--timeout-ms", String(flags.timeoutMs)];
  const scenarioWords = (changes: Changes): string[] => {
    const all = unchanged ? changesBetween(unchanged, changeScenario(scenario, changes)) : changes;
    return [fileWord(file), ...assignments(all).flatMap((change) => optionWords("set", change))];
  };
  return {
    watchCommand: (changes, seed) =>
      commandLine(["run", ...scenarioWords(changes), ...optionWords("seed", seed), ...timeout, "--watch", "run.html"]),
    tuneCommand(metric, play) {
      const knobs = likelyKnobs(preparedOf(scenario)).flatMap(({ path, min, max }) =>
        optionWords("knob", `${path}=${min}..${max}`),
      );
      const changes = assignments(changesBetween(scenario, changeScenario(scenario, play))).join();
      const target = optionWords("target", `${changes && `${changes}:`}${metric}=${FAIR_ODDS}`);
      return knobs.length === 0
        ? undefined
        : commandLine(["tune", ...scenarioWords({}), ...knobs, ...target, ...timeout]);
    },
  };
}

function assignments(changes: Changes): string[] {
  return Object.entries(changes).map(([path, value]) => `${path}=${oneLine(value)}`);
}

type Change = readonly [keys: readonly string[], value: unknown];

/**
 * One set of changes that turns `from` into `to`. Two sets that were applied in turn cannot simply be merged: the later
 * set may replace part of the earlier one, or replace a bot whose options the earlier one had set.
 */
export function changesBetween(from: Scenario, to: Scenario): Changes {
  const fields = Object.keys({ ...from, ...to }).filter((field) => field !== "map" && field !== "module");
  const changes = fields.flatMap((field) =>
    differences(Reflect.get(from, field) ?? null, Reflect.get(to, field) ?? null, [field]),
  );
  return Object.fromEntries(changes.map(([keys, value]) => [shortPath(keys, value), value]));
}

function differences(from: unknown, to: unknown, keys: readonly string[]): Change[] {
  if (isDeepStrictEqual(from, to)) return [];
  if (isMerged(keys, to) && (isRecord(from) || keys[0] === "config"))
    return Object.keys(to).flatMap((key) =>
      differences(isRecord(from) ? own(from, key) : null, to[key], [...keys, key]),
    );
  if (
    Array.isArray(from) &&
    Array.isArray(to) &&
    from.length === to.length &&
    to.every(isRecord) &&
    !losesField(from, to, keys)
  )
    return to.flatMap((entry, index) => differences(from[index], entry, [...keys, String(index)]));
  return [[keys, to]];
}

/** A change cannot remove a field, so a list in which an entry loses a field must be replaced whole. */
function losesField(from: unknown, to: unknown, keys: readonly string[]): boolean {
  if (Array.isArray(from) && Array.isArray(to))
    return from.some((entry, index) => losesField(entry, to[index], [...keys, String(index)]));
  if (!isRecord(from) || !isMerged(keys, to)) return false;
  return Object.keys(from).some((key) => !Object.hasOwn(to, key) || losesField(from[key], to[key], [...keys, key]));
}

function isMerged(keys: readonly string[], value: unknown): value is Record<string, unknown> {
  return isRecord(value) && !isReplacedWhole(keys, value);
}

/** Leaves `config.` off a knob's path, unless the shorter path would name a field of the scenario. */
function shortPath(keys: readonly string[], value: unknown): string {
  const isPlain = keys[0] === "config" && placeOf(keys.slice(1), value)[0] === "config";
  return keys.slice(isPlain ? 1 : 0).join(".");
}
