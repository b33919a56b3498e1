import { expect, it } from "vitest";
import { compare, loadScenario, parseScenario, runScenario, simulate } from "../../src/sim/index.js";
import { DARK_FLOOR, HAUNTING } from "./lab.js";

const scenarioWith = (fields) =>
  parseScenario({ map: "@...>", players: [{ bot: "thief" }], end: { afterMs: 2000 }, ...fields });
const GHOST = [{ kind: "spirit" }];

it.each([
  [{ map: "....>" }, /^players\[0\]: the map has no start/],
  [{ map: "@...." }, /"thief" seeks an exit, and the map has none/],
  [{ map: "@.#.>" }, /no way leads to one/],
  [{ map: { oneOf: ["@..>", "@..."] } }, /the map ".*" has none/],
  [{ end: { atExit: false, afterMs: 2000 } }, /with end\.atExit off nobody can leave/],
  [{ objective: { nearEntityMs: 1000 } }, /^objective: it needs an entity/],
  [{ objective: { identify: true }, entities: GHOST }, /nobody carries either/],
  [{ objective: { nearEntityMs: 2000 }, entities: GHOST }, /it takes 2000 ms, and a run stops after 2000/],
  [{ players: [{ bot: "warden", leaveAtMs: 2000 }] }, /before they leave/],
])("%j warns", (fields, warning) => {
  expect(runScenario(scenarioWith(fields)).warnings).toEqual([expect.stringMatching(warning)]);
});

it.each([{}, { map: "@....", players: [{ bot: "camper" }] }, { map: "@.+.>" }])("%j does not warn", (fields) => {
  expect(runScenario(scenarioWith(fields)).warnings).toEqual([]);
});

it.each([HAUNTING, DARK_FLOOR])("%s does not warn", async (file) => {
  expect((await simulate(await loadScenario(file), { runs: 3, workers: 0 })).warnings).toEqual([]);
});

it("a question warns if no run had a hunt, and of a variant's fault once", async () => {
  const late = { "players.0.leaveAtMs": 9000 };
  const { warnings } = await compare(scenarioWith({ entities: GHOST }), { a: late, b: late }, { runs: 5, workers: 0 });
  expect(warnings).toEqual([expect.stringMatching(/before they leave/), expect.stringMatching(/no hunt in any run/)]);
});
