import { describe, expect, test } from "vitest";
import { createGame, lightAt, step, terrainAt } from "../../src/index.js";
import { lamp, litTorch } from "../support/dungeon.js";
import { ATTEMPT, haunting, place, timeline, wait } from "../support/haunting.js";
import { after, at, errorOf, expectRefusal, gameOn, play, typesOf } from "../support/scene.js";

const hall = gameOn("@'.", { rooms: [{ id: "hall", x: 0, y: 0, width: 1, height: 1 }] });

test.each([{ type: "emitNoise", volume: 3 }, { type: "setTile", terrain: "floor" }, lamp(undefined, 3, 99)])(
  "$type is refused outside the map",
  (action) => {
    expectRefusal(hall, { ...action, position: at(3, 0) }, "outsideMap");
  },
);

test("emitNoise needs no map", () => {
  expect(typesOf(play(createGame({ seed: 1 }), { type: "emitNoise", position: at(9, 9), volume: 3 }))).toEqual([
    "noiseEmitted",
  ]);
});

describe("setTile", () => {
  const lay = (terrain) => ({ type: "setTile", position: at(1.2, 0), terrain });

  test.each(["floor", "litFloor", "wall", "closedDoor", "window", "hidingSpot"])(
    "lays %s, and leaves the map as it is",
    (terrain) => {
      const { state, events } = play(hall, lay(terrain));
      expect(terrainAt(state, at(1, 0))).toBe(terrain);
      expect(events).toEqual([{ type: "tileChanged", atMs: 0, position: at(1, 0), terrain }]);
      expect(state.map).toBe(hall.map);
    },
  );

  test("changes nothing when the terrain is there already, and leaves no trace when it is changed back", () => {
    expect(step(hall, lay("openDoor")).state).toBe(hall);
    expect(after(hall, lay("wall"), lay("window"), lay("openDoor"))).toEqual(hall);
  });
});

describe("setRoomLight", () => {
  const flip = (on, roomId = "hall") => ({ type: "setRoomLight", roomId, on });

  test("tells of each change, and of nothing else", () => {
    expect(play(hall, flip(true), flip(false), flip(false), flip(true)).events).toEqual(
      [false, true].map((on) => ({ type: "roomLightChanged", atMs: 0, roomId: "hall", on })),
    );
  });

  test("is refused for an unknown room", () => {
    for (const state of [hall, createGame({ seed: 1 })]) expectRefusal(state, flip(false, "attic"), "noSuchRoom");
  });
});

describe("setLight and removeLight", () => {
  const REMOVE = { type: "removeLight", id: "lamp" };

  test("make a light, move it by its id, and remove it", () => {
    const moved = play(gameOn("..."), lamp(at(0, 0), 1, 50), lamp(at(2, 0), 1, 60));
    const removed = play(moved.state, REMOVE);
    expect([0, 2].map((x) => lightAt(moved.state, at(x, 0)))).toEqual([0, 60]);
    expect(moved.events[1]).toEqual({ type: "lightSet", atMs: 0, lightId: "lamp", position: at(2, 0) });
    expect(removed.events).toEqual([{ type: "lightRemoved", atMs: 0, lightId: "lamp", position: at(2, 0) }]);
    expect(lightAt(removed.state, at(2, 0))).toBe(0);
    expectRefusal(removed.state, REMOVE, "noSuchLight");
  });

  test.each([0, 2.5, 65])("take no radius of %f", (radius) => {
    expect(errorOf(() => step(hall, lamp(at(0, 0), radius, 9))).message).toContain("radius");
  });
});

describe("setConfig", () => {
  const set = (config) => ({ type: "setConfig", config });

  test("merges over the current knobs, and says so", () => {
    const { state, events } = play(haunting({ config: { hunt: { warningMs: 7 } } }), set({ hunt: { cooldownMs: 9 } }));
    expect(state.config.hunt).toMatchObject({ warningMs: 7, cooldownMs: 9 });
    expect(events).toEqual([{ type: "configChanged", atMs: 0 }]);
  });

  test("leaves fuel, charges, slots and deadlines as they are", () => {
    const players = [{ loadout: ["salt", "salt", "salt"], inventory: [litTorch()] }];
    const before = after(haunting({ players }), place("salt"), ATTEMPT);
    const lowered = {
      protection: { slots: 1, salt: { charges: 1 } },
      torches: { playerFuel: { min: 1, max: 1 } },
      hunt: { warningMs: 1 },
    };
    const state = after(before, set(lowered));
    expect({ ...state, config: before.config }).toEqual(before);
    expect(timeline(play(state, wait(5000)), "huntStarted")).toEqual([["huntStarted", 3000]]);
    expectRefusal(state, { type: "pickUpItem" }, "noFreeSlot");
  });

  test.each([{ metersPerTile: 2 }, { tickMs: 50 }, { turnMs: null }])("throws for the world knob %j", (world) => {
    expect(errorOf(() => step(hall, set({ world })))).toMatchObject({
      code: "invalidConfig",
      faults: [{ path: ["world", ...Object.keys(world)] }],
    });
  });

  test("takes the world knobs as they are", () => {
    expect(after(hall, set(hall.config)).config).toEqual(hall.config);
  });
});
