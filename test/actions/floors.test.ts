import { describe, expect, it } from "vitest";
import {
  changedLightRegions,
  createGame,
  defineRuleset,
  enterFloor,
  eventsFor,
  parseMap,
  recordReplay,
  saveReplay,
  verifyReplay,
  viewFor,
} from "../../src/index.js";
import { checkInvariants } from "../../src/testing/index.js";
import { lamp, litTorch, spawn } from "../support/dungeon.js";
import { expectError } from "../support/errors.js";
import { place, SAGE, summon, wait } from "../support/haunting.js";
import { after, at, expectRefusal, play, typesOf } from "../support/scene.js";

const setup = {
  seed: 1,
  map: parseMap("@.....@", { rooms: [{ id: "hall", x: 0, y: 0, width: 3, height: 1 }] }),
  players: [{ loadout: ["sage", "salt", "crucifix"], inventory: [litTorch()], facing: at(0, 1) }, { hp: 3 }],
};
const history = [
  spawn(at(4, 0), { control: "host" }),
  summon("ghost", "spirit", at(3, 0)),
  SAGE,
  place("salt"),
  { type: "addItem", item: litTorch(), to: { position: at(2, 0) } },
  { type: "setTile", position: at(5, 0), terrain: "wall" },
  { type: "setRoomLight", roomId: "hall", on: false },
  lamp(at(1, 0), 3, 99),
  lamp(undefined, 3, 99, { id: "lantern", holder: { monsterId: "monster-1" } }),
  lamp(undefined, 3, 99, { id: "flashlight", holder: { playerId: "player-2" } }),
  wait(1500.5),
];
const above = after(createGame(setup), ...history);
const map = parseMap("#.@.@...");
const descend = { type: "enterFloor", map };

describe("enterFloor", () => {
  it("takes the players to the markers with all that they carry and hold, and leaves all else behind", () => {
    const step = play(above, descend);
    expect(step.events).toEqual([{ type: "floorEntered", atMs: 1500, depth: 5 }]);
    const { timeMs, carryMs, turn, serials, config } = above;
    expect(step.state).toStrictEqual({
      ...createGame({ seed: 1, map, depth: 5 }),
      ...{ timeMs, carryMs, turn, serials, config, floorsEntered: 1 },
      players: above.players.map((player, index) => ({ ...player, position: at(2 + 2 * index, 0) })),
      lights: [{ ...above.lights[2], position: at(4, 0) }],
    });
    checkInvariants(above, step);
    expect([viewFor(step.state, "player-1").depth, changedLightRegions(above, step.state)]).toEqual([
      5,
      [{ x: 0, y: 0, width: 8, height: 1 }],
    ]);
  });

  it("takes a depth, a map without markers, and no map", () => {
    expect(enterFloor(above, { map: parseMap("##.."), depth: 0 }).state).toMatchObject({
      depth: 0,
      players: [{ position: at(2, 0) }, { position: at(2, 0) }],
    });
    expect(enterFloor(above, { map: null }).state).toMatchObject({
      map: null,
      players: [{ position: at(0, 0) }, { position: at(0, 0) }],
    });
  });

  it("is the same in one run as step by step, and is kept in a replay", () => {
    const actions = [
      ...history,
      descend,
      spawn(at(6, 0)),
      { type: "movePlayer", playerId: "player-2", to: at(5, 0) },
      wait(3000),
    ];
    const stepwise = actions.reduce((state, action) => after(state, action), createGame(setup));
    expect(after(createGame(setup), ...actions)).toStrictEqual(stepwise);
    expect(verifyReplay(saveReplay(recordReplay(setup, actions)))).toEqual({ ok: true, state: stepwise });
  });

  it("refuses a map with nowhere to stand, and throws for what is no map", () => {
    expectRefusal(above, { type: "enterFloor", map: parseMap("##") }, "blocked");
    expectError(() => enterFloor(above, { map: "#@#" }), "invalidMap", "enterFloor: map: got text");
    expectError(() => enterFloor(above, {}), "invalidInput", "map: got nothing");
  });

  it("tells everyone, and lets what is seen on one floor show nothing of the other", () => {
    const [hall, closet] = [parseMap("@......"), parseMap("@#.....")];
    const noise = { type: "emitNoise", position: at(5, 0), volume: 1 };
    const told = (from, to) => {
      const state = createGame({ seed: 1, depth: 1, map: from });
      return typesOf({ events: eventsFor(state, play(state, noise, { type: "enterFloor", map: to }, noise)) });
    };
    expect([told(hall, closet), told(closet, hall)]).toEqual([
      ["noiseEmitted", "floorEntered"],
      ["floorEntered", "noiseEmitted"],
    ]);
  });
});

it("a floor that a ruleset's refused action entered is not counted", () => {
  const map = parseMap("@.");
  const flee = { apply: () => [{ type: "enterFloor", map }, { type: "lightTorch" }] };
  const rules = defineRuleset({ name: "stairs", actions: { flee } });
  const start = rules.createGame({ seed: 1, map });
  expect(rules.run(start, [{ type: "stairs/flee" }], { onRefusal: "skip" }).state).toStrictEqual(start);
  expect(rules.step(start, { type: "enterFloor", map }).state.floorsEntered).toBe(1);
});
