import { expect, it } from "vitest";
import { canReach, createGame, distanceMap, findPath, playerOf, roomAt } from "../../src/index.js";
import { expectError } from "../support/errors.js";
import { after, at, gameOn } from "../support/scene.js";

const rooms = [
  { id: "hall", x: 0, y: 0, width: 2, height: 1 },
  { id: "wing", x: 1, y: 0, width: 2, height: 1 },
];
const state = gameOn("@@.=.", { rooms, config: { world: { metersPerTile: 2 } } });

it("playerOf gives a player's record", () => {
  expect(playerOf(state, "player-2")).toStrictEqual(state.players[1]);
  expect(playerOf(gameOn("@")).id).toBe("player-1");
  expectError(() => playerOf(state, "player-3"), "unknownId", /^playerOf: playerId: got "player-3"/);
});

it("roomAt gives the first room that holds a tile", () => {
  expect([0, 1.49, 1.5, 4, -9].map((x) => roomAt(state, at(x, 0))?.id)).toEqual([
    "hall",
    "hall",
    "wing",
    undefined,
    undefined,
  ]);
  expect(roomAt(createGame({ seed: 1 }), at(0, 0))).toBeNull();
  expectError(() => roomAt(state, { x: 1 }), "invalidInput", /^roomAt: position: y/);
});

it("canReach measures in metres, the edge included, and stops at a window", () => {
  expect([4, 3.9].map((meters) => canReach(state, at(0, 0), at(2, 0), meters))).toEqual([true, false]);
  expect(canReach(state, at(2, 0), at(4, 0), 99)).toBe(false);
  expectError(() => canReach(state, at(0, 0), at(1, 0)), "invalidInput", /^canReach: meters: got nothing/);
});

it("a map stands for a game on it that has changed no tile", () => {
  const fresh = gameOn("@..\n.#.", { rooms: [{ id: "nook", x: 2, y: 0, width: 1, height: 2 }] });
  const ask = (world) => [
    findPath(world, at(0, 1), at(2, 1)),
    findPath(world, at(0, 1), at(2, 1), { extraCost: () => 1 }),
    distanceMap(world, [at(0, 0)]),
    roomAt(world, at(2, 1)),
  ];
  const answers = ask(fresh);
  expect(ask(after(fresh, { type: "setTile", position: at(1, 1), terrain: "floor" }))[0].cost).toBe(2);
  expect([ask(fresh.map), ask(JSON.parse(JSON.stringify(fresh.map)))]).toEqual([answers, answers]);
  expectError(() => findPath({ ...fresh.map, width: 9 }, at(0, 0), at(1, 0)), "invalidMap", /^findPath: map: /);
});

it("equal copies of a map share one check, and a copy that differs anywhere is read for itself", () => {
  const copy = () => JSON.parse(JSON.stringify(state.map));
  const hall = roomAt(copy(), at(0, 0));
  expect(roomAt(copy(), at(0, 0))).toBe(hall);

  const edited = copy();
  expect(roomAt(edited, at(0, 0)).id).toBe("hall");
  edited.rooms[0].id = "porch";
  expect(roomAt(edited, at(0, 0)).id).toBe("porch");
  edited.markers[0].position.x = 9;
  expectError(() => roomAt(edited, at(0, 0)), "invalidMap", /^roomAt: map: markers\[0\]/);
  expectError(() => findPath({ ...copy(), doors: [] }, at(0, 0), at(1, 0)), "invalidMap", /doors: unknown key/);
  expect(findPath({ ...copy(), rows: [".#.=."] }, at(0, 0), at(2, 0))).toBeNull();
});

it("only the last few copied maps are kept", () => {
  const roomOf = (id) => roomAt({ ...state.map, rooms: [{ ...rooms[0], id }] }, at(0, 0));
  const first = roomOf("first");
  for (const id of "abcd") roomOf(id);
  expect(roomOf("first")).not.toBe(first);
});
