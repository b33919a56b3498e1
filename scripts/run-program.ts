import { spawnSync } from "node:child_process";

/** Only to catch a hang. */
const TIMEOUT_MS = 300_000;

/** Runs Node with these arguments and TypeScript support. Its output shows only if it fails, which fails this script. */
export function runProgram(label: string, args: readonly string[]): void {
  const { status, stdout, stderr } = spawnSync(process.execPath, ["--import", "tsx", ...args], {
    encoding: "utf8",
    timeout: TIMEOUT_MS,
  });
  console.log(`${status === 0 ? "ok    " : "FAILED"} ${label}`);
  if (status === 0) return;
  console.error(stdout + stderr);
  process.exitCode = 1;
}
