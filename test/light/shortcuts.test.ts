import { describe, expect, test, vi } from "vitest";
import { computeLightMap, createGame, createMap, lightAt } from "../../src/index.js";
import { falloffTable } from "../../src/light/falloff.js";
import { lamp, litTorch, spawn, times } from "../support/dungeon.js";
import { after, at, gameOn, openFloor } from "../support/scene.js";

// Work that is saved leaves no mark on any result, so these tests see which parts of a state a question reads.

/** A copy of `state` that notes who is read in one of its lists. `readBy` gives their ids for one question. */
function spyOn(state, list) {
  const read = new Set();
  const get = (record, key) => {
    read.add(record.id);
    return record[key];
  };
  const readBy = (question) => {
    read.clear();
    question();
    return [...read].sort().join("");
  };
  return { spied: { ...state, [list]: state[list].map((record) => new Proxy(record, { get })) }, readBy };
}

describe("a renderer that asks about each tile", () => {
  const floor = gameOn(openFloor(20, 1), { players: [{ position: at(0, 0) }] });
  const flame = { type: "addItem", item: litTorch(), to: { position: at(1, 0) } };
  const bearers = (count) => Array.from({ length: count }, (_, index) => spawn(at(index + 2, 0)));

  test.each([
    ["a crowd", [...bearers(6), ...times(6, flame)]],
    ["a host's light", [lamp(at(1, 0), 5, 255)]],
  ])("has the lights of %s gathered once", (_, actions) => {
    const { spied, readBy } = spyOn(after(floor, ...actions), "players");
    expect(readBy(() => lightAt(spied, at(0, 0)))).not.toBe("");
    expect(readBy(() => lightAt(spied, at(1, 0)))).toBe("");
  });

  test("leaves nothing behind for a state with only a dozen things in it", () => {
    const { spied, readBy } = spyOn(after(floor, ...bearers(6), ...times(5, flame)), "players");
    lightAt(spied, at(0, 0));
    expect(readBy(() => lightAt(spied, at(1, 0)))).not.toBe("");
  });
});

test("a light map asks about the switches of only the rooms that touch its region", () => {
  const rooms = [at(1, 5), at(9, 5), at(5, 1), at(5, 9)].map((corner, index) => ({
    id: "wens"[index],
    ...corner,
    width: 2,
    height: 2,
  }));
  const state = createGame({ seed: 1, map: createMap(12, 12, () => "floor", { rooms }) });
  const askedAbout = (region) => {
    const ids = [];
    computeLightMap({ ...state, switchedOffRoomIds: { includes: (id) => ids.push(id) } }, { region });
    return ids.join("");
  };
  expect(askedAbout({ x: 4, y: 4, width: 4, height: 4 })).toBe("");
  expect(askedAbout({ x: 3, y: 3, width: 6, height: 6 })).toBe("wens");
});

describe("a light map works out a light's colours", () => {
  const state = after(gameOn(openFloor(20, 20)), lamp(at(10, 10), 3, 255));

  function isWorkedOut(region) {
    const [light] = state.lights;
    const get = vi.fn(Reflect.get);
    computeLightMap({ ...state, lights: [{ ...light, color: new Proxy(light.color, { get }) }] }, { region });
    return get.mock.calls.length > 0;
  }

  test.each([
    ["west", at(7, 10), at(6, 10)],
    ["east", at(12, 10), at(13, 10)],
    ["north", at(10, 7), at(10, 6)],
    ["south", at(10, 12), at(10, 13)],
  ])("only if it reaches a region to the %s", (_, reached, beyond) => {
    expect(isWorkedOut({ ...reached, width: 2, height: 2 })).toBe(true);
    expect(isWorkedOut({ ...beyond, width: 2, height: 2 })).toBe(false);
  });

  test("not for an empty region", () => {
    expect(isWorkedOut({ x: 10, y: 10, width: 0, height: 0 })).toBe(false);
  });
});

describe("the falloff of a light", () => {
  const style = (red, radius = 64) => ({ radius, intensity: 200, color: [red, 1, 2] });

  test("is worked out once for all lights that look alike", () => {
    const table = falloffTable(style(0));
    falloffTable(style(1));
    expect(falloffTable(style(0))).toBe(table);
  });

  test("is forgotten in the end, so that a colour that keeps changing cannot fill the memory", () => {
    const table = falloffTable(style(0, 3));
    for (let red = 0; red < 256; red++) falloffTable(style(red));
    expect(falloffTable(style(0, 3))).not.toBe(table);
    expect(falloffTable(style(0, 3))).toEqual(table);
    expect(falloffTable(style(255))).toBe(falloffTable(style(255)));
  });
});
