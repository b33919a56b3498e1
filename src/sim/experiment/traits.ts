import type { Prepared } from "../play/prepare.js";
import { NO_LIMITS } from "../stats/mean.js";
import type { Traits } from "../stats/tally.js";

/** If every run had the same count of events, one that differs is taken to differ by no more than this. */
const LEAP_OF_A_COUNT = 5;

/** What the scenario itself says of a metric. Of a module's own metrics it says nothing. */
export function traitsOf(metric: string, prepared: Prepared): Traits {
  const builtIn = prepared.metrics.find(({ name }) => name === metric)?.builtIn;
  if (builtIn === undefined) return NO_LIMITS;
  const most = builtIn.most ?? Number.POSITIVE_INFINITY;
  return { isRate: builtIn.isRate ?? false, least: 0, most, leap: Number.isFinite(most) ? most : LEAP_OF_A_COUNT };
}
