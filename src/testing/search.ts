import * as fc from "fast-check";
import { WardlightError } from "../index.js";
import { unlessItThrows } from "../kernel/errors.js";
import type { Counterexample, CounterexampleFinder, RuleChecker } from "./rule-checker.js";
import { playActions, type RulesetOrStock } from "./ruleset.js";

interface SearchOptions {
  readonly seed: number;
  readonly runs: number;
  /** This is called before each smaller case is tried. Without it, the search ends at the first failure. */
  mayShrink?(): boolean;
}

interface SearchResult<Failure> {
  /** The number of the first run that failed, counting from 1. */
  readonly run: number;
  readonly first: Failure;
  readonly smallest: Failure;
}

/**
 * Overrides the settings from `fc.configureGlobal` that are meant for the user's own properties.
 *
 * Plugins are switched off for fast-check 5. Without its default plugins, its `assert` never throws for a failure, just
 * like `check` in version 4. Any other plugin could make the run asynchronous.
 */
const GLOBAL_OVERRIDES = {
  examples: [],
  path: "",
  asyncReporter: undefined,
  plugins: [],
  noDefaultPlugins: true,
  noGlobalPlugins: true,
};

/** Shrinking has no time limit: it must reach the failure again, and end at the same case on any machine. */
const NO_TIME_LIMITS = { interruptAfterTimeLimit: undefined, skipAllAfterTimeLimit: undefined };

/**
 * Tries generated cases until one fails, and shrinks that case, all synchronously. The results are recorded here
 * because fast-check 5 reports its own only through a promise.
 */
export function findFailure<Case, Failure>(
  cases: fc.Arbitrary<Case>,
  failureOf: (each: Case) => Failure | undefined,
  { seed, runs, mayShrink }: SearchOptions,
): SearchResult<Failure> | undefined {
  let tried = 0;
  let found: SearchResult<Failure> | undefined;
  let thrown: { readonly error: unknown } | undefined;
  const property = fc.property(cases, (each) => {
    // The argument `true` makes fast-check end the whole search, and not only skip this case.
    if (thrown || (found && !mayShrink?.())) throw new fc.PreconditionFailure(true);
    tried++;
    try {
      const failure = failureOf(each);
      if (failure !== undefined) found = { run: tried, first: failure, ...found, smallest: failure };
      return failure === undefined;
    } catch (error) {
      // A shrunk case that cannot be played does not count as a smaller failure.
      if (found !== undefined) return true;
      thrown = { error };
      return false;
    }
  });
  const runQuietly: typeof fc.check = Reflect.get(fc, "check") ?? fc.assert;
  const settings = { seed, numRuns: runs, endOnFailure: !mayShrink, ...(mayShrink && NO_TIME_LIMITS) };
  // Only version 4 has settings that skip runs or cut them short, and it returns these two fields synchronously.
  const { failed, interrupted } = runQuietly(property, { ...GLOBAL_OVERRIDES, ...settings });
  if (thrown !== undefined) throw thrown.error;
  if (found === undefined && failed) {
    const cause = interrupted ? "interruptAfterTimeLimit" : "skipAllAfterTimeLimit or skipEqualValues";
    const message = `checkRule: fast-check's global ${cause} let only ${tried} of ${runs} games be played.`;
    throw new WardlightError("limitExceeded", `${message} Loosen that setting, or lower runs.`);
  }
  if (tried === 0) {
    const message = `checkRule: fast-check ${fc.__version} played no game before it returned. Install version 4 or 5.`;
    throw new WardlightError("invalidInput", message);
  }
  return found;
}

/** Making a game costs about this many steps. Charging for it also bounds the cases that have no step at all. */
const STEPS_PER_GAME = 5;

/**
 * A budget of steps for shrinking, which starts at the first call of `mayContinue`. It counts steps and not time, so
 * that shrinking gives the same case on every machine.
 */
export function shrinkBudget(checker: RuleChecker, steps: number): { ranOut: boolean; mayContinue(): boolean } {
  let end: number | undefined;
  const budget = {
    ranOut: false,
    mayContinue(): boolean {
      const spent = checker.steps + STEPS_PER_GAME * checker.runs;
      end ??= spent + steps;
      budget.ranOut = spent >= end;
      return !budget.ranOut;
    },
  };
  return budget;
}

/**
 * Removes the actions that the counterexample does not need: long chunks first, and finally single actions. fast-check
 * cannot do all of this on intents, because removing one intent may change the actions that the later ones become.
 */
export function removeNeedlessActions(
  found: Counterexample,
  rules: RulesetOrStock,
  findCounterexample: CounterexampleFinder,
  mayContinue: () => boolean,
): Counterexample {
  const { game } = found;
  let smallest = found;
  for (let chunk = found.actions.length >> 1; chunk > 0; ) {
    const before = smallest;
    for (let end = smallest.actions.length - 1; end > 0; end = Math.min(end - chunk, smallest.actions.length - 1)) {
      if (!mayContinue()) return smallest;
      const fewer = smallest.actions.filter((_, index) => index < end - chunk || index >= end);
      // An error means that a removed action was needed, for example to add the kind that a later action spawns.
      smallest = unlessItThrows(() => findCounterexample(game, playActions(game, fewer, rules))) ?? smallest;
    }
    if (chunk > 1 || smallest === before) chunk >>= 1;
  }
  return smallest;
}
