import { describe, expect, it } from "vitest";
import { changeScenario, compare, parseScenario, renderReport, simulate, sweep } from "../../../src/sim/index.js";
import { chartsOf, headingsOf, wordsOf } from "./reading.js";

const duel = parseScenario({
  description: "A duel with a goblin.",
  map: "#@....>#",
  players: [{ bot: "fighter", hp: 1 }],
  monsters: [{ kind: "goblin" }],
  end: { afterMs: 600_000 },
});
const FEW = { runs: 10, workers: 0, heatMap: true };

describe("a report's words", () => {
  it("put the changes before the description that they outdate", async () => {
    const changes = { "monsters.0.kind": "orc", name: "Orc" };
    const scenario = changeScenario(duel, changes);
    const result = await simulate(scenario, FEW);
    expect(wordsOf(renderReport(scenario, result, { changes }))).toContain(
      "Changed: monsters.0.kind=orcWithout the changes: A duel with a goblin.",
    );
    expect(wordsOf(renderReport(scenario, result))).not.toMatch(/Changed|Without the changes/);
  });

  it("name the point of a sweep that the map and the distributions are of", async () => {
    const words = wordsOf(renderReport(duel, await sweep(duel, { "players.0.hp": [2, 1] }, FEW)));
    expect(words).toContain("Light and deathsAt players.0.hp = 2.");
    expect(words).toContain("DistributionsAt players.0.hp = 2.");
  });

  it("say that a question was cut short, and by what", async () => {
    const result = { ...(await simulate(duel, FEW)), interrupted: true };
    expect(wordsOf(renderReport(duel, result))).toContain("The question was interrupted.");
    const page = renderReport(duel, result, { error: "the metric <img> failed" });
    expect(wordsOf(page)).toMatch(/An error ended the question\..*the metric <img> failed/);
    expect(page).not.toContain("<img");
  });

  it.each([
    ['npx wardlight simulate "Ada\'s house.yaml"', "as it is into PowerShell"],
    ["npx wardlight simulate a.yaml --seed '$1'", "into Git Bash"],
  ])("say where %s can be pasted on Windows", async (command, advice) => {
    expect(wordsOf(renderReport(duel, await simulate(duel, FEW), { command }))).toContain(advice);
  });
});

describe("a report's charts", () => {
  it("draw against the knob of numbers, whichever comes first", async () => {
    const knobs = { "monsters.0.kind": ["goblin", "orc"], "players.0.hp": [1, 2, 3] };
    const page = renderReport(duel, await sweep(duel, knobs, FEW));
    expect(chartsOf(page, "curves")[0]).toMatchObject({ xLabel: "players.0.hp", seriesCount: 2, stops: [1, 2, 3] });
    expect(chartsOf(page, "legend")[0]).toMatchObject({ title: "monsters.0.kind", names: ["goblin", "orc"] });
  });

  it.each([
    [[0, 1000, 2000, 60_000], "hunt.cooldownMs (not to scale)"],
    [[0, 1000, 5000], "hunt.cooldownMs"],
    [{ min: 1, max: 40 }, "hunt.cooldownMs"],
  ])("label the axis of %j as %s", async (values, xLabel) => {
    const result = await sweep(duel, { "hunt.cooldownMs": values }, { ...FEW, runs: 1 });
    expect(chartsOf(renderReport(duel, result), "curves")[0].xLabel).toBe(xLabel);
  });

  it("keep a variant named baseline apart from the baseline", async () => {
    const page = renderReport(duel, await compare(duel, { baseline: { "players.0.hp": 99 } }, FEW));
    expect(chartsOf(page, "legend")[0].names).toEqual(["baseline", "baseline (variant)"]);
    const { points } = chartsOf(page, "curves")[0];
    const endsAlive = [0, 1].map((place) => points.findLast(({ series }) => series === place).mean === 100);
    expect(endsAlive).toEqual([false, true]);
  });

  it("end survival where the last run ended", async () => {
    const result = await simulate(duel, FEW);
    const { points } = chartsOf(renderReport(duel, result), "curves")[0];
    const lastEnd = result.metrics.timeAliveMs.max.value / 1000;
    expect(points.at(-1).x / lastEnd).toSatisfy((ratio) => ratio >= 1 && ratio < 1.1);
    expect(points.at(-1).mean).toBeCloseTo(100 * result.metrics.survived.mean);
  });

  it("are left out where they would be empty", async () => {
    const safe = changeScenario(duel, { "monsters.0.count": 0 });
    expect(headingsOf(renderReport(safe, await sweep(safe, { "hunt.cooldownMs": [1, 2] }, FEW)))).toEqual([
      "survived against hunt.cooldownMs",
      "Light and deaths",
      "Runs to watch",
      "All figures",
      "Actions",
    ]);
    const page = renderReport(duel, await compare(duel, [{ "hunt.cooldownMs": 1 }], FEW));
    expect(chartsOf(page, "intervals")).toHaveLength(1);
  });

  it("mark the start of the point that the map is of", async () => {
    const placed = changeScenario(duel, { "players.0.position": { x: 2, y: 0 } });
    const page = renderReport(placed, await sweep(placed, { "players.0.position.x": [3, 4] }, FEW));
    expect(chartsOf(page, "floorPlan")[0].starts).toMatchObject([{ x: 3, y: 0 }]);
  });

  it("keep the corridors and hiding spots of a map too large to show tile by tile", async () => {
    const map = ["#".repeat(1030), `#@${".".repeat(1025)}_##`, "#".repeat(1030)];
    const long = parseScenario({ map, players: [{ bot: "fighter" }], end: { afterMs: 1 } });
    const [{ rows }] = chartsOf(renderReport(long, await simulate(long, FEW)), "floorPlan");
    expect(rows).toEqual([`${"%".repeat(513)}_#`, "#".repeat(515)]);
  });
});

it("refuses a sweep whose points lack their changes, by the name of that field", async () => {
  const result = await sweep(duel, { depth: [1, 2] }, FEW);
  const points = result.points.map(({ changes: _, ...point }) => point);
  expect(() => renderReport(duel, { ...result, points })).toThrow(/renderReport: result.*points.*changes/s);
});
