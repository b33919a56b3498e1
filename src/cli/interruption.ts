import { constants } from "node:os";
import type { QuestionError } from "../sim/index.js";

/** These are sent by Ctrl-C, by `kill` or a CI job's time limit, and by a terminal that closes. */
const SIGNALS = ["SIGINT", "SIGTERM", "SIGHUP"] as const;

/**
 * npx and `timeout` forward a signal that the whole process group has already had, so a repeat this soon is ignored.
 */
const ECHO_MS = 1000;

type EndingSignal = (typeof SIGNALS)[number];

/**
 * Resolves with the first signal that asks the process to end. Another one after `ECHO_MS` ends the process at once.
 */
export function firstSignal(): Promise<EndingSignal> {
  return new Promise((resolve) => {
    const stopListening = (): void => {
      for (const signal of SIGNALS) process.off(signal, onSignal);
    };
    const onSignal = (signal: EndingSignal): void => {
      setTimeout(stopListening, ECHO_MS).unref();
      resolve(signal);
    };
    for (const signal of SIGNALS) process.on(signal, onSignal);
  });
}

/** The exit code that a shell reports for a program that this signal ended. */
export function exitCodeOf(signal: EndingSignal): number {
  return 128 + constants.signals[signal];
}

/** How a question ended. There is a result unless it failed before any run had finished. */
interface Outcome<Result> {
  result?: Result;
  signal?: EndingSignal;
  failure?: { readonly error: unknown };
}

/** Asks a question, and aborts it cleanly on a signal, or on an error that a user's module throws outside any run. */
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
