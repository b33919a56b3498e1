#!/usr/bin/env node
import { Command } from "commander";
import { printable } from "../kernel/text.js";
import { divertStdout } from "../sim/batches/stdout.js";
import { installedVersion } from "../sim/system/installation.js";
import { refuseSecondValues } from "./arguments.js";
import { addExplore } from "./explore.js";
import { addInit } from "./init.js";
import { addLearn } from "./learn.js";
import { complain, reportFailure, stdoutFailed } from "./output.js";
import { addQuestions } from "./questions.js";
import { addReplay } from "./replay.js";
import { addRun } from "./run.js";
import { addWorker } from "./worker.js";

const program = new Command("wardlight")
  .description("Ask a question of a scenario, and get an answer with error bars.")
  .version(installedVersion())
  .configureOutput({
    outputError: (text, write) =>
      write(
        text
          .split("\n")
          .map(printable)
          .join("\n")
          .replace(/^error:/, "wardlight:"),
      ),
  })
  .addHelpText(
    "after",
    `
To begin:
  npx wardlight init
  npx wardlight simulate scenario.yaml --runs 500 --report report.html

"wardlight COMMAND --help" has the options of a command, and an example.`,
  );
// Node ignores this signal, so that a file that grows too large is an error. The library that writes our files would undo that.
process.on("SIGXFSZ", () => undefined);

for (const add of [addInit, addRun, addReplay, addQuestions, addExplore, addLearn, addWorker]) add(program);
for (const command of program.commands) refuseSecondValues(command);

/** A module may call `process.exit`, or wait for something that never comes. Neither must pass for an answer. */
function endedEarly(): void {
  complain(
    "the process ended before it had an answer. Look for process.exit, or an await that never ends, in the scenario's module.",
  );
}

process.stdout.on("error", stdoutFailed);
// There is nowhere left to tell of it, and it must not cost the answer.
process.stderr.on("error", () => undefined);
program.hook("preAction", () => {
  divertStdout();
  process.on("exit", endedEarly);
});
void program
  .parseAsync()
  .catch(reportFailure)
  .finally(() => process.off("exit", endedEarly));
