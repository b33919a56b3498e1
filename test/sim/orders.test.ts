import { gunzipSync } from "node:zlib";
import { describe, expect, it } from "vitest";
import { describeEvent, parseScenario, renderReport, renderRun, runScenario, simulate } from "../../src/sim/index.js";
import { box, objectLayer, properties, tiled, tileLayer } from "../maps/builders.js";
import { errorOf, steeredBy } from "./lab.js";

const idle = () => [];

it("a scenario's monsters take hp, a facing and a patrol", async () => {
  const guard = { kind: "guard", position: { x: 3, y: 0 }, hp: 3, facing: { x: 0, y: 1 }, patrol: [{ x: 5, y: 0 }] };
  const { state } = await runScenario(steeredBy(idle, { map: "@#.....", monsters: [guard] }));
  expect(state.monsters).toMatchObject([{ hp: 3, position: { x: 5, y: 0 }, facing: { x: 0, y: 1 } }]);
});

it.each([
  [{ patrol: [{ x: 99, y: 0 }] }, /monsters\[0\].*\(99, 0\) is outside/],
  [{ facing: { x: 0, y: 0 } }, /monsters\[0\].*no direction/],
])("a monster with %j is an error that names it", async (fields, message) => {
  expect(
    (await errorOf(() => runScenario(steeredBy(idle, { monsters: [{ kind: "orc", ...fields }] })))).message,
  ).toMatch(message);
});

it("a scenario's patrol takes waits", async () => {
  const patrol = [
    { x: 4, y: 0, waitTurns: 9, facing: { x: 0, y: 1 } },
    { x: 2, y: 0 },
  ];
  const monsters = [{ kind: "guard", position: { x: 3, y: 0 }, patrol }];
  const { state } = await runScenario(steeredBy(idle, { map: "@#.....", monsters, end: { afterMs: 5000 } }));
  expect(state.monsters).toMatchObject([{ position: { x: 4, y: 0 }, facing: { x: 0, y: 1 }, waitTurnsLeft: 5 }]);
});

describe("a patrol that names a marker", () => {
  const along = (...columns) => columns.map((x) => ({ x, y: 0 }));
  const line = (name, from, to, more) => ({ name, x: 8, y: 8, polyline: along(16 * from, 16 * to), ...more });
  const objects = [
    box(0, 0, 1, 1, { name: "player" }),
    line("hall", 2, 8, { type: "SECRET-KIND", properties: properties({ code: "SECRET-DATA" }) }),
    line("round", 3, 5),
    line("round", 8, 6),
    line("watch", 3, 5),
    box(4, 0, 1, 1, { name: "watch" }),
    box(7, 0, 1, 1, { name: "lair" }),
  ];
  const map = { text: tiled([tileLayer("Walls", [".1......."]), objectLayer("Things", objects)]) };
  const scenarioWith = (guard, more) =>
    parseScenario({
      map,
      players: [{ bot: "camper" }],
      monsters: [{ kind: "guard", ...guard }],
      end: { afterMs: 1 },
      ...more,
    });
  const guardsOf = async (scenario) =>
    (await runScenario(scenario)).state.monsters
      .map(({ position, patrol }) => [position.x, patrol])
      .sort(([a], [b]) => a - b);

  it("is that marker's path, wherever the monster starts", async () => {
    expect(await guardsOf(scenarioWith({ marker: "lair", patrol: "hall" }))).toEqual([[7, along(2, 8)]]);
  });

  it("is each monster's own, from its first tile, if they start on markers of that name", async () => {
    const guards = await guardsOf(scenarioWith({ marker: "round", patrol: "round" }));
    expect(guards).toEqual([
      [3, along(3, 5)],
      [8, along(8, 6)],
    ]);
  });

  it("is an error if one of the markers that they start on has no path", () => {
    expect(() => scenarioWith({ marker: "watch", patrol: "watch" })).toThrow(
      /monsters\[0\]\.patrol: the marker "watch" has no path at \(4, 0\)\. Draw it .* another name/,
    );
  });

  it("may be one that the scenario adds, and outlasts a second parse", async () => {
    const drawing = { text: "@#...", markers: [{ name: "beat", position: { x: 3, y: 0 }, path: along(2, 4) }] };
    const scenario = scenarioWith({ marker: "beat", patrol: "beat" }, { map: drawing });
    expect(await guardsOf(parseScenario(JSON.parse(JSON.stringify(scenario))))).toEqual([[2, along(2, 4)]]);
  });

  it.each([
    ["hal", /monsters\[0\]\.patrol: got "hal", which is not a marker of the map\. Did you mean "hall"/],
    ["lair", /monsters\[0\]\.patrol: the marker "lair" has no path/],
    ["round", /monsters\[0\]\.patrol: 2 markers with a path are called "round"/],
    [[{ x: 2, y: 0, waitTurn: 2 }], /monsters\[0\]\.patrol\[0\]\.waitTurn: .*"waitTurns"/],
  ])("is an error on loading as %j", (patrol, message) => {
    expect(() => scenarioWith({ patrol })).toThrow(message);
  });

  it("leaves the marker's kind and data out of the watch page and the report", async () => {
    const scenario = scenarioWith({ marker: "hall", patrol: "hall" });
    // A page holds its recordings as gzip in base64, which always begins with these letters.
    const unpacked = (page) => page.replace(/H4sI[\w+/]+/g, (packed) => gunzipSync(Buffer.from(packed, "base64")));
    const pages = [renderRun(scenario), renderReport(scenario, await simulate(scenario, { runs: 2 }))].map(unpacked);
    expect(pages[0].includes('"lair"')).toBe(true);
    expect(pages.map((page) => page.includes("SECRET"))).toEqual([false, false]);
  });
});

it("nobody is scattered behind a locked door, and a bot may close an open one", async () => {
  const closer = () => [{ type: "closeDoor", position: { x: 1, y: 0 } }];
  const { state, events } = await runScenario(
    steeredBy(closer, {
      map: "@'..*.........",
      monsters: [{ kind: "shopkeeper", count: 2, minDistanceTiles: 2 }],
      end: { afterMs: 1 },
    }),
  );
  expect(state.monsters.map(({ position }) => position.x).sort()).toEqual([2, 3]);
  expect(describeEvent(events.at(-1))).toContain("the door at (1, 0) closes");
});

it("a scenario may name a start by its name in the editor, and keeps its locked doors", async () => {
  const objects = [
    box(1, 0, 1, 1, { name: "Starting Point", type: "start" }),
    box(2, 0, 1, 1, { name: "locked door" }),
  ];
  const map = { text: tiled([tileLayer("Walls", ["...1"]), objectLayer("Things", objects)]) };
  const scenario = parseScenario({ map, players: [{ bot: "sneaker", marker: "Starting Point" }], end: { afterMs: 1 } });
  const { setup } = (await runScenario(scenario)).replay;
  expect([setup.map.rows, setup.players[0].position]).toEqual([["..*#"], { x: 1, y: 0 }]);
});
