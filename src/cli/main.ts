#!/usr/bin/env node
import { Command } from "commander";
import { divertStdout } from "../sim/batches/stdout.js";
import { installedVersion } from "../sim/system/installation.js";
import { refuseSecondValues } from "./arguments.js";
import { addInit } from "./init.js";
import { complain, printableLines, reportFailure, stdoutFailed } from "./output.js";
import { addQuestions } from "./questions.js";
import { addReplay } from "./replay.js";
import { addRun } from "./run.js";
import { addWorker } from "./worker.js";

const program = new Command("wardlight")
  .description("Ask a question of a scenario, and get an answer with error bars.")
  .version(installedVersion())
  .configureOutput({
    outputError: (text, write) => write(printableLines(text).replace(/^error:/, "wardlight:")),
  })
  .addHelpText(
    "after",
    `
To begin:
  npx wardlight init
  npx wardlight simulate scenario.yaml --runs 500 --report report.html

"wardlight COMMAND --help" has the options of a command, and an example.`,
  );
// Node ignores this signal, so a file over the size limit gives an ordinary error. write-file-atomic listens for the
// signal, and would end the process if no other listener existed.
process.on("SIGXFSZ", () => undefined);

for (const add of [addInit, addRun, addReplay, addQuestions, addWorker]) add(program);
for (const command of program.commands) refuseSecondValues(command);

/** A user's module may call `process.exit`, or await something that never comes. Neither may look like a success. */
function endedEarly(): void {
  complain(
    "the process ended before it had an answer. Look for process.exit, or an await that never ends, in the scenario's module.",
  );
}

process.stdout.on("error", stdoutFailed);
// A failure of stderr cannot be reported anywhere, and must not stop the answer from being printed.
process.stderr.on("error", () => undefined);
program.hook("preAction", () => {
  divertStdout();
  process.on("exit", endedEarly);
});
void program
  .parseAsync()
  .catch(reportFailure)
  .finally(() => process.off("exit", endedEarly));
