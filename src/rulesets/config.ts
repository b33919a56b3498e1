import type { Data } from "../kernel/data.js";
import { cloneJson, deepFreeze, isRecord } from "../kernel/json.js";
import type { Config } from "../model/config.js";
import { overlay } from "../model/merge-config.js";
import { amendConfig, defaultConfig, withCustom } from "../model/parse-config.js";
import { blameErrorsOn } from "./answers.js";
import type { CheckedDefinition } from "./checked-definition.js";
import { type Parsed, parseStrictly, valueOrThrow } from "./strict.js";

/** The configs of one ruleset's games: the library's knobs, and the ruleset's own under `custom`. */
export interface Configs {
  /** Of the ruleset's own knobs. */
  readonly defaults: Data;
  parseConfig(input: unknown): Config;
  parseConfigOver(defaults: Config, input: unknown): Config;
  amendConfig(base: Config, change: unknown): Config;
}

export function configsOf({ name, knobs, config: written }: CheckedDefinition): Configs {
  const checked = new WeakSet<Config>();
  const parseKnobs = (custom: unknown): Parsed =>
    blameErrorsOn(name, "knobs", undefined, () => parseStrictly(knobs, custom));
  // A group may have one default as a whole, which zod would not use once one of its knobs is given.
  const empty = parseKnobs({});
  const schemaDefaults = empty.faults.length === 0 ? empty.value : {};

  function amend({ custom: old, ...base }: Config, change: unknown, subject = "config"): Config {
    const { custom, ...stock } = isRecord(change) ? change : { custom: undefined };
    const amended = amendConfig(base, isRecord(change) ? stock : change);
    const parsed = parseKnobs(overlay(overlay(schemaDefaults, old), custom));
    const config = withCustom(amended, valueOrThrow(parsed, "invalidConfig", subject, "custom"));
    checked.add(config);
    return config;
  }

  const usual = amend(defaultConfig, written, "defineRuleset: the knobs' defaults and config");
  const ownConfig: Data = deepFreeze(cloneJson(written));

  function parseConfigOver(defaults: Config, input: unknown): Config {
    if (checked.has(input as Config)) return input as Config;
    // Merged as written, so that a kind of the ruleset's follows the caller's changes to its parent.
    const base = covers(input, defaultConfig) ? { custom: ownConfig.custom } : ownConfig;
    return amend(defaults, overlay(base, input));
  }

  return {
    defaults: usual.custom as Data,
    parseConfig: (input) => (input === undefined ? usual : parseConfigOver(defaultConfig, input)),
    parseConfigOver,
    amendConfig: amend,
  };
}

/** Tells a whole config by its keys, since one may have come through JSON. */
function covers(input: unknown, defaults: unknown): boolean {
  if (!isRecord(defaults) || input === null) return input !== undefined;
  return isRecord(input) && Object.entries(defaults).every(([key, value]) => covers(input[key], value));
}
