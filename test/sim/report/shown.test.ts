import { readFileSync } from "node:fs";
import { describe, expect, it } from "vitest";
import { csvOf, linesOf } from "../../../src/cli/formats.js";
import { compare, parseScenario, renderReport, search, simulate } from "../../../src/sim/index.js";
import { coverageTable } from "../../../src/sim/report/tables.js";
import { ruledBy } from "../lab.js";
import { headingsOf, wordsOf } from "./reading.js";

const DUEL = {
  map: "#@....>#",
  players: [{ bot: "fighter", hp: 1 }],
  monsters: [{ kind: "goblin" }],
  end: { afterMs: 5000 },
};
const duel = parseScenario(DUEL);
const FEW = { runs: 2, workers: 0 };
const textOf = (result, metric = "survived") => linesOf(result, metric, () => "").join("\n");

describe("the hunts' metrics of a game without an entity", () => {
  it.each([
    ["simulate", () => simulate(duel, FEW)],
    ["compare", () => compare(duel, [{ depth: 2 }], FEW)],
  ])("are in the CSV of %s, and not in its table or report", async (_, ask) => {
    const result = await ask();
    const outputs = [csvOf(result), textOf(result), wordsOf(renderReport(duel, result))];
    expect(outputs.map((output) => output.includes("huntsStarted"))).toEqual([true, false, false]);
  });

  it("are shown where they were asked about", async () => {
    expect(textOf(await simulate(duel, FEW), "huntsStarted")).toMatch(/─\nhuntsStarted /);
    const searched = await search(duel, { over: { depth: [1, 2] }, minimize: "huntsStarted" }, FEW);
    expect(textOf(searched)).toContain("huntsStarted (95% interval)");
  });
});

it("puts a module's own won first", async () => {
  const scenario = parseScenario({ ...DUEL, module: { metrics: { won: () => true } } });
  const result = await simulate(scenario, FEW);
  expect(textOf(result, "timeAliveMs")).toMatch(/─\ntimeAliveMs .*\nwon .*\nsurvived /);
  expect(wordsOf(renderReport(scenario, result))).toMatch(/seed 1\s*won100\.0%/);
});

describe("the table of actions", () => {
  it("has all of a ruleset's first, then those of the library that were sent, each with its commonest refusals", () => {
    const { rows } = coverageTable({
      movePlayer: { accepted: 1200, refused: { a: 1, b: 5, c: 3, d: 4, e: 1 } },
      openDoor: { accepted: 0, refused: {} },
      closeDoor: { accepted: 0, refused: { tooFar: 2 } },
      "mine/blast": { accepted: 0, refused: {} },
    });
    expect(rows).toEqual([
      ["mine/blast", "0", "0"],
      ["movePlayer", "1,200", "5 b, 4 d, 3 c, 2 more"],
      ["closeDoor", "0", "2 tooFar"],
    ]);
  });

  it("is in every report, and in the terminal for a game with actions of its own", async () => {
    const result = await simulate(duel, FEW);
    expect(headingsOf(renderReport(duel, result))).toContain("Actions");
    expect(textOf(result)).not.toContain("accepted");
    expect(textOf({ ...result, actions: { "mine/dig": { accepted: 7, refused: {} } } })).toMatch(/\nmine\/dig +7 +0/);
  });
});

describe("a result that was stored as JSON", () => {
  const stored = readFileSync("test/sim/report/results-0.2.0.jsonl", "utf8").trim().split("\n");

  it.each(stored.map((line) => JSON.parse(line)))("by 0.2.0 still makes a report of $question", (result) => {
    const page = renderReport(duel, result);
    expect(headingsOf(page)).toContain(result.question === "audit" ? "Undecided" : "All figures");
    expect(wordsOf(page)).not.toMatch(/undefined|NaN|to -∞/);
  });

  it("makes the same report as before, endless intervals and all", async () => {
    const scenario = ruledBy({}, { metrics: { gold: () => 3 }, end: { afterMs: 1 } });
    const result = await simulate(scenario, FEW);
    const page = renderReport(scenario, JSON.parse(JSON.stringify(result)));
    expect(wordsOf(page)).toContain("-∞ to ∞");
    expect(page).toBe(renderReport(scenario, result));
  });
});
