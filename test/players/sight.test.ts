import { describe, expect, test } from "vitest";
import { lightAt, viewFor } from "../../src/index.js";
import { corridor, dungeon, expectPicture, lamp, litTorch, showOnly, torch } from "../support/dungeon.js";
import { after, at, gameOn, openFloor } from "../support/scene.js";

const seenBy = (state, playerId) => viewFor(state, playerId).tiles.map(({ position }) => position);
const expectView = (state, picture, playerId) =>
  expectPicture(state, showOnly(state, seenBy(state, playerId)), picture);
const lying = (position) => ({ type: "addItem", item: litTorch(), to: { position } });

describe("a player sees", () => {
  test("the tiles beside them in the pitch dark, walls included", () => {
    expectView(gameOn(".#...\n.@+..\n.....\n....."), ".#.??\n..+??\n...??\n?????");
  });

  test("a farther tile at a brightness of 90, and not 89", () => {
    const state = after(gameOn("@....."), lamp(at(3, 0), 1, 90), lamp(at(4, 0), 1, 89, { id: "dim" }));
    expectView(state, "..?.??");
  });

  test("five tiles ahead by their own torch", () => {
    expectView(gameOn("@........", { players: [{ inventory: [litTorch()] }] }), "......???");
  });

  test("within a circle of 16 tiles", () => {
    const seen = seenBy(gameOn(openFloor(20, 20), { depth: 1, players: [{ position: at(0, 0) }] }));
    for (const tile of [at(16, 0), at(0, 16), at(11, 11)]) expect(seen).toContainEqual(tile);
    for (const tile of [at(17, 0), at(16, 1), at(12, 11)]) expect(seen).not.toContainEqual(tile);
  });

  test("nothing behind a wall or a closed door, however bright, but through a window", () => {
    expectView(gameOn(",#@=,+,"), "?#.=,+?");
  });

  test("a torchbearer and its surroundings from far off, and nothing of a monster without a flame", () => {
    const carrying = (pocketConsumable) => corridor(14, { monsters: { a: { pocketConsumable } } });
    expectView(carrying(litTorch()), "..?????????......");
    expect(viewFor(carrying(litTorch())).monsters).toMatchObject([{ id: "a", hasLitTorch: true }]);
    expect(viewFor(carrying(torch())).monsters).toEqual([]);
  });

  test("a monster without a flame when it is beside them, or in another's light", () => {
    const state = dungeon("@a.b.....cd", { monsters: { d: { pocketConsumable: litTorch() } } });
    expect(viewFor(state).monsters.map(({ id }) => id)).toEqual(["a", "c", "d"]);
  });
});

describe.each([..."#+"])("the tile %s shows only by the light on the player's side", (symbol) => {
  const row = ["@", ".", ".", symbol, ".", ".", "@"];

  test.each([
    ["across", "", at(1, 0), at(3, 0)],
    ["down", "\n", at(0, 1), at(0, 3)],
  ])("in a row that runs %s", (_, joint, flame, barrier) => {
    const state = after(gameOn(row.join(joint)), lying(flame));
    expect(seenBy(state, "player-1")).toContainEqual(barrier);
    expect(seenBy(state, "player-2")).not.toContainEqual(barrier);
    expect(lightAt(state, barrier)).toBeGreaterThan(90);
  });

  test("and is dark even to a player who stands right behind it", () => {
    const { tiles } = viewFor(after(gameOn(`..${symbol}@`), lying(at(1, 0))));
    expect(tiles[0]).toMatchObject({ position: at(2, 0), brightness: 0 });
  });
});

test("a lit room shows all its walls from within", () => {
  const drawing = "#######\n#,,,,,#\n#,,,,,#\n#,,,,,#\n#######";
  expectView(gameOn(drawing, { players: [{ position: at(3, 2) }] }), drawing);
});
