import { spawn } from "node:child_process";
import { resolve } from "node:path";
import { onTestFinished } from "vitest";

/** Starts the built command. `ended` resolves with all that it printed; it is killed if it outlives the test. */
export function start(words, { cwd, env = {}, cli = resolve("dist/cli.js") } = {}) {
  const typed = Array.isArray(words) ? words : words.split(" ");
  const child = spawn(process.execPath, [cli, ...typed], { cwd, env: { ...process.env, ...env } });
  onTestFinished(() => child.kill("SIGKILL"));
  const output = { stdout: "", stderr: "" };
  for (const stream of ["stdout", "stderr"]) {
    child[stream].setEncoding("utf8").on("data", (text) => {
      output[stream] += text;
    });
  }
  const ended = new Promise((resolve) => child.on("close", (code) => resolve({ code, ...output })));
  return { child, output, ended };
}

export const wardlight = (words, options) => start(words, options).ended;
