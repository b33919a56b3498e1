import * as fc from "fast-check";
import * as z from "zod";
import type { Config, ConfigInput, NumberRange, Ruleset } from "../index.js";
import { check } from "../kernel/validate.js";
import { customKnobsOf } from "./custom-knobs.js";
import { type Knob, knobsBySection, numbersIn, touches, withKnob } from "./knobs.js";
import { arbitraryList, rangeSchema } from "./options.js";
import { configOrNone, type Rules, rulesSchema, type StateOf } from "./rules.js";

/** The options of `arbitraryConfig`. */
export interface ArbitraryConfigOptions<Of extends Ruleset | undefined = undefined> {
  /** Its `config` takes the place of the defaults, and its own knobs vary too, as `custom.NAME`. */
  readonly ruleset?: Of;
  /** Knobs that keep these values. With a whole `Config` here, only the knobs in `ranges` vary. */
  readonly pinned?: ConfigInput;
  /** Knobs that always lie in a range, by their dotted path. A range wins over `pinned`. */
  readonly ranges?: Readonly<Record<string, NumberRange>>;
}

const optionsSchema = z.strictObject({
  ruleset: rulesSchema,
  pinned: z.looseObject({}).default({}),
  ranges: z.record(z.string(), rangeSchema(z.number())).default({}),
});

const MOST_FREE_CHANGES = 24;

type Setting = readonly [path: readonly string[], value: unknown];

/** Valid configs of a ruleset. Its own knobs lie anywhere that their schema allows. */
export function arbitraryConfig<Of extends Ruleset>(
  options: ArbitraryConfigOptions<Of> & { readonly ruleset: Of },
): fc.Arbitrary<StateOf<Of>["config"]>;
/**
 * Valid configs, in which a handful of knobs lie anywhere from their least value to twice their default. They shrink
 * towards the defaults.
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
  // Both ends must be valid, which also catches a misspelt path.
  rules.parseConfig(laidOver(pinned, atEnd("max")));
  const lowest = laidOver(pinned, atEnd("min"));
  rules.parseConfig(lowest);

  const ranged = knobRanges.map(({ path, min, max }) => {
    const takesFractions = configOrNone(rules, withKnob(lowest, path, min + Math.min(0.5, (max - min) / 2)));
    return settingOf({ path, values: numbersIn({ min, max }, !takesFractions) });
  });
  return fc
    .tuple(freeSettings(rules, lowest), customSettings(rules, lowest), fc.tuple(...ranged))
    .map((settings) => configOrNone(rules, laidOver(pinned, settings.flat())))
    .filter((config) => config !== undefined);
}

/** Settings of knobs that `fixed` leaves alone. Each section is as likely as any other, however many knobs it has. */
function freeSettings(rules: Rules, fixed: unknown): fc.Arbitrary<Setting[]> {
  const sections = knobsBySection(rules.parseConfig())
    .map((knobs) => knobs.filter(({ path }) => !touches(fixed, path)).map(settingOf))
    .filter((settings) => settings.length > 0)
    .map((settings) => fc.oneof(...settings));
  return sections.length > 0
    ? arbitraryList(fc.oneof(...sections), { min: 0, max: MOST_FREE_CHANGES })
    : fc.constant([]);
}

/** The same for a ruleset's own knobs. They are what its author came to test, so they do not share the others' odds. */
function customSettings(rules: Rules, fixed: unknown): fc.Arbitrary<Setting[]> {
  const settings = customKnobsOf(rules)
    .filter(({ path }) => !touches(fixed, path))
    .map(settingOf);
  const max = Math.min(MOST_FREE_CHANGES, 2 * settings.length);
  return settings.length > 0 ? arbitraryList(fc.oneof(...settings), { min: 0, max }) : fc.constant([]);
}

function settingOf({ path, values }: Knob): fc.Arbitrary<Setting> {
  return values.map((value) => [path, value]);
}

function laidOver(knobs: unknown, settings: readonly Setting[]): unknown {
  return settings.reduce((result, [path, value]) => withKnob(result, path, value), knobs);
}
