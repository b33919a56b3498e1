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

/** One value of a knob, with the scenario that has it: the base itself, for the value in force. */
export interface End {
  readonly value: KnobValue;
  readonly variant: Variant;
}

/** How a knob is tried. An enum has a `to` for each of its other values, and any other knob has one. */
export interface Move {
  readonly path: string;
  /** The value in force, which is `null` if the scenario gives none. */
  readonly own: End;
  readonly from: End;
  readonly to: readonly End[];
}

const DOWN = 2 / 3;
const UP = 1.5;
const FIRST_FRACTION = 0.1;
/** A value that the scenario refuses is brought half-way back this many times. */
const MOST_RETREATS = 6;

export function moveBetween(base: Prepared, path: string, [from, to]: readonly [KnobValue, KnobValue]): Move {
  const endAt = (value: KnobValue): End => ({ value, variant: variantOf(base, { [path]: value }) });
  const own = { value: valueAt(base, path), variant: variantOf(base) };
  return { path, own, from: endAt(from), to: [endAt(to)] };
}

/** How a knob is tried by default, or why it is not. */
export function moveOf(base: Prepared, setting: Setting): Move | SkippedKnob {
  const { path, value, forms } = setting;
  const skip = (reason: string): SkippedKnob => ({ path, reason });
  if (keysOf(path.replace(/^config\./, ""))[0] === "world")
    return skip("it sets the scale of the game, and not its balance");
  if (value === null) return skip("it is null");
  if (Array.isArray(value)) return skip("it is a list");
  const inForce = { value: value as KnobValue, variant: variantOf(base) };
  const endAt = (other: KnobValue): End | undefined => (other === value ? inForce : validEnd(base, path, other));
  const choices = typeof value === "boolean" ? [!value] : forms.flatMap((form) => form.enum ?? form.const ?? []);

  if (typeof value === "number" && choices.length === 0) {
    const [from, to] = numbersAround(setting, value).map((tries) => firstValid(tries, endAt) ?? inForce);
    return from.value === to.value ? skip("no value near it is valid") : { path, own: inForce, from, to: [to] };
  }
  if (choices.length === 0) return skip("it is a text");
  const to = choices.flatMap((choice) => (choice === value ? [] : (endAt(choice) ?? [])));
  return to.length === 0 ? skip("no other value is valid") : { path, own: inForce, from: inForce, to };
}

/** For `from` and for `to`: the value wanted, and then those to fall back on. */
function numbersAround({ path, forms, holder }: Setting, value: number): [from: number[], to: number[]] {
  const form = forms.find(({ type }) => type === "number" || type === "integer");
  const unit = form ? unitOf(form) : Number.isInteger(value) ? 1 : undefined;
  const partner = (key: string, other: string): number | undefined =>
    path.endsWith(`.${key}`) && isRecord(holder) && typeof holder[other] === "number" ? holder[other] : undefined;
  const { min = Number.NEGATIVE_INFINITY, max = Number.POSITIVE_INFINITY } = boundsOf(form ?? {});
  const [least, most] = [Math.max(min, partner("max", "min") ?? min), Math.min(max, partner("min", "max") ?? max)];

  const triesTowards = (wanted: number): number[] => {
    const distance = Math.min(most, Math.max(least, wanted)) - value;
    return Array.from({ length: 1 + MOST_RETREATS }, (_, retreats) => {
      const step = distance / 2 ** retreats;
      if (unit === undefined) return tidy(value + step);
      return tidy(value + Math.sign(step) * unit * Math.max(1, Math.round(Math.abs(step) / unit)));
    });
  };
  return value === 0
    ? [[0], triesTowards(unit ?? FIRST_FRACTION)]
    : [triesTowards(DOWN * value), triesTowards(UP * value)];
}

function firstValid(values: readonly number[], endAt: (value: number) => End | undefined): End | undefined {
  for (const value of new Set(values)) {
    const end = endAt(value);
    if (end) return end;
  }
  return undefined;
}

function validEnd(base: Prepared, path: string, value: KnobValue): End | undefined {
  const variant = validVariant(base, { [path]: value });
  return variant && { value, variant };
}
