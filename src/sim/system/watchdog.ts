import { createContext, Script } from "node:vm";

const call = new Script("work()");
const context = createContext({ work: undefined });

/** How long steps run under one timer. Each timer starts a thread, so a timer for every step would be too slow. */
const SLICE_MS = 100;

/**
 * Calls `takeStep` until it returns false, and then returns true. Returns false if one call took longer than
 * `timeoutMs`. Only the timeout of `node:vm` can stop an endless loop and leave the thread alive to report it.
 * Meanwhile `process.exit` throws, so that a bot that calls it fails its run and the process lives on.
 */
export function stepWithin(timeoutMs: number, takeStep: () => boolean): boolean {
  const outer: unknown = context.work;
  const { exit } = process;
  process.exit = refuseExit;
  let going = true;
  context.work = (): void => {
    const sliceEnd = performance.now() + SLICE_MS;
    do going = takeStep();
    while (going && performance.now() < sliceEnd);
  };
  try {
    while (going) call.runInContext(context, { timeout: timeoutMs + SLICE_MS, displayErrors: false });
    return true;
  } catch (error) {
    if ((error as NodeJS.ErrnoException | undefined)?.code === "ERR_SCRIPT_EXECUTION_TIMEOUT") return false;
    throw error;
  } finally {
    context.work = outer;
    process.exit = exit;
  }
}

function refuseExit(code?: unknown): never {
  throw new Error(`it called process.exit(${code ?? ""}). Remove the call, or throw an error.`);
}

/** Calls a user's code once, under `stepWithin`. Returns `undefined` if the call timed out. */
export function callWithin<Result>(timeoutMs: number, work: () => Result): Result | undefined {
  let result: Result | undefined;
  const takeStep = (): boolean => {
    result = work();
    return false;
  };
  stepWithin(timeoutMs, takeStep);
  return result;
}
