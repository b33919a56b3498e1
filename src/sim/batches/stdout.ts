import { Console } from "node:console";
import { getEnvironmentData, setEnvironmentData } from "node:worker_threads";

const IS_DIVERTED = "wardlight: stdout is diverted";

/** Sends what a bot or a metric prints to stderr, in this thread and in those that it starts. */
export function divertStdout(): void {
  setEnvironmentData(IS_DIVERTED, true);
  process.stdout.write = (...written: unknown[]): boolean => {
    Reflect.apply(process.stderr.write, process.stderr, written);
    // After `false`, a pipe would wait for a "drain" event of stdout, which would never come.
    return true;
  };
  // Bun's console does not write through `process.stdout`.
  Object.assign(console, new Console(process.stderr));
}

export function divertStdoutIfParentDid(): void {
  if (getEnvironmentData(IS_DIVERTED)) divertStdout();
}
