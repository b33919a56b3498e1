import { execFileSync } from "node:child_process";
import { Command } from "commander";
import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { addQuestions } from "../../src/cli/questions.js";
import { commandLine, reproducerOf } from "../../src/cli/reproduce.js";

const ANSWERED = { question: "simulate", runs: 40, seed: "1", interrupted: false };

/** Parses the words as the command does, and plays nothing. */
function parsed(words) {
  const program = new Command().version("1").exitOverride();
  addQuestions(program);
  const command = program.commands.find((each) => each.name() === words[0]).action(() => {});
  const reproduce = reproducerOf(command);
  program.parse(words, { from: "user" });
  return { reproduce, flags: command.opts(), operands: command.args };
}

const commandFor = (typed, result = {}) => parsed(typed.split(" ")).reproduce({ ...ANSWERED, ...result });

describe("the command that reproduces a report", () => {
  it.each([
    ["a.yaml --report out.html --json", "a.yaml --runs 40 --seed 1"],
    ["--report=out.html --workers 2 --redis redis://:secret@queue a.yaml", "a.yaml --runs 40 --seed 1"],
    ["a.yaml --target-error 10% --workers=0", "a.yaml --target-error 10% --seed 1"],
    ["--csv -- --json", "./--json --runs 40 --seed 1"],
    ["a.yaml --seed --workers --runs 40", "a.yaml --seed=--workers --runs 40"],
    ["a.yaml --report --seed", "a.yaml --runs 40 --seed 1"],
    ["a.yaml --set players.0.loadout=[sage,salt]", 'a.yaml --set "players.0.loadout=[sage,salt]" --runs 40 --seed 1'],
  ])("of simulate %s has %s", (typed, kept) => {
    expect(commandFor(`simulate ${typed}`)).toBe(`npx wardlight simulate ${kept}`);
  });

  it("asks for just the runs that an interrupted question finished, if any did", () => {
    const typed = "simulate a.yaml --runs 900 --target-error 1%";
    expect(commandFor(typed, { interrupted: true })).toBe("npx wardlight simulate a.yaml --runs 40 --seed 1");
    expect(commandFor(typed, { interrupted: true, runs: 0 })).toBeUndefined();
  });

  it.each([
    "simulate a.yaml --seed=--version --runs 40",
    "simulate a.yaml --seed=-- --runs=40",
    "search --knob a=1,2 a.yaml --over b=1..3 --set c=1 --set d=2 --minimize timeAliveMs --runs 40 --seed 1",
    "compare a.yaml --variant one:a=1 --variant a=2 --fail-beyond won=5% --timeout-ms 9 --runs 40 --seed 1",
    "tune a.yaml --knob a=-1..1 --target -0.5 --runs 40 --seed 1",
  ])("is parsed as the one that was typed: %s", (typed) => {
    const { reproduce, ...asked } = parsed(typed.split(" "));
    const again = reproduce(ANSWERED).replaceAll('"', "").split(" ").slice(2);
    expect(parsed(again)).toMatchObject(asked);
  });
});

it.skipIf(process.platform === "win32")(
  "a shell reads any words back from a command line, which shows them all",
  () => {
    const unit = fc.constantFrom(..."a ,=@%~#*?!$`\"'\\;&|<>(){}[]-é’“\t\r\n\u001b\u00a0\u202e😀");
    const words = fc.sample(fc.string({ unit, maxLength: 5 }), { seed: 1, numRuns: 600 });
    const line = commandLine(words);
    expect(line).not.toMatch(/(?![ \n])[\p{Cc}\p{Cf}\p{Z}]/u);
    const printed = execFileSync("sh", ["-c", `npx() { printf '%s\\0' "$@"; }; ${line}`], { encoding: "utf8" });
    expect(printed.split("\0")).toEqual(["wardlight", ...words, ""]);
  },
);
