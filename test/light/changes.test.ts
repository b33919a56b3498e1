import { describe, expect, test } from "vitest";
import { changedLightRegions, computeLightMap } from "../../src/index.js";
import { BURN, lamp, litTorch, teleport } from "../support/dungeon.js";
import { after, at, gameOn, openFloor } from "../support/scene.js";

const WHOLE = { x: 0, y: 0, width: 60, height: 40 };
const rooms = [
  { id: "hall", x: 40, y: 30, width: 4, height: 3 },
  { id: "cellar", x: 50, y: 30, width: 2, height: 2 },
];
const field = () => gameOn(openFloor(60, 40), { rooms });

const square = (x, y, reach) => ({ x: x - reach, y: y - reach, width: 2 * reach + 1, height: 2 * reach + 1 });
const named = (id, x, y, radius = 3) => lamp(at(x, y), radius, 200, { id });
const lay = (x, y, terrain) => ({ type: "setTile", position: at(x, y), terrain });
const relight = (lighting) => ({ type: "setConfig", config: { lighting } });
const inReadingOrder = (regions) => regions.toSorted((a, b) => a.y - b.y || a.x - b.x);

/** The regions that the actions change, once it is checked that nothing changed outside them. */
function changedBy(before, ...actions) {
  const next = after(before, ...actions);
  const regions = changedLightRegions(before, next);
  const [was, is] = [before, next].map((state) => {
    const pixels = new Int32Array(computeLightMap(state).rgba.buffer);
    for (const { x, y, width, height } of regions) {
      for (let row = y; row < y + height; row++) pixels.fill(0, row * 60 + x, row * 60 + x + width);
    }
    return pixels.join();
  });
  expect(is === was).toBe(true);
  return inReadingOrder(regions);
}

describe("changedLightRegions", () => {
  const lit = () => after(field(), named("a", 5, 5), named("b", 15, 5), named("c", 25, 5), named("d", 35, 5));

  test("is empty when the light stays as it is", () => {
    const carried = after(lit(), { type: "addPlayer", player: { position: at(9, 9), inventory: [litTorch()] } });
    expect(changedBy(carried, BURN, teleport(at(9.3, 9)), named("b", 15, 5), relight({ flickerAmplitude: 0 }))).toEqual(
      [],
    );
  });

  test("is the reach of a light that comes or goes, wherever it is in the list", () => {
    expect(changedBy(lit(), named("e", 20, 20, 5))).toEqual([square(20, 20, 4)]);
    for (const [index, id] of [..."abcd"].entries()) {
      expect(changedBy(lit(), { type: "removeLight", id })).toEqual([square(5 + 10 * index, 5, 2)]);
    }
  });

  test("leaves out the lights that stay between two that change", () => {
    const regions = changedBy(lit(), { type: "removeLight", id: "a" }, { type: "removeLight", id: "d" });
    expect(regions).toEqual([square(5, 5, 2), square(35, 5, 2)]);
  });

  test.each([
    ["colour", { color: [255, 0, 0] }, 2],
    ["intensity", { intensity: 9 }, 2],
    ["radius", { radius: 4 }, 3],
  ])("notices a light's %s", (_, change, reach) => {
    expect(changedBy(lit(), { ...named("b", 15, 5), ...change })).toEqual([square(15, 5, reach)]);
    expect(changedBy(lit(), { ...named("a", 5, 5), ...change })).toEqual([square(5, 5, reach)]);
  });

  test("notices a second torch that is just like the first, and its going", () => {
    const drop = (id) => ({ type: "addItem", item: litTorch({ id }), to: { position: at(20, 20) } });
    const one = after(field(), drop("first"));
    expect(changedBy(one, drop("second"))).toEqual([square(20, 20, 5)]);
    expect(changedBy(after(one, drop("second")), { type: "removeItem", itemId: "first" })).toEqual([square(20, 20, 5)]);
  });

  test("is one region for a step, and two for a leap", () => {
    const state = after(field(), { type: "addPlayer", player: { position: at(20, 20), inventory: [litTorch()] } });
    expect(changedBy(state, teleport(at(21, 20)))).toEqual([{ x: 13, y: 13, width: 16, height: 15 }]);
    expect(changedBy(state, teleport(at(20, 21)))).toEqual([{ x: 13, y: 13, width: 15, height: 16 }]);
    expect(changedBy(state, teleport(at(35, 20)))).toEqual([{ x: 13, y: 13, width: 30, height: 15 }]);
    expect(changedBy(state, teleport(at(36, 20)))).toEqual([square(20, 20, 7), square(36, 20, 7)]);
  });

  test("stops at the map's edge", () => {
    expect(changedBy(field(), named("a", 0, 39))).toEqual([{ x: 0, y: 37, width: 3, height: 3 }]);
  });

  test("covers a changed tile, the tiles beside it, and the lights that reach it", () => {
    expect(changedBy(lit(), lay(20, 20, "litFloor"))).toEqual([square(20, 20, 1)]);
    expect(changedBy(lit(), lay(16, 5, "wall"), lay(20, 20, "wall"))).toEqual([square(15, 5, 2), square(20, 20, 1)]);
  });

  test("covers a tile that changes again or changes back, and no tile that changed earlier", () => {
    const built = after(lit(), lay(20, 20, "wall"), lay(30, 20, "wall"));
    expect(changedBy(built, lay(20, 20, "litFloor"))).toEqual([square(20, 20, 1)]);
    expect(changedBy(built, lay(20, 20, "floor"))).toEqual([square(20, 20, 1)]);
  });

  test("covers a switched room and its doors", () => {
    const state = after(field(), lay(39, 31, "closedDoor"));
    const regions = changedBy(state, { type: "setRoomLight", roomId: "hall", on: false });
    expect(regions).toEqual([{ x: 39, y: 29, width: 6, height: 5 }]);
  });

  test.each([{ enabled: false }, { roomBrightness: 9 }, { litFloorBrightness: 9 }])(
    "is the whole map after %j",
    (knobs) => {
      expect(changedBy(lit(), relight(knobs))).toEqual([WHOLE]);
    },
  );

  test("is the whole map between two maps", () => {
    expect(changedLightRegions(gameOn("..,"), field())).toEqual([WHOLE]);
  });

  test("is empty on a floor that is not dark", () => {
    expect(changedBy(after(field(), relight({ enabled: false })), named("a", 5, 5))).toEqual([]);
  });

  test("never adds up to more tiles than the map has", () => {
    const crowd = Array.from({ length: 300 }, (_, id) => named(`${id}`, 3 * (id % 20), 2 * Math.floor(id / 20)));
    expect(changedBy(field(), ...crowd)).toEqual([WHOLE]);
  });

  test("joins up to 256 regions, and leaves more as they are, since joining compares every pair", () => {
    const heap = (count) =>
      Array.from({ length: count }, (_, id) => lamp(at(9, 9), 1, id % 256, { id: `${id}`, color: [id >> 8, 0, 0] }));
    expect([256, 257].map((count) => changedBy(field(), ...heap(count)).length)).toEqual([1, 257]);
  });

  test("stays small when hundreds of small lights change", () => {
    const crowd = Array.from({ length: 300 }, (_, id) => named(`${id}`, 3 * (id % 20), 2 * Math.floor(id / 20), 1));
    expect(changedBy(field(), ...crowd)).toEqual(crowd.map(({ position }) => square(position.x, position.y, 0)));
  });
});
