import { movedValues, type TunedKnob } from "./knobs.js";
import { describeTarget, type TunedTarget } from "./targets.js";

interface Told {
  readonly found: boolean;
  readonly interrupted: boolean;
  readonly values: Readonly<Record<string, number>>;
  readonly knobs: readonly TunedKnob[];
  readonly targets: readonly TunedTarget[];
  readonly conflicts: readonly (readonly number[])[];
}

const LIST = new Intl.ListFormat("en-GB");

/** What the runs allow to be said, and no more. */
export function messageOf({ found, interrupted, values, knobs, targets, conflicts }: Told): string {
  const moved = Object.entries(movedValues({ knobs, values })).map(([path, value]) => `${path} = ${value}`);
  const chosen = moved.length === 0 ? "the scenario's own values" : LIST.format(moved);
  if (found) return `Every target is met on fresh seeds, with ${chosen}.`;
  if (interrupted) return `The search was interrupted, and nothing is confirmed. The best so far is with ${chosen}.`;

  const named = (those: readonly TunedTarget[]): string =>
    LIST.format(those.map((each) => `"${describeTarget(each)}"`));
  const closest = `No values were confirmed to meet every target. The closest is with ${chosen}.`;
  if (conflicts.length > 0) {
    const reasons = conflicts.map(
      (group) =>
        `${named(group.map((index) => targets[index]))} ${group.length === 1 ? "is out of reach" : "pull apart"}`,
    );
    return `${closest} As far as the search shows, ${reasons.join("; ")}. Widen a range, add a knob, or change a target.`;
  }
  const missed = targets.filter(({ verdict }) => verdict === "missed");
  if (missed.length > 0)
    return `${closest} That misses ${named(missed)}. Raise runs, narrow the ranges, or add a knob with finer steps.`;
  const unclear = targets.filter(({ verdict }) => verdict === "unclear");
  return `${closest} The runs do not show whether that meets ${named(unclear)}. Raise runs, or the tolerance.`;
}
