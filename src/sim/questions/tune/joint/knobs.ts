import { tidy } from "../../../../kernel/json-schema.js";
import { faultsError } from "../../../../kernel/validate.js";
import { validVariant, variantOf } from "../../../experiment/experiment.js";
import { changeScenario, keysOf, placeOf } from "../../../loading/changes.js";
import type { Prepared } from "../../../play/prepare.js";
import { valueAt } from "../../rank/settings.js";
import { defaultStep } from "../goal.js";
import type { Place } from "./gaussian-process.js";

/** The values that `tune` may give a knob. */
export interface KnobRange {
  readonly min: number;
  readonly max: number;
  /** The finest difference that matters. By default about a hundredth of the range, and at least 1 for whole numbers. */
  readonly step?: number;
}

/** A knob of a joint tuning, with its defaults. */
export interface TunedKnob extends Required<KnobRange> {
  readonly path: string;
  /** The scenario's own value, or `null` if it gives no number there. */
  readonly own: number | null;
}

/** Refuses a range with an end or a step that the scenario does not take. */
export function knobsOf(base: Prepared, ranges: Readonly<Record<string, KnobRange>>): TunedKnob[] {
  const entries = Object.entries(ranges);
  const fields = entries.map(([path]) => placeOf(keysOf(path), 0).join());
  return entries.map(([path, { min, max, step }], index) => {
    const first = fields.indexOf(fields[index]);
    if (first < index) {
      const message = `this is the same knob as ${entries[first][0]}. Give each once.`;
      throw faultsError("invalidInput", "tune: goal", [{ path: ["knobs", path], message }]);
    }
    // The least of a duration may pass the scenario's greatest, if that is turned too.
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

/** Where the knobs stay unless a target needs them elsewhere. */
export function homeOf(knobs: readonly TunedKnob[]): Place {
  return knobs.map((knob) => shareOf(knob, homeValue(knob)));
}

/** The nearest place that has only values which the knobs may have. */
export function rounded(knobs: readonly TunedKnob[], place: Place): Place {
  return knobs.map((knob, axis) => shareOf(knob, valueNear(knob, place[axis])));
}

export function valuesAt(knobs: readonly TunedKnob[], place: Place): Record<string, number> {
  return Object.fromEntries(knobs.map((knob, axis) => [knob.path, valueNear(knob, place[axis])]));
}

/** Those that are not the scenario's own. */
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

/** A knob may keep its own value, though that lies between two steps. */
function valueNear(knob: TunedKnob, share: number): number {
  const wanted = knob.min + share * (knob.max - knob.min);
  const [home, step] = [homeValue(knob), stepNear(knob, wanted)];
  return Math.abs(home - wanted) <= Math.abs(step - wanted) ? home : step;
}

function homeValue(knob: TunedKnob): number {
  const { own, min, max } = knob;
  return own === null ? stepNear(knob, (min + max) / 2) : Math.min(max, Math.max(min, own));
}

/** The last step may be a short one. */
function stepNear({ min, max, step }: TunedKnob, value: number): number {
  const nearest = Math.max(min, tidy(min + step * Math.round((value - min) / step)));
  return nearest > max || max - value < Math.abs(nearest - value) ? max : nearest;
}

function shareOf({ min, max }: TunedKnob, value: number): number {
  return (value - min) / (max - min);
}
