import type { Moments } from "../../../stats/moments.js";
import { type Place, regress } from "./gaussian-process.js";
import type { Sample } from "./samples.js";
import type { Aim } from "./targets.js";

/** What all samples together say of one target, at any values of the knobs. */
export interface Model {
  readonly relevance: readonly number[];
  /** How far above the target the metric probably is, and the standard error of that, both in tolerances. */
  missAt(place: Place): { readonly miss: number; readonly doubt: number };
}

/** One on which a metric follows the knobs more evenly than on its own, and on which a tolerance is about 0.05. */
interface Scale {
  observe(moments: Moments): { readonly value: number; readonly variance: number };
  back(value: number): number;
}

/** On the arcsine scale a rate's noise is the same at any height. The fractions are Anscombe's. */
const RATE_SCALE: Scale = {
  observe: ({ sum, count }) => ({
    value: Math.asin(Math.sqrt((sum + 3 / 8) / (count + 3 / 4))),
    variance: 1 / (4 * count + 2),
  }),
  back: (value) => Math.sin(Math.min(Math.PI / 2, Math.max(0, value))) ** 2,
};

/** Linear near the target and logarithmic far from it, so that a few huge scores do not drown the rest. */
function scaleAround({ target, tolerance }: Aim): Scale {
  const unit = 20 * tolerance;
  return {
    observe({ sum, count, squares }) {
      const miss = (sum / count - target) / unit;
      // A few runs that agree do not show that all would, so one more is taken to lie far off.
      const variance = (squares / unit ** 2 + 1 / 4) / count ** 2;
      return { value: Math.asinh(miss), variance: variance / (1 + miss ** 2) };
    },
    back: (value) => target + unit * Math.sinh(value),
  };
}

export function modelsOf(aims: readonly Aim[], samples: readonly Sample[], earlier?: readonly Model[]): Model[] {
  return aims.map((aim, index) => {
    const scale = aim.isRate ? RATE_SCALE : scaleAround(aim);
    const observations = samples.map(({ place, tallies }) => ({ place, ...scale.observe(tallies[index].moments) }));
    const { relevance, predict } = regress(observations, earlier?.[index].relevance);
    return {
      relevance,
      missAt(place) {
        const { mean, deviation } = predict(place);
        const [low, high] = [scale.back(mean - deviation), scale.back(mean + deviation)];
        return { miss: ((low + high) / 2 - aim.target) / aim.tolerance, doubt: (high - low) / 2 / aim.tolerance };
      },
    };
  });
}
