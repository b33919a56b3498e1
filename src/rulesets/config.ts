import type { Data } from "../kernel/data.js";
import { cloneJson, deepFreeze, isRecord } from "../kernel/json.js";
import { overlayKnobs } from "../kernel/overlay-knobs.js";
import { faultsError } from "../kernel/validate.js";
import type { Config } from "../model/config.js";
import { difference } from "../model/hashed-knobs.js";
import { overlay } from "../model/merge-config.js";
import { amendConfig, defaultConfig, withCustom } from "../model/parse-config.js";
import { blameErrorsOn } from "./answers.js";
import type { CheckedDefinition } from "./checked-definition.js";
import { type Parsed, parseStrictly, valueOrThrow } from "./user-schemas.js";

/** The configs of one ruleset's games: the library's knobs, and the ruleset's own under `custom`. */
export interface Configs {
  /** Of the ruleset's own knobs. */
  readonly defaults: Data;
  parseConfig(input: unknown): Config;
  parseConfigOver(defaults: Config, input: unknown): Config;
  amendConfig(base: Config, change: unknown): Config;
  /** The defaults that a save holds, and those of the knobs that were added since. */
  completeDefaults(stored: Data): Data;
}

export function configsOf({ name, knobs, config: written }: CheckedDefinition): Configs {
  const checked = new WeakSet<Config>();
  const parseKnobs = (custom: unknown): Parsed =>
    blameErrorsOn(name, "knobs", undefined, () => parseStrictly(knobs, custom));
  const overlayOwn = (bases: readonly unknown[], custom: unknown, isWhole = false): unknown =>
    blameErrorsOn(name, "knobs", undefined, () => overlayKnobs(knobs, bases, custom, isWhole));
  // A group of knobs may have one default as a whole.
  // zod drops that once one knob of it is given, so it is kept as a base.
  const empty = parseKnobs({});
  const schemaDefaults = empty.faults.length === 0 ? empty.value : {};

  /** `bases` are the ruleset's knobs that those of `change` are laid over. */
  function amend(
    { custom: _, ...stockBase }: Config,
    bases: readonly unknown[],
    change: unknown,
    { isWhole = false, subject = "config" } = {},
  ): Config {
    const { custom, ...stock } = isRecord(change) ? change : { custom: undefined };
    const amended = amendConfig(stockBase, isRecord(change) ? stock : change);
    const parsed = parseKnobs(overlayOwn([...bases, schemaDefaults], custom, isWhole));
    const config = withCustom(amended, valueOrThrow(parsed, "invalidConfig", subject, "custom"));
    checked.add(config);
    return config;
  }

  const rulesetConfig = amend(defaultConfig, [], written, { subject: "defineRuleset: the knobs' defaults and config" });
  const { custom: _, ...ownStock }: Data = deepFreeze(cloneJson(written));

  function parseConfigOver(defaults: Config, input: unknown): Config {
    if (checked.has(input as Config)) return input as Config;
    const isWhole = covers(input, defaultConfig);
    if (isWhole) expectNothingLost(input as Config, ownStock);
    // The ruleset's config is merged unparsed, so that a kind which it adds follows the caller's changes to the parent.
    return amend(defaults, [rulesetConfig.custom], isWhole ? input : overlay(ownStock, input), { isWhole });
  }

  return {
    defaults: rulesetConfig.custom as Data,
    parseConfig: (input) => (input === undefined ? rulesetConfig : parseConfigOver(defaultConfig, input)),
    parseConfigOver,
    // A stored config lacks the knobs that were added since.
    amendConfig: (base, change) =>
      amend(base, [overlayOwn([schemaDefaults], base.custom, true), rulesetConfig.custom], change),
    completeDefaults: (stored) => overlayOwn([rulesetConfig.custom], stored, true) as Data,
  };
}

/**
 * A whole config without `custom` was made without the ruleset. Where it disagrees with the ruleset's own config,
 * nothing tells a knob that the caller chose from one that was only left at the library's default.
 */
function expectNothingLost(whole: Config, ownStock: Data): void {
  const lost = whole.custom === undefined ? difference(overlay(whole, ownStock), whole) : undefined;
  if (lost === undefined) return;
  const groups = Object.keys(lost as Data).join(", ");
  const cause = `it has every knob, as from the plain parseConfig, and would undo this ruleset's config for ${groups}`;
  const fix = "Pass only the knobs that you change, or use the ruleset's own parseConfig";
  throw faultsError("invalidConfig", "config", [{ path: [], message: `${cause}. ${fix}.` }]);
}

/** Whether `input` has every key of `defaults`. That is how a whole config is recognised after a trip through JSON. */
function covers(input: unknown, defaults: unknown): boolean {
  if (!isRecord(defaults) || input === null) return input !== undefined;
  return isRecord(input) && Object.entries(defaults).every(([key, value]) => covers(input[key], value));
}
