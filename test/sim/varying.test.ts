import { describe, expect, it } from "vitest";
import { createMap, lightAt, verifyReplay } from "../../src/index.js";
import { changeScenario, compare, parseScenario, runScenario, simulate } from "../../src/sim/index.js";
import { errorOf } from "./lab.js";
import { times } from "./samples.js";

const scenarioWith = (fields) =>
  parseScenario({ map: "#@.......#", players: [{ bot: "camper" }], end: { afterMs: 1 }, ...fields });
const runsOf = (scenario, count) => times(count, (seed) => runScenario(scenario, { seed }));
const corridor = (random) =>
  createMap(3 + Math.floor(20 * random()), 1, () => "floor", {
    markers: [{ name: "player", position: { x: 0, y: 0 } }],
  });

describe("a scenario that varies", () => {
  it("draws each kind about as often as it is listed, and says which", () => {
    const runs = runsOf(scenarioWith({ entities: [{ kind: { oneOf: ["demon", "mare", "mare", "mare"] } }] }), 200);
    for (const { draws, state } of runs) expect(draws).toEqual({ "entities.0.kind": state.entities[0].kind });
    expect(runs.filter(({ state }) => state.entities[0].kind === "demon").length).toSatisfy((n) => n > 30 && n < 70);
  });

  it("draws each field on its own", () => {
    const kind = { oneOf: ["goblin", "orc"] };
    const runs = runsOf(scenarioWith({ monsters: [{ kind }, { kind }] }), 30);
    expect(new Set(runs.map(({ draws }) => Object.values(draws).join())).size).toBe(4);
  });

  it("gives variants that share a seed the same draws", async () => {
    const scenario = scenarioWith({
      map: { oneOf: ["@....", { generate: "corridor" }] },
      module: { maps: { corridor } },
      entities: [{ kind: { oneOf: ["demon", "mare"] } }],
    });
    const rows = [];
    await compare(scenario, [{ monsters: [{ kind: "orc" }], depth: 9 }], { runs: 30, onRun: (row) => rows.push(row) });
    const drawsBy = (isVariant) =>
      rows.filter(({ changes }) => "depth" in changes === isVariant).map(({ draws }) => draws);
    expect(drawsBy(true)).toEqual(drawsBy(false));
    expect(new Set(drawsBy(true).map((draws) => JSON.stringify(draws))).size).toBe(4);
  });

  it("generates a map for each seed, which the replay holds", () => {
    const scenario = scenarioWith({ map: { generate: "corridor" }, module: { maps: { corridor } } });
    const widthsOf = (runs) => runs.map(({ state }) => state.map.width);
    const runs = runsOf(scenario, 10);
    expect(new Set(widthsOf(runs)).size).toBeGreaterThan(4);
    expect(widthsOf(runsOf(scenario, 10))).toEqual(widthsOf(runs));
    expect(verifyReplay(runs[3].replay)).toMatchObject({ ok: true, state: runs[3].state });
  });

  it("has no heat map where the map is drawn", async () => {
    const scenario = scenarioWith({ map: { oneOf: ["@.", "@....."] } });
    expect(await simulate(scenario, { runs: 3, heatMap: true, workers: 0 })).not.toHaveProperty("heatMap");
  });

  it("has a oneOf replaced whole by a change", () => {
    const scenario = scenarioWith({ entities: [{ kind: { oneOf: ["demon", "mare"] } }] });
    const kindsAfter = (kind) =>
      new Set(
        runsOf(changeScenario(scenario, { "entities.0.kind": kind }), 12).map(({ state }) => state.entities[0].kind),
      );
    expect(kindsAfter("shade")).toEqual(new Set(["shade"]));
    expect(kindsAfter({ oneOf: ["wraith"] })).toEqual(new Set(["wraith"]));
  });

  it("names the seed for which a generator fails", async () => {
    let calls = 0;
    const flaky = (random) => (++calls > 3 ? null : corridor(random));
    const scenario = scenarioWith({ map: { generate: "flaky" }, module: { maps: { flaky } } });
    expect((await errorOf(() => simulate(scenario, { runs: 10 }))).message).toMatch(
      /^seed 1:\d, .*"flaky" failed: it returned null/,
    );
  });
});

describe("what a scenario places", () => {
  it("markers join those of any map", () => {
    const markers = [{ name: "exit", position: { x: 3, y: 0 } }];
    for (const map of [{ text: "@...." }, { oneOf: ["@....", "@......"] }]) {
      const scenario = scenarioWith({ map: { ...map, markers }, players: [{ bot: "thief" }], end: {} });
      expect(runScenario(scenario).metrics.escaped).toBe(1);
    }
  });

  it("lights stand on each marker, or go with their holder", () => {
    const { state } = runScenario(
      scenarioWith({
        map: { text: "@....s....s", legend: { s: { marker: "sconce" } } },
        lights: [
          { marker: "sconce", radius: 1, intensity: 200 },
          { holder: { playerId: "player-1" }, radius: 1, intensity: 99 },
        ],
      }),
    );
    expect([0, 3, 5, 10].map((x) => lightAt(state, { x, y: 0 }))).toEqual([99, 0, 200, 200]);
  });

  it("items lie scattered in their room", () => {
    const scenario = scenarioWith({
      map: { text: "@.........", rooms: [{ id: "store", x: 6, y: 0, width: 4, height: 1 }] },
      groundItems: [{ item: { type: "other", name: "key" }, room: "store", count: 2 }],
    });
    const places = runsOf(scenario, 12).flatMap(({ state }) => state.groundItems.map(({ position }) => position.x));
    expect([places.length, new Set(places)]).toEqual([24, new Set([6, 7, 8, 9])]);
  });
});

it.each([
  [{ entities: [{ kind: { oneOf: ["demon", "deamon"] } }] }, /entities\[0\]\.kind\.oneOf\[1\]: .*Did you mean "demon"/],
  [{ entities: [{ kind: { oneOf: [] } }] }, /entities\[0\]\.kind/],
  [{ map: { generate: "cave" } }, /map\.generate: .*Export it from the module/],
  [{ module: { maps: { cave: "cave.txt" } } }, /module\.maps\.cave: got "cave.txt"\. Use a function/],
  [{ map: { generate: "coridor" }, module: { maps: { corridor } } }, /Did you mean "corridor"/],
  [{ map: { text: "@.", markers: [{ name: "exit", position: { x: 9, y: 0 } }] } }, /map\.markers\[0\]/],
  [{ lights: [{ holder: { playerId: "Ada" }, radius: 1, intensity: 1 }] }, /lights\[0\]\.holder: .*"Ada"/],
  [{ groundItems: [{ item: { type: "torch", id: "t" }, count: 2 }] }, /2 items cannot share one id/],
])("%j is refused before any run", (fields, message) => {
  expect(() => scenarioWith(fields)).toThrow(message);
});
