import { expect, it } from "vitest";
import { describeEvent, parseScenario, runScenario } from "../../src/sim/index.js";
import { box, objectLayer, tiled, tileLayer } from "../maps/builders.js";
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
