import { isRecord } from "../../../kernel/json.js";
import { boundsOf, tidy, unitOf } from "../../../kernel/json-schema.js";
import { type Variant, validVariant, variantOf } from "../../experiment/experiment.js";
import { keysOf } from "../../loading/changes.js";
import type { Prepared } from "../../play/prepare.js";
import type { KnobValue } from "../grid.js";
import { type Setting, valueAt } from "./settings.js";

/** A knob that `rank` did not try. */
export interface SkippedKnob {
  readonly path: string;
  readonly reason: string;
}

/** One value of a knob, with the variant that has it. For the scenario's own value, that is the unchanged scenario. */
export interface Level {
  readonly value: KnobValue;
  readonly variant: Variant;
}

/**
 * A knob with the values at which it is tried: in the terms of experimental design, a factor with its levels. An enum
 * has a `to` for each of its other values, and any other knob has one.
 */
export interface Factor {
  readonly path: string;
  /** The scenario's own value, which is `null` if the scenario gives none. */
  readonly own: Level;
  readonly from: Level;
  readonly to: readonly Level[];
}

/** A number is divided and multiplied by 1.5, so that its own value is the geometric mean of the two levels. */
const DOWN = 2 / 3;
const UP = 1.5;
/** A knob at 0 cannot be scaled. It is tried at its smallest step, or at this value if it has no steps. */
const FIRST_FRACTION = 0.1;
/** An invalid value is moved half-way back towards the scenario's own, up to this many times. */
const MOST_HALVINGS = 6;

export function factorBetween(base: Prepared, path: string, [from, to]: readonly [KnobValue, KnobValue]): Factor {
  const levelAt = (value: KnobValue): Level => ({ value, variant: variantOf(base, { [path]: value }) });
  const own = { value: valueAt(base, path), variant: variantOf(base) };
  return { path, own, from: levelAt(from), to: [levelAt(to)] };
}

/** Chooses a knob's default levels, or says why the knob is skipped. */
export function factorOf(base: Prepared, setting: Setting): Factor | SkippedKnob {
  const { path, value, forms } = setting;
  const skip = (reason: string): SkippedKnob => ({ path, reason });
  if (keysOf(path.replace(/^config\./, ""))[0] === "world")
    return skip("it sets the scale of the game, and not its balance");
  if (value === null) return skip("it is null");
  if (Array.isArray(value)) return skip("it is a list");
  const own = { value: value as KnobValue, variant: variantOf(base) };
  const levelAt = (other: KnobValue): Level | undefined => (other === value ? own : validLevel(base, path, other));
  const choices = typeof value === "boolean" ? [!value] : forms.flatMap((form) => form.enum ?? form.const ?? []);

  if (typeof value === "number" && choices.length === 0) {
    const [from, to] = numbersAround(setting, value).map((tries) => firstValid(tries, levelAt) ?? own);
    return from.value === to.value ? skip("no value near it is valid") : { path, own, from, to: [to] };
  }
  if (choices.length === 0) return skip("it is a text");
  const to = choices.flatMap((choice) => (choice === value ? [] : (levelAt(choice) ?? [])));
  return to.length === 0 ? skip("no other value is valid") : { path, own, from: own, to };
}

/** Lists the values to try for `from` and for `to`: the preferred value first, and then the fallbacks. */
function numbersAround({ path, forms, holder }: Setting, value: number): [from: number[], to: number[]] {
  const form = forms.find(({ type }) => type === "number" || type === "integer");
  const unit = form ? unitOf(form) : Number.isInteger(value) ? 1 : undefined;
  const partner = (key: string, other: string): number | undefined =>
    path.endsWith(`.${key}`) && isRecord(holder) && typeof holder[other] === "number" ? holder[other] : undefined;
  const { min = Number.NEGATIVE_INFINITY, max = Number.POSITIVE_INFINITY } = boundsOf(form ?? {});
  const [least, most] = [Math.max(min, partner("max", "min") ?? min), Math.min(max, partner("min", "max") ?? max)];

  const triesTowards = (wanted: number): number[] => {
    const distance = Math.min(most, Math.max(least, wanted)) - value;
    return Array.from({ length: 1 + MOST_HALVINGS }, (_, halvings) => {
      const step = distance / 2 ** halvings;
      if (unit === undefined) return tidy(value + step);
      return tidy(value + Math.sign(step) * unit * Math.max(1, Math.round(Math.abs(step) / unit)));
    });
  };
  return value === 0
    ? [[0], triesTowards(unit ?? FIRST_FRACTION)]
    : [triesTowards(DOWN * value), triesTowards(UP * value)];
}

function firstValid(values: readonly number[], levelAt: (value: number) => Level | undefined): Level | undefined {
  for (const value of new Set(values)) {
    const level = levelAt(value);
    if (level) return level;
  }
  return undefined;
}

function validLevel(base: Prepared, path: string, value: KnobValue): Level | undefined {
  const variant = validVariant(base, { [path]: value });
  return variant && { value, variant };
}
