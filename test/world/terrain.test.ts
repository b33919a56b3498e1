import { describe, expect, test } from "vitest";
import {
  changedLightRegions,
  computeLightMap,
  createGame,
  darknessActive,
  hasLineOfSight,
  lightAt,
  step,
  terrainAt,
} from "../../src/index.js";
import { dungeon, monsterOf, spawn } from "../support/dungeon.js";
import { ghostOf, place, summon } from "../support/haunting.js";
import { after, at, errorOf, gameOn } from "../support/scene.js";

describe("positions", () => {
  test.each([
    [-0.51, "wall"],
    [-0.5, "floor"],
    [0.49, "floor"],
    [0.5, "litFloor"],
    [1.49, "litFloor"],
    [1.5, "wall"],
  ])("lie in the nearest tile, and a border in the later one: %f is %s", (coordinate, terrain) => {
    expect(terrainAt(gameOn(".,"), at(coordinate, 0))).toBe(terrain);
    expect(terrainAt(gameOn(".\n,"), at(0, coordinate, 40))).toBe(terrain);
  });

  test("a monster stands on a tile's centre, and players, entities and items anywhere", () => {
    const spot = at(0.3, -0.2, 0.7);
    const state = after(
      dungeon("....", { players: [{ position: spot, loadout: ["salt"] }] }),
      spawn(at(2.5, 0.4, 3), { id: "a" }),
      summon("ghost", "spirit", spot),
      place("salt", spot),
    );
    expect(monsterOf(state).position).toEqual(at(3, 0));
    for (const thing of [state.players[0], ghostOf(state), state.placedItems[0]]) expect(thing.position).toEqual(spot);
  });

  test("are copied from any object with x and y", () => {
    const vector = { x: -0, y: 2, z: 3, length: () => 0 };
    const { players } = createGame({ seed: 1, players: [{ position: vector }] });
    vector.y = 9;
    expect(players[0].position).toStrictEqual(at(0, 2, 3));
  });
});

describe("terrain", () => {
  test("is one of seven sorts, and wall outside the map", () => {
    const state = gameOn(".,#+'=_");
    const row = [-1, 0, 1, 2, 3, 4, 5, 6, 7].map((x) => terrainAt(state, at(x, 0)));
    expect(row).toEqual([
      "wall",
      "floor",
      "litFloor",
      "wall",
      "closedDoor",
      "openDoor",
      "window",
      "hidingSpot",
      "wall",
    ]);
  });

  test("opening one of two doors leaves the other closed, and both closed in the state before", () => {
    const before = gameOn(".+@+.");
    const opened = after(before, { type: "movePlayer", to: at(3, 0) });
    const seesPast = (state) => [at(0, 0), at(4, 0)].map((end) => hasLineOfSight(state, at(2, 0), end));
    const doors = (state) => [at(1, 0), at(3, 0)].map((door) => terrainAt(state, door));
    expect([seesPast(opened), seesPast(before), seesPast(opened)]).toEqual([
      [false, true],
      [false, false],
      [false, true],
    ]);
    expect(doors(before)).toEqual(["closedDoor", "closedDoor"]);
    expect(doors(opened)).toEqual(["closedDoor", "openDoor"]);
    expect(opened.map).toBe(before.map);
  });
});

describe("a world without a map", () => {
  const state = createGame({ seed: 1, depth: 9, players: [{}] });

  test("is open, endless and fully lit", () => {
    const far = at(-70_000, 1e6, -5);
    expect([terrainAt(state, far), lightAt(state, far), darknessActive(state)]).toEqual(["floor", 255, false]);
    expect(after(state, { type: "movePlayer", to: far }).players[0].position).toEqual(far);
  });

  test.each([
    ["a monster", () => step(state, spawn(at(1, 1)))],
    ["an entity that moves by itself", () => step(state, summon("ghost", "spirit", at(1, 1), "auto"))],
    ["a light map", () => computeLightMap(state)],
    ["changed light regions", () => changedLightRegions(state, state)],
    ["setTile", () => step(state, { type: "setTile", position: at(0, 0), terrain: "wall" })],
  ])("says that it needs one for %s", (_, call) => {
    expect(errorOf(call)).toMatchObject({ code: "mapRequired", message: expect.stringContaining("needs a map") });
  });
});
