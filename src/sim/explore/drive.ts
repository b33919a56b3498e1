import { setImmediate } from "node:timers/promises";
import { type Replay, WardlightError } from "../../index.js";
import { openStream, rollFraction } from "../../kernel/random.js";
import { discardWorkingCopies } from "../play/opening.js";
import { failureOf, hangOf } from "../play/play.js";
import { stepWithin, withoutExit } from "../system/watchdog.js";
import type { ExplorationFinding, Explorer, PlayedMoves, Task, Work } from "./explorer.js";
import { type Line, movesOf, wordsOf } from "./line.js";

/** How an exploration is watched over. None of it bears on what is found. */
export interface Oversight {
  readonly timeoutMs: number;
  readonly signal?: AbortSignal;
  readonly onSteps?: (steps: number) => void;
}

export interface Explored {
  readonly explorer: Explorer;
  readonly isInterrupted: boolean;
  /** What ended it early, other than the signal. */
  readonly failure?: { readonly error: unknown };
}

/** It plays in the calling thread, and lets the event loop run after so long. */
const SLICE_MS = 80;

/**
 * Explores until the work is done, the budget is spent or the signal comes. The timeout's clock runs on while the
 * process is suspended, so a hang counts only if a second try, which makes the same moves, hangs at the same one.
 */
export async function drive(
  task: Task,
  oversight: Oversight,
  workOf: (explorer: Explorer) => Work,
  hungAtStep?: number,
): Promise<Explored> {
  const { timeoutMs, signal, onSteps } = oversight;
  const explorer = explorerOf(task);
  const work = workOf(explorer);
  try {
    for (let isDone = false; !isDone; await setImmediate()) {
      if (signal?.aborted) return { explorer, isInterrupted: true };
      const sliceEnd = performance.now() + SLICE_MS;
      const takeStep = (): boolean => {
        isDone = work.next().done === true || explorer.steps >= task.budget;
        return !isDone && performance.now() < sliceEnd;
      };
      if (!withoutExit(() => stepWithin(timeoutMs, takeStep))) {
        discardWorkingCopies(task.prepared.scenario);
        if (hungAtStep !== explorer.steps) return await drive(task, oversight, workOf, explorer.steps);
        throw hangAt(explorer, timeoutMs);
      }
      onSteps?.(explorer.steps);
    }
    return { explorer, isInterrupted: false };
  } catch (error) {
    const { underWay } = explorer;
    const isNamed = underWay === undefined || (error instanceof WardlightError && error.code === "runFailed");
    return { explorer, isInterrupted: true, failure: { error: isNamed ? error : failureOf(underWay.run, error) } };
  }
}

function explorerOf(task: Task): Explorer {
  const roller = { random: openStream(task.seed, "explore", 0) };
  return {
    ...task,
    random: () => rollFraction(roller),
    steps: 0,
    clocks: new Set(),
    coverage: new Map(),
    flaws: [],
    unfinished: new Map(),
    wins: [],
  };
}

function hangAt({ prepared, seed, underWay }: Explorer, timeoutMs: number): Error {
  const error = hangOf(prepared, underWay?.run.seed ?? seed, underWay?.run, timeoutMs);
  if (underWay?.last) error.message += ` The moves were: ${wordsOf(underWay, movesOf(underWay)).join("; ")}.`;
  return error;
}

export function findingsOf({ flaws }: Explorer): ExplorationFinding[] {
  return flaws
    .map(({ kind, subject, message, certainty, line, shown }) => ({
      kind,
      subject,
      message,
      certainty,
      ...playedMovesOf(line, shown),
    }))
    .sort((a, b) => Number(b.certainty === "confirmed") - Number(a.certainty === "confirmed"));
}

export function playedMovesOf(line: Line, { run: { prepared, opening, actions } }: Line = line): PlayedMoves {
  return { moves: wordsOf(line, movesOf(line)), replay: prepared.rules.recordReplay(opening.setup, actions) as Replay };
}
