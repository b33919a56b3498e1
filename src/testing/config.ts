import * as fc from "fast-check";
import * as z from "zod";
import type { Config, ConfigInput, NumberRange, Ruleset } from "../index.js";
import { check } from "../kernel/validate.js";
import { customKnobsOf, type Knob, knobsBySection, numbersIn, setsKnob, withKnob } from "./knobs.js";
import { arbitraryList, rangeSchema } from "./options.js";
import { configOrNone, type RulesetOrStock, rulesetSchema, type StateOf } from "./ruleset.js";

/** The options of `arbitraryConfig`. */
export interface ArbitraryConfigOptions<Of extends Ruleset | undefined = undefined> {
  /** The ruleset's `config` replaces the library's defaults, and its own knobs vary too, as `custom.NAME`. */
  readonly ruleset?: Of;
  /** Knobs that keep these values. With a whole `Config` here, only the knobs in `ranges` vary. */
  readonly pinned?: ConfigInput;
  /** Knobs that always lie in a range, by their dotted path. A range wins over `pinned`. */
  readonly ranges?: Readonly<Record<string, NumberRange>>;
}

const optionsSchema = z.strictObject({
  ruleset: rulesetSchema,
  pinned: z.looseObject({}).default({}),
  ranges: z.record(z.string(), rangeSchema(z.number())).default({}),
});

const MOST_VARIED_KNOBS = 24;

type Setting = readonly [path: readonly string[], value: unknown];

/** Generates valid configs of a ruleset. The ruleset's own knobs take any value that their schema allows. */
export function arbitraryConfig<Of extends Ruleset>(
  options: ArbitraryConfigOptions<Of> & { readonly ruleset: Of },
): fc.Arbitrary<StateOf<Of>["config"]>;
/**
 * Generates valid configs in which up to 24 knobs vary, most of them between their least value and twice their default.
 * The configs shrink towards the defaults.
 *
 * @example
 * arbitraryConfig({
 *   pinned: { hunt: { warningMs: 1000 } },
 *   ranges: { "protection.crucifix.charges": { min: 1, max: 5 } },
 * });
 */
export function arbitraryConfig(options?: ArbitraryConfigOptions): fc.Arbitrary<Config>;
export function arbitraryConfig(options: ArbitraryConfigOptions<Ruleset | undefined> = {}): fc.Arbitrary<Config> {
  const { ruleset: rules, pinned, ranges } = check(optionsSchema, options, "arbitraryConfig");
  const knobRanges = Object.entries(ranges).map(([name, range]) => ({ path: name.split("."), ...range }));
  const atEnd = (end: keyof NumberRange): Setting[] => knobRanges.map((range) => [range.path, range[end]]);
  // Parsing both ends of the ranges rejects an invalid range or a misspelt path before anything is generated.
  rules.parseConfig(withSettings(pinned, atEnd("max")));
  const lowest = withSettings(pinned, atEnd("min"));
  rules.parseConfig(lowest);

  const ranged = knobRanges.map(({ path, min, max }) => {
    const takesFractions = configOrNone(rules, withKnob(lowest, path, min + Math.min(0.5, (max - min) / 2)));
    return settingOf({ path, values: numbersIn({ min, max }, !takesFractions) });
  });
  return fc
    .tuple(librarySettings(rules, lowest), customSettings(rules, lowest), fc.tuple(...ranged))
    .map((settings) => configOrNone(rules, withSettings(pinned, settings.flat())))
    .filter((config) => config !== undefined);
}

/** Settings for the library's knobs that `fixed` does not set. Every section is equally likely, whatever its size. */
function librarySettings(rules: RulesetOrStock, fixed: unknown): fc.Arbitrary<Setting[]> {
  const sections = knobsBySection(rules.parseConfig())
    .map((knobs) => knobs.filter(({ path }) => !setsKnob(fixed, path)).map(settingOf))
    .filter((settings) => settings.length > 0)
    .map((settings) => fc.oneof(...settings));
  return sections.length > 0
    ? arbitraryList(fc.oneof(...sections), { min: 0, max: MOST_VARIED_KNOBS })
    : fc.constant([]);
}

/** Settings for a ruleset's own knobs. They matter most to its author, so they are drawn apart from the library's. */
function customSettings(rules: RulesetOrStock, fixed: unknown): fc.Arbitrary<Setting[]> {
  const settings = customKnobsOf(rules)
    .filter(({ path }) => !setsKnob(fixed, path))
    .map(settingOf);
  const max = Math.min(MOST_VARIED_KNOBS, 2 * settings.length);
  return settings.length > 0 ? arbitraryList(fc.oneof(...settings), { min: 0, max }) : fc.constant([]);
}

function settingOf({ path, values }: Knob): fc.Arbitrary<Setting> {
  return values.map((value) => [path, value]);
}

function withSettings(knobs: unknown, settings: readonly Setting[]): unknown {
  return settings.reduce((result, [path, value]) => withKnob(result, path, value), knobs);
}
