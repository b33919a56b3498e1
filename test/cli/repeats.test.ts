import { Command } from "commander";
import { expect, it } from "vitest";
import { refuseSecondValues } from "../../src/cli/arguments.js";
import { addQuestions } from "../../src/cli/questions.js";
import { addRun } from "../../src/cli/run.js";
import { addWorker } from "../../src/cli/worker.js";
import { HAUNTING } from "../sim/lab.js";
import { wardlight } from "./command.js";

function commands() {
  const program = new Command().exitOverride().configureOutput({ outputError() {} });
  for (const add of [addRun, addQuestions, addWorker]) add(program);
  for (const command of program.commands) refuseSecondValues(command);
  return program.commands;
}

/** The flags after these words, or the error's message. No command is run. */
function parsed(name, words) {
  const command = commands().find((each) => each.name() === name);
  try {
    command.parseOptions(words);
    return JSON.stringify(command.opts(), (_, value) => (value instanceof Map ? [...value] : value));
  } catch ({ message }) {
    return message;
  }
}

const withValues = commands().flatMap((command) =>
  command.options.filter(({ required }) => required).map(({ long }) => [command.name(), long]),
);

it.each(withValues)("%s keeps both of two %s, or refuses them", (name, option) => {
  const textOf = (mark) =>
    option === "--fail-beyond"
      ? `metric${mark}=1`
      : ["--set", "--variant", "--knob", "--over"].includes(option)
        ? `knob${mark}=1..2`
        : `${mark}`;
  const isRefused = ![
    "--set",
    "--variant",
    "--module",
    "--over",
    "--fail-beyond",
    "--ignore",
    "--knob",
    "--target",
  ].includes(option);
  expect(parsed(name, [option, textOf(17), `${option}=${textOf(29)}`])).toMatch(
    isRefused ? `${name} takes one ${option}, and got two` : /17.*29/,
  );
});

it("takes the same value twice, since nothing is lost", () => {
  expect(parsed("simulate", ["--runs", "17", "--runs", "17", "--json", "--json"])).toContain('"runs":17');
});

it("refuses a second tolerance before it plays", async () => {
  expect(await wardlight(`tune ${HAUNTING} --knob depth=1..2 --target 50% --tolerance 1% --tolerance 2%`)).toEqual({
    code: 1,
    stdout: "",
    stderr: "wardlight: tune takes one --tolerance, and got two. Remove one.\n",
  });
});
