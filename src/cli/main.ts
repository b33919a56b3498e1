#!/usr/bin/env node
import { Command } from "commander";
import { WardlightError } from "../index.js";
import { printable } from "../kernel/text.js";
import { installedVersion } from "../sim/installation.js";
import { addInit } from "./init.js";
import { addQuestions } from "./questions.js";
import { addReplay, addRun } from "./run.js";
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
  wardlight init
  wardlight simulate scenario.yaml --runs 500 --report report.html

"wardlight COMMAND --help" has the options of a command, and an example.`,
  );
for (const add of [addInit, addRun, addReplay, addQuestions, addWorker]) add(program);

// A reader such as `head` may leave before the output ends.
process.stdout.on("error", (error: NodeJS.ErrnoException) => {
  if (error.code !== "EPIPE") throw error;
});

program.parseAsync().catch((error: unknown) => {
  if (!(error instanceof WardlightError)) throw error;
  process.stderr.write(`wardlight: ${error.message}\n`);
  process.exitCode = 1;
});
