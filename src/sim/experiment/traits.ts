import { own } from "../../kernel/json.js";
import type { Prepared } from "../play/prepare.js";
import { NO_LIMITS } from "../stats/mean.js";
import type { Traits } from "../stats/tally.js";

/** If every run had the same count of events, one that differs is taken to differ by no more than this. */
const LEAP_OF_A_COUNT = 5;

/** What the scenario itself says of a metric. Of a module's own metrics it says nothing. */
export function traitsOf(metric: string, prepared: Prepared): Traits {
  const builtIn = prepared.metrics.find(({ name }) => name === metric)?.builtIn;
  if (builtIn === undefined) return NO_LIMITS;
  const most = builtIn.most ?? own(ceilingsOf(prepared), metric) ?? Number.POSITIVE_INFINITY;
  return { isRate: builtIn.isRate ?? false, least: 0, most, leap: Number.isFinite(most) ? most : LEAP_OF_A_COUNT };
}

function ceilingsOf({ scenario, rules }: Prepared): Record<string, number> {
  const { end, entities, monsters, players } = scenario;
  // A ruleset may bring entities and items of its own.
  if (rules.name !== undefined) return { timeAliveMs: end.afterMs };
  return {
    timeAliveMs: end.afterMs,
    ...(entities.every(({ count }) => count === 0) && { huntsStarted: 0, huntsPrevented: 0 }),
    ...(monsters.every(({ count }) => count === 0) && { monsterTorchesLit: 0 }),
    ...(players.every(({ loadout = [] }) => loadout.length === 0) && { chargesSpent: 0 }),
  };
}
