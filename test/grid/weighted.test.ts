import { describe, expect, it } from "vitest";
import { createGame, distanceMap, findPath, lightAt } from "../../src/index.js";
import { expectError } from "../support/errors.js";
import { after, at, gameOn } from "../support/scene.js";

const FAR = Number.POSITIVE_INFINITY;

describe("findPath with extraCost", () => {
  const state = gameOn("..,..\n.###.\n.....");
  const path = (extraCost, from = at(0, 0), to = at(4, 0)) => findPath(state, from, to, { extraCost });
  const inLight = (cost) => (tile) => (lightAt(state, tile) > 0 ? cost : 0);

  it("keeps to the dark when that is cheaper, and counts what it pays", () => {
    expect([path(inLight(3)).cost, path(inLight(5)).cost, path(inLight(FAR)).tiles[4]]).toEqual([7, 8, at(2, 2)]);
  });

  it("charges for the last tile and not for the first", () => {
    expect([
      path(inLight(FAR), at(2, 0)).cost,
      path(inLight(FAR), at(0, 0), at(2, 0)),
      path(() => FAR, at(0, 0), at(0, 0)),
    ]).toEqual([2, null, { tiles: [at(0, 0)], cost: 0 }]);
  });

  it("ends whatever the size of the costs", () => {
    expect(path(() => 1e300).tiles.at(-1)).toEqual(at(4, 0));
  });

  it("lets the function ask about other states and paths", () => {
    const walled = after(state, { type: "setTile", position: at(2, 0), terrain: "wall" });
    expect(path((tile) => (findPath(walled, tile, at(4, 2)) ? 0 : 0.5)).cost).toBe(4.5);
  });

  it.each([-1, Number.NaN, undefined, "1"])("names the tile for which it got %s", (cost) => {
    expectError(() => path(() => cost), "invalidInput", /extraCost gave .* for \(4, 0\)\. Return 0 or more/);
  });

  it("needs a function, and a map", () => {
    expectError(() => path(3), "invalidInput", "extraCost: got 3. Use a function");
    expectError(
      () => findPath(createGame({ seed: 1 }), at(0, 0), at(1, 0), { extraCost: () => 0 }),
      "mapRequired",
      "extraCost needs a map",
    );
  });
});

describe("distanceMap", () => {
  const state = gameOn("..+..*.\n..###..");
  const plain = (map) => ({ ...map, distances: [...map.distances] });

  it("gives the walk to the nearest goal, through closed doors and not through locked ones", () => {
    expect(plain(distanceMap(state, [at(0, 0), at(4.2, 0)]))).toEqual({
      ...{ x: 0, y: 0, width: 7, height: 2 },
      distances: [0, 1, 2, 1, 0, FAR, FAR, 1, Math.SQRT2, FAR, FAR, FAR, FAR, FAR],
    });
  });

  it("covers only what maxTiles can reach, its edge included", () => {
    expect(plain(distanceMap(state, [at(4, 0)], { maxTiles: 1 }))).toEqual({
      x: 3,
      y: 0,
      width: 3,
      height: 2,
      distances: [1, 0, FAR, FAR, FAR, FAR],
    });
  });

  it("is endless everywhere without a goal that can be stood on", () => {
    expect(new Set(distanceMap(state, [at(2, 1), at(-4, 0)]).distances)).toEqual(new Set([FAR]));
  });

  it("names bad input", () => {
    expectError(() => distanceMap(state, at(0, 0)), "invalidInput", "distanceMap: goals: got an object. Use a list");
    expectError(() => distanceMap(state, [], { maxTiles: -1 }), "invalidInput", "maxTiles: got -1");
    expectError(() => distanceMap(createGame({ seed: 1 }), []), "mapRequired", "distanceMap needs a map");
  });
});
