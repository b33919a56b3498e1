import { show } from "../../kernel/text.js";
import type { ActionCounts } from "../../moves/player-actions.js";
import type { Rules } from "../scenario/rules.js";
import type { Run } from "./run.js";

/** How often each type of action that a player may send was accepted, and how often it was refused with each code. */
export type Coverage = Readonly<Record<string, ActionCounts>>;

/** The code of a refusal by a player's `forbid`. */
export const FORBIDDEN = "forbidden";
/** A ruleset may make up any number of codes. Past this many for one type, the rest are counted as `"other"`. */
const MOST_CODES = 32;

/** A `Coverage` that is still being added to. */
export type CoverageTally = Map<string, RunningCounts>;

interface RunningCounts {
  accepted: number;
  /** By the code of the refusal. */
  readonly refused: Map<string, number>;
}

/** The coverage of one run. It lists only the types that were sent. */
export function coverageOfRun({ actions, refusals }: Pick<Run, "actions" | "refusals">): Coverage {
  const tally: CoverageTally = new Map();
  // `paced` tells a player's own actions from those of the runner.
  for (const action of actions) if ("paced" in action) countsOf(tally, action.type).accepted++;
  for (const { action, code } of refusals) addRefusals(tally, action.type, code, 1);
  return coverageOf(tally, [...tally.keys()]);
}

export function addCoverage(tally: CoverageTally, coverage: Coverage): void {
  for (const [type, { accepted, refused }] of Object.entries(coverage)) {
    countsOf(tally, type).accepted += accepted;
    for (const [code, count] of Object.entries(refused)) addRefusals(tally, type, code, count);
  }
}

export function coverageOf(tally: CoverageTally, types: Rules["actionTypes"]): Coverage {
  return Object.fromEntries(
    types.map((type) => {
      const { accepted, refused } = countsOf(tally, type);
      return [type, { accepted, refused: Object.fromEntries(refused) }];
    }),
  );
}

/** A warning for each type that the rules refused every time. */
export function neverAccepted(coverage: Coverage): string[] {
  return Object.entries(coverage).flatMap(([type, { accepted, refused }]) => {
    const [commonest] = Object.entries(refused)
      .filter(([code]) => code !== FORBIDDEN)
      .sort(([, a], [, b]) => b - a);
    if (accepted > 0 || commonest === undefined) return [];
    const fix = 'See why with "wardlight run --verbose", or in the "refusals" that the bot is told.';
    return `${show(type)} was sent and never accepted: it was refused with ${show(commonest[0])}. ${fix}`;
  });
}

function countsOf(tally: CoverageTally, type: string): RunningCounts {
  const counts = tally.get(type) ?? { accepted: 0, refused: new Map() };
  tally.set(type, counts);
  return counts;
}

function addRefusals(tally: CoverageTally, type: string, code: string, count: number): void {
  const { refused } = countsOf(tally, type);
  const key = refused.has(code) || refused.size < MOST_CODES ? code : "other";
  refused.set(key, (refused.get(key) ?? 0) + count);
}
