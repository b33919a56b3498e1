import { constants } from "node:os";
import type { QuestionError } from "../sim/index.js";

/** Ctrl-C, `kill` or a CI job's time limit, and a terminal that closes. */
const SIGNALS = ["SIGINT", "SIGTERM", "SIGHUP"] as const;

/** npx and `timeout` pass on a signal that the whole process group has already had. */
const ECHO_MS = 1000;

export type EndingSignal = (typeof SIGNALS)[number];

/** Resolves with the first signal that asks the process to end. One that is more than its echo ends it at once. */
export function firstSignal(): Promise<EndingSignal> {
  return new Promise((resolve) => {
    const stopListening = (): void => {
      for (const signal of SIGNALS) process.off(signal, hear);
    };
    const hear = (signal: EndingSignal): void => {
      setTimeout(stopListening, ECHO_MS).unref();
      resolve(signal);
    };
    for (const signal of SIGNALS) process.on(signal, hear);
  });
}

/** What a shell reports for a program that the signal ended. */
export function exitCodeOf(signal: EndingSignal): number {
  return 128 + constants.signals[signal];
}

/** How a question ended. There is a result unless it failed before any run had finished. */
export interface Outcome<Result> {
  result?: Result;
  signal?: EndingSignal;
  failure?: { readonly error: unknown };
}

/** Asks a question, and stops it in good order at a signal, or at an error that a module throws outside any run. */
export async function outcomeOf<Result>(ask: (signal: AbortSignal) => Promise<Result>): Promise<Outcome<Result>> {
  const outcome: Outcome<Result> = {};
  const interruption = new AbortController();
  const fail = (error: unknown): void => {
    outcome.failure ??= { error };
    interruption.abort();
  };
  void firstSignal().then((signal) => {
    outcome.signal = signal;
    interruption.abort();
  });
  process.on("uncaughtException", fail);
  try {
    outcome.result = await ask(interruption.signal);
  } catch (error) {
    outcome.result = (error as QuestionError<Result> | undefined)?.partial;
    fail(error);
  }
  process.off("uncaughtException", fail);
  return outcome;
}
