import { WardlightError } from "../index.js";
import { playActions } from "./play.js";
import type { Counterexample, CounterexampleFinder, RuleChecker } from "./rule-checker.js";
import type { Rules } from "./rules.js";

/** Making a game takes about as long as so many steps. It also keeps cases without any step from being free. */
const STEPS_PER_GAME = 5;

/** It counts from the first time that it is asked. A count, unlike a time, gives the same case on every machine. */
export function shrinkBudget(checker: RuleChecker, steps: number): { ranOut: boolean; mayGoOn(): boolean } {
  let end: number | undefined;
  const budget = {
    ranOut: false,
    mayGoOn(): boolean {
      const spent = checker.steps + STEPS_PER_GAME * checker.runs;
      end ??= spent + steps;
      budget.ranOut = spent >= end;
      return !budget.ranOut;
    },
  };
  return budget;
}

/**
 * Drops the actions that the counterexample does not need: long stretches first, and single ones until none can go.
 * fast-check cannot finish this job on intents: without one of them, those after it may be aimed elsewhere.
 */
export function trimmed(
  found: Counterexample,
  rules: Rules,
  findCounterexample: CounterexampleFinder,
  mayGoOn: () => boolean,
): Counterexample {
  const { game } = found;
  let least = found;
  for (let stretch = found.actions.length >> 1; stretch > 0; ) {
    const before = least;
    for (let end = least.actions.length - 1; end > 0; end = Math.min(end - stretch, least.actions.length - 1)) {
      if (!mayGoOn()) return least;
      const fewer = least.actions.filter((_, index) => index < end - stretch || index >= end);
      try {
        least = findCounterexample(game, playActions(game, fewer, rules)) ?? least;
      } catch (error) {
        // An action was needed: it may have added the kind that a later one spawns.
        if (!(error instanceof WardlightError)) throw error;
      }
    }
    if (stretch > 1 || least === before) stretch >>= 1;
  }
  return least;
}
