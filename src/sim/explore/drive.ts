import { setImmediate } from "node:timers/promises";
import { type Replay, WardlightError } from "../../index.js";
import { openStream, rollFraction } from "../../kernel/random.js";
import { discardWorkingCopies } from "../play/opening.js";
import { failureOf, hangOf } from "../play/play.js";
import { stepWithin } from "../system/watchdog.js";
import type { ExplorationFinding, Explorer, PlayedMoves, Task, Work } from "./explorer.js";
import { describeMoves, type Line, movesOf } from "./line.js";

/** Options for stopping and observing an exploration. They do not affect what it finds. */
interface DriveOptions {
  readonly timeoutMs: number;
  readonly signal?: AbortSignal;
  readonly onSteps?: (steps: number) => void;
}

interface DriveResult {
  readonly explorer: Explorer;
  readonly isInterrupted: boolean;
  /** The error that ended the exploration early, if there was one. */
  readonly failure?: { readonly error: unknown };
}

/** An exploration runs in the calling thread, and lets the event loop run at this interval. */
const SLICE_MS = 80;

/**
 * Runs the work until it is done, the budget is spent or the signal aborts.
 *
 * The timeout also runs while the process is suspended, so one timeout does not prove a hang. The work then starts over
 * with the same moves, and fails only if it times out again at the same step, `hungAtStep`.
 */
export async function drive(
  task: Task,
  options: DriveOptions,
  workOf: (explorer: Explorer) => Work,
  hungAtStep?: number,
): Promise<DriveResult> {
  const { timeoutMs, signal, onSteps } = options;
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
      if (!stepWithin(timeoutMs, takeStep)) {
        discardWorkingCopies(task.prepared.scenario);
        if (hungAtStep !== explorer.steps) return await drive(task, options, workOf, explorer.steps);
        throw hangError(explorer, timeoutMs);
      }
      onSteps?.(explorer.steps);
    }
    return { explorer, isInterrupted: false };
  } catch (error) {
    const { currentLine } = explorer;
    const hasContext = currentLine === undefined || (error instanceof WardlightError && error.code === "runFailed");
    return {
      explorer,
      isInterrupted: true,
      failure: { error: hasContext ? error : failureOf(currentLine.run, error) },
    };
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

function hangError({ prepared, seed, currentLine }: Explorer, timeoutMs: number): Error {
  const error = hangOf(prepared, currentLine?.run.seed ?? seed, currentLine?.run, timeoutMs);
  if (currentLine?.last)
    error.message += ` The moves were: ${describeMoves(currentLine, movesOf(currentLine)).join("; ")}.`;
  return error;
}

/** The flaws with their replays, the confirmed ones first. */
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

/** Describes the moves of `line`, and records the replay of `shown`. */
export function playedMovesOf(line: Line, shown: Line = line): PlayedMoves {
  const { prepared, opening, actions } = shown.run;
  return {
    moves: describeMoves(line, movesOf(line)),
    replay: prepared.rules.recordReplay(opening.setup, actions) as Replay,
  };
}
