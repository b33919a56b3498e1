import { Console } from "node:console";
import { getEnvironmentData, setEnvironmentData } from "node:worker_threads";

const IS_DIVERTED = "wardlight: stdout is diverted";

/** Sends what a bot or a metric prints to stderr, in this thread and in those that it starts. */
export function divertStdout(): void {
  setEnvironmentData(IS_DIVERTED, true);
  process.stdout.write = (...written: unknown[]): boolean => {
    Reflect.apply(process.stderr.write, process.stderr, written);
    // A pipe that was told to wait would wait for the wrong stream.
    return true;
  };
  // Bun's console does not write through `process.stdout`.
  Object.assign(console, new Console(process.stderr));
}

export function divertStdoutIfParentDid(): void {
  if (getEnvironmentData(IS_DIVERTED)) divertStdout();
}
