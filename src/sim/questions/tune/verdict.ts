import { printable } from "../../../kernel/text.js";
import { isUnbounded, rateInterval } from "../../stats/intervals.js";
import { formatCount, formatEstimate, formatValue } from "../../words/format.js";
import type { Evidence } from "./bisection.js";
import { agrees, crossingOf, type FullGoal, meets, sideOf, type Trial } from "./goal.js";

interface Verdict {
  readonly found: boolean;
  readonly value: number | null;
  readonly message: string;
}

/** Decides whether a value was found, and words a message that claims no more than the trials show. */
export function verdictOn(goal: FullGoal, { trials, confirmation }: Evidence): Verdict {
  const none = (message: string): Verdict => ({ found: false, value: null, message: printable(message) });
  if (confirmation === null) return none("The search was interrupted before it had an answer.");

  const { knob, min, max, metric } = goal;
  const { value } = confirmation;
  const best = trials.find((trial) => trial.value === value) as Trial;
  const target = formatValue(metric, best.metrics[metric], goal.target);
  const fresh = `${figureOf(metric, confirmation)} on fresh seeds`;
  const noValue = `No value of ${knob} from ${min} to ${max}`;
  const unconfirmed = `${noValue} was confirmed to bring ${metric} to ${target}`;
  const nearest = `The nearest is ${value}, which gives ${fresh}.`;

  const side = sideOf(goal, best);
  const isOutOfReach = side !== 0 && [...trials, confirmation].every((trial) => sideOf(goal, trial) === side);
  const outOfReach = `${noValue} brings ${metric} to ${target}, as far as ${trials.length} trials show`;
  if (trials.every(({ metrics }) => metrics[metric].mean === best.metrics[metric].mean)) {
    const inert = `the knob made no difference in these runs. Every value tried gives ${figureOf(metric, best)}.`;
    return none(`${isOutOfReach ? outOfReach : unconfirmed}: ${inert}`);
  }
  if (isOutOfReach) return none(`${outOfReach}: all are ${side > 0 ? "above" : "below"} it. ${nearest}`);

  if (!couldDisagree(goal, confirmation)) {
    const fix = goal.tolerance ? "Raise runs, or lower the tolerance." : "Raise runs.";
    return none(`${unconfirmed}: so few runs would agree with it whatever they gave. ${nearest} ${fix}`);
  }

  const crossing = crossingOf(goal, trials);
  const between = crossing.length === 0 ? undefined : `between ${crossing[0].value} and ${crossing.at(-1)?.value}`;
  if (agrees(goal, confirmation) && (meets(goal, best) || (crossing.includes(best) && agrees(goal, best)))) {
    const reach = sideOf(goal, confirmation) === 0 ? "to about" : "near";
    const precision =
      between === undefined
        ? "No two trials were surely on opposite sides of the target, so other values may do as well."
        : `The metric passes the target somewhere ${between}.`;
    const message = `${knob} = ${value} brings ${metric} ${reach} ${target}: it gives ${fresh}. ${precision}`;
    return { found: true, value, message: printable(message) };
  }
  if (between !== undefined) return none(`${unconfirmed}. The metric passes the target ${between}. ${nearest}`);

  const fix = "Raise runs, widen the range, or give a tolerance.";
  return none(`${unconfirmed}: the runs do not show whether it is reached. ${nearest} ${fix}`);
}

/**
 * Whether any result of the trial could have contradicted the target. With very few runs, every interval of a rate
 * reaches it.
 */
function couldDisagree({ metric, target, tolerance = 0 }: FullGoal, { metrics, runs }: Trial): boolean {
  if (!metrics[metric].isRate) return true;
  return rateInterval(0, runs).high + tolerance < target || target < rateInterval(1, runs).low - tolerance;
}

function figureOf(metric: string, { metrics, runs }: Trial): string {
  const summary = metrics[metric];
  if (!isUnbounded(summary)) return formatEstimate(metric, summary);
  return `${formatValue(metric, summary, summary.mean)} in ${runs === 1 ? "one run" : `all ${formatCount(runs)} runs`}`;
}
