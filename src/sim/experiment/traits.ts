import type { Prepared } from "../play/prepare.js";
import { NO_LIMITS } from "../stats/mean.js";
import type { Traits } from "../stats/tally.js";

/** If every run had the same count of events, a run that differs is assumed to differ by no more than this. */
const ASSUMED_COUNT_DEVIATION = 5;

/**
 * The limits of a metric, and whether it is a rate, as far as they are known before any run. For a module's metric,
 * neither is known.
 */
export function traitsOf(metric: string, prepared: Prepared): Traits {
  const builtIn = prepared.metrics.find(({ name }) => name === metric)?.builtIn;
  if (builtIn === undefined) return NO_LIMITS;
  const most = builtIn.most ?? Number.POSITIVE_INFINITY;
  return {
    isRate: builtIn.isRate ?? false,
    least: 0,
    most,
    assumedDeviation: Number.isFinite(most) ? most : ASSUMED_COUNT_DEVIATION,
  };
}
