import { tidy } from "../../../../kernel/json-schema.js";
import { inputError } from "../../../experiment/amounts.js";
import { validVariant, variantOf } from "../../../experiment/experiment.js";
import { changeScenario, keysOf, placeOf } from "../../../loading/changes.js";
import type { Prepared } from "../../../play/prepare.js";
import { valueAt } from "../../rank/settings.js";
import { defaultStep } from "../goal.js";
import type { Point } from "./gaussian-process.js";

/** The values that `tune` may give a knob. */
export interface KnobRange {
  readonly min: number;
  readonly max: number;
  /** The finest difference that matters: by default about 1% of the range, and at least 1 for whole numbers. */
  readonly step?: number;
}

/** A knob of a joint tuning, with its defaults. */
export interface TunedKnob extends Required<KnobRange> {
  readonly path: string;
  /** The scenario's own value, or `null` if it gives no number there. */
  readonly own: number | null;
}

/** Fills in each knob's defaults, and refuses a range with an end or a step that is invalid in the scenario. */
export function knobsOf(base: Prepared, ranges: Readonly<Record<string, KnobRange>>): TunedKnob[] {
  const entries = Object.entries(ranges);
  const fields = entries.map(([path]) => placeOf(keysOf(path), 0).join());
  return entries.map(([path, { min, max, step }], index) => {
    const first = fields.indexOf(fields[index]);
    if (first < index) {
      const message = `this is the same knob as ${entries[first][0]}. Give each once.`;
      throw inputError("tune: goal", ["knobs", path], message);
    }
    // A value may be valid only with the other knobs moved too, such as a `min` above the scenario's current `max`.
    const besideOthers = (end: "min" | "max", value: number): Record<string, number> => {
      const all = Object.fromEntries(entries.map(([other, range]) => [other, other === path ? value : range[end]]));
      return validVariant(base, all) ? all : { [path]: value };
    };
    variantOf(base, besideOthers("min", min));
    variantOf(base, besideOthers("max", max));
    if (step !== undefined && min + step < max) variantOf(base, besideOthers("max", tidy(min + step)));
    const own = valueAt(base, path);
    const at = (value: number): unknown => changeScenario(base.scenario, besideOthers("max", value));
    return { path, min, max, step: step ?? defaultStep(min, max, at), own: typeof own === "number" ? own : null };
  });
}

/**
 * The point at which the knobs stay unless a target needs them elsewhere: the scenario's own values, as far as the
 * ranges allow.
 */
export function initialPoint(knobs: readonly TunedKnob[]): Point {
  return knobs.map((knob) => shareOf(knob, initialValue(knob)));
}

/** The nearest point at which every knob has a value that it may take. */
export function rounded(knobs: readonly TunedKnob[], point: Point): Point {
  return knobs.map((knob, axis) => shareOf(knob, valueNear(knob, point[axis])));
}

export function valuesAt(knobs: readonly TunedKnob[], point: Point): Record<string, number> {
  return Object.fromEntries(knobs.map((knob, axis) => [knob.path, valueNear(knob, point[axis])]));
}

/** The tuned values that differ from the scenario's own. */
export function movedValues({
  knobs,
  values,
}: {
  readonly knobs: readonly TunedKnob[];
  readonly values: Readonly<Record<string, number>>;
}): Record<string, number> {
  return Object.fromEntries(
    knobs.filter(({ path, own }) => values[path] !== own).map(({ path }) => [path, values[path]]),
  );
}

/** Rounds to a step, or to the knob's own value if that is nearer, even if it lies between two steps. */
function valueNear(knob: TunedKnob, share: number): number {
  const wanted = knob.min + share * (knob.max - knob.min);
  const [initial, step] = [initialValue(knob), stepNear(knob, wanted)];
  return Math.abs(initial - wanted) <= Math.abs(step - wanted) ? initial : step;
}

function initialValue(knob: TunedKnob): number {
  const { own, min, max } = knob;
  return own === null ? stepNear(knob, (min + max) / 2) : Math.min(max, Math.max(min, own));
}

/** `max` always counts as a step, even if the range is not a whole number of steps. */
function stepNear({ min, max, step }: TunedKnob, value: number): number {
  const nearest = Math.max(min, tidy(min + step * Math.round((value - min) / step)));
  return nearest > max || max - value < Math.abs(nearest - value) ? max : nearest;
}

function shareOf({ min, max }: TunedKnob, value: number): number {
  return (value - min) / (max - min);
}
