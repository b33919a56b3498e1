import * as fc from "fast-check";
import { WardlightError } from "../index.js";

export interface Search {
  readonly seed: number;
  readonly runs: number;
  readonly shrink: boolean;
}

export interface Found<Failure> {
  /** The number of the first run that failed, from 1. */
  readonly run: number;
  readonly first: Failure;
  readonly smallest: Failure;
}

/**
 * Tries generated cases until one has a failure, and shrinks it, all before it returns. fast-check 5 gives its own account
 * of a run only in a promise, so the account is kept here, for both versions.
 */
export function findFailure<Case, Failure>(
  cases: fc.Arbitrary<Case>,
  failureOf: (each: Case) => Failure | undefined,
  { seed, runs, shrink }: Search,
): Found<Failure> | undefined {
  let tried = 0;
  let found: Found<Failure> | undefined;
  let thrown: { readonly error: unknown } | undefined;
  const property = fc.property(cases, (each) => {
    if (thrown !== undefined) return true;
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
  // Without its default plugins, the `assert` of version 5 is the `check` of version 4: it throws for no failure.
  const runQuietly: typeof fc.check = Reflect.get(fc, "check") ?? fc.assert;
  const plugins = { noDefaultPlugins: true, noGlobalPlugins: true };
  runQuietly(property, { seed, numRuns: runs, endOnFailure: !shrink, ...plugins });
  if (thrown !== undefined) throw thrown.error;
  if (tried === 0) {
    const message = `checkRule: fast-check ${fc.__version} played no game before it returned. Install version 4 or 5.`;
    throw new WardlightError("invalidInput", message);
  }
  return found;
}
