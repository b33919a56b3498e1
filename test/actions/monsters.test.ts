import { describe, expect, test } from "vitest";
import { step } from "../../src/index.js";
import { dungeon, litTorch, monsterOf, spawn, torch } from "../support/dungeon.js";
import { after, at, errorOf, expectRefusal, play, typesOf } from "../support/scene.js";

describe("spawnMonster", () => {
  test("announces the monster, and then that it is alerted", () => {
    const monster = { atMs: 0, monsterId: "monster-1", position: at(1, 0) };
    expect(play(dungeon("@."), spawn(at(1.2, 0), { kind: "orc", alerted: true })).events).toEqual([
      { type: "monsterSpawned", kind: "orc", ...monster },
      { type: "monsterAlerted", ...monster },
    ]);
  });

  test("makes a calm monster under the library's control", () => {
    expect(monsterOf(dungeon("a"))).toMatchObject({ kind: "goblin", control: "auto", alerted: false });
  });

  test("numbers monsters, and uses no id that is taken or was used before", () => {
    const state = after(
      dungeon("...."),
      spawn(at(0, 0)),
      { type: "removeMonster", monsterId: "monster-1" },
      spawn(at(1, 0), { id: "monster-3" }),
      spawn(at(2, 0)),
      spawn(at(3, 0)),
    );
    expect(state.monsters.map(({ id }) => id)).toEqual(["monster-3", "monster-4", "monster-5"]);
  });

  test.each([
    [0, {}, "occupied"],
    [1, {}, "occupied"],
    [2, {}, "blocked"],
    [3, {}, "blocked"],
    [4, {}, "blocked"],
    [5, { id: "a" }, "idTaken"],
    [5, { pocketConsumable: torch({ id: "brand" }) }, "idTaken"],
    [6, {}, "outsideMap"],
  ])("at x = %i with %j is refused: %s", (x, fields, code) => {
    expectRefusal(
      dungeon("@a#+=.", { players: [{ inventory: [torch({ id: "brand" })] }] }),
      spawn(at(x, 0), fields),
      code,
    );
  });

  test.each(["gobiln", "constructor"])("throws for the unknown kind %s, and names a known one", (kind) => {
    const error = errorOf(() => step(dungeon("."), spawn(at(0, 0), { kind })));
    expect(error).toMatchObject({ code: "unknownKind", message: expect.stringContaining("goblin") });
  });
});

describe("moveMonster", () => {
  const move = (to, fields) => ({ type: "moveMonster", monsterId: "a", to, ...fields });

  test("walks a straight line to a tile's centre, in silence", () => {
    expect(play(dungeon("a...b"), move(at(2.6, 0.2))).events).toEqual([
      { type: "monsterMoved", atMs: 0, monsterId: "a", position: at(3, 0), from: at(0, 0) },
    ]);
  });

  test.each([
    ["a#.", at(2, 0), "blocked"],
    ["a=.", at(2, 0), "blocked"],
    ["a#\n..", at(1, 1), "blocked"],
    ["ab.", at(2, 0), "occupied"],
    ["a@.", at(2, 0), "occupied"],
  ])("on %j to %j is refused: %s", (drawing, to, code) => {
    expectRefusal(dungeon(drawing), move(to), code);
  });

  test("opens a closed door and stops before it", () => {
    const moved = play(dungeon("a.+."), move(at(3, 0)));
    expect(typesOf(moved)).toEqual(["monsterMoved", "doorOpened"]);
    expect(monsterOf(moved.state).position).toEqual(at(1, 0));
  });

  test("within its own tile changes nothing", () => {
    const state = dungeon("a");
    expect(step(state, move(at(0.3, 0))).state).toBe(state);
  });

  test("teleports anywhere on the map, and nowhere else", () => {
    const state = dungeon("a+#b@");
    for (const x of [1, 2, 3, 4]) {
      expect(play(state, move(at(x, 0), { teleport: true })).events).toMatchObject([{ position: at(x, 0) }]);
    }
    expectRefusal(state, move(at(5, 0), { teleport: true }), "outsideMap");
  });
});

test("damageMonster takes hp, down to 0 and no lower", () => {
  const hurt = (amount) => ({ type: "damageMonster", monsterId: "a", amount });
  const { events } = play(dungeon("a"), hurt(2.5), hurt(99));
  expect(events).toMatchObject([
    { amount: 2.5, hp: 4.5 },
    { type: "monsterAlerted" },
    { amount: 99, hp: 0 },
    { type: "monsterDied" },
  ]);
});

test("removeMonster takes out that monster alone, and its pocket", () => {
  const state = dungeon("abc", { monsters: { b: { pocketConsumable: litTorch() } } });
  const removed = play(state, { type: "removeMonster", monsterId: "b" });
  expect(removed.state).toMatchObject({ monsters: [{ id: "a" }, { id: "c" }], groundItems: [] });
  expect(removed.events).toEqual([{ type: "monsterRemoved", atMs: 0, monsterId: "b", position: at(1, 0) }]);
});
