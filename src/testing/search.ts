import * as fc from "fast-check";
import { WardlightError } from "../index.js";

export interface Search {
  readonly seed: number;
  readonly runs: number;
  /** Asked before each smaller case is tried. Without it, the search ends at the first failure. */
  mayShrink?(): boolean;
}

export interface Found<Failure> {
  /** The number of the first run that failed, from 1. */
  readonly run: number;
  readonly first: Failure;
  readonly smallest: Failure;
}

/**
 * What `fc.configureGlobal` holds for the user's own properties, and does not suit these. Without its default plugins, the
 * `assert` of version 5 is the `check` of version 4: it throws for no failure. Other plugins may answer in a promise.
 */
const OWN_SETTINGS = {
  examples: [],
  path: "",
  asyncReporter: undefined,
  plugins: [],
  noDefaultPlugins: true,
  noGlobalPlugins: true,
};

/** A search that shrinks must get back to the failure, and must end at the same case on any machine. */
const NO_TIME_LIMITS = { interruptAfterTimeLimit: undefined, skipAllAfterTimeLimit: undefined };

/**
 * Tries generated cases until one has a failure, and shrinks it, all before it returns. fast-check 5 gives its own account
 * of a run only in a promise, so the account is kept here, for both versions.
 */
export function findFailure<Case, Failure>(
  cases: fc.Arbitrary<Case>,
  failureOf: (each: Case) => Failure | undefined,
  { seed, runs, mayShrink }: Search,
): Found<Failure> | undefined {
  let tried = 0;
  let found: Found<Failure> | undefined;
  let thrown: { readonly error: unknown } | undefined;
  const property = fc.property(cases, (each) => {
    // With `true`, this ends the whole search, and does not merely skip the case.
    if (thrown || (found && !mayShrink?.())) throw new fc.PreconditionFailure(true);
    tried++;
    try {
      const failure = failureOf(each);
      if (failure !== undefined) found = { run: tried, first: failure, ...found, smallest: failure };
      return failure === undefined;
    } catch (error) {
      // A shrunk case that cannot be played is no smaller failure.
      if (found !== undefined) return true;
      thrown = { error };
      return false;
    }
  });
  const runQuietly: typeof fc.check = Reflect.get(fc, "check") ?? fc.assert;
  const settings = { seed, numRuns: runs, endOnFailure: !mayShrink, ...(mayShrink && NO_TIME_LIMITS) };
  // Only version 4 has settings that skip runs or cut them short, and its account is no promise.
  const { failed, interrupted } = runQuietly(property, { ...OWN_SETTINGS, ...settings });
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
