import { describe, expect, test } from "vitest";
import { step, viewFor } from "../../src/index.js";
import { teleport } from "../support/dungeon.js";
import { ATTEMPT, haunting, place, SAGE, START_HUNT } from "../support/haunting.js";
import { after, at, errorOf, expectRefusal, gameOn, play } from "../support/scene.js";

const PICK_UP = { type: "pickUpItem" };
const loadout = ["crucifix", "salt", "sage"];
const open = () => haunting({ loadout });
const indoors = (drawing) => gameOn(drawing, { players: [{ loadout }] });

describe.each([
  ["crucifix", "item-1", 2.5, 2],
  ["salt", "item-2", 2, 3],
])("placing: %s", (itemType, itemId, reach, charges) => {
  test("moves it from the loadout to the ground, with all its charges", () => {
    const { state, events } = play(open(), place(itemType, at(1, 0.5)));
    expect(state.placedItems).toEqual([{ id: itemId, type: itemType, position: at(1, 0.5), lineEnd: null, charges }]);
    expect(state.players[0].loadout.map(({ type }) => type)).toEqual(loadout.filter((type) => type !== itemType));
    expect(events).toEqual([
      { type: "protectionItemPlaced", atMs: 0, itemId, itemType, position: at(1, 0.5), playerId: "player-1" },
    ]);
  });

  test("is at the player's feet by default", () => {
    expect(after(open(), teleport(at(7, 8, 9)), place(itemType)).placedItems[0].position).toEqual(at(7, 8, 9));
  });

  test(`reaches ${reach} m in three dimensions, and so does picking it up`, () => {
    const placed = after(open(), place(itemType, at(0, 0)));
    for (const along of [(meters) => at(meters, 0), (meters) => at(0, 0.6 * meters, 0.8 * meters)]) {
      expect(after(open(), place(itemType, along(reach))).placedItems).toHaveLength(1);
      expectRefusal(open(), place(itemType, along(reach + 0.001)), "outOfReach");
      expect(after(placed, teleport(along(reach)), PICK_UP).placedItems).toEqual([]);
      expectRefusal(after(placed, teleport(along(reach + 0.001))), PICK_UP, "outOfReach");
    }
  });

  test.each([...".,'_"])("is allowed on and past %s", (symbol) => {
    for (const x of [1, 2])
      expect(after(indoors(`@${symbol}.`), place(itemType, at(x, 0))).placedItems).toHaveLength(1);
  });

  test.each([..."#+="])("is refused on and past %s, and so is picking it up", (symbol) => {
    const state = indoors(`@${symbol}.`);
    for (const x of [1, 2]) expectRefusal(state, place(itemType, at(x, 0)), "blocked");
    expectRefusal(after(state, place(itemType), teleport(at(2, 0))), PICK_UP, "blocked");
  });

  test("is refused outside the map, and in the wall where the player has been put", () => {
    expectRefusal(indoors("@#"), place(itemType, at(-1, 0)), "outsideMap");
    expectRefusal(after(indoors("@#"), teleport(at(1, 0))), place(itemType), "blocked");
  });

  test("reaches past one corner, and not between two", () => {
    expect(after(indoors("@#\n.."), place(itemType, at(1, 1))).placedItems).toHaveLength(1);
    expectRefusal(indoors("@#\n#."), place(itemType, at(1, 1)), "blocked");
  });

  test("is allowed in mid-hunt", () => {
    expect(after(open(), ...START_HUNT, place(itemType)).placedItems).toHaveLength(1);
  });

  test("needs the item in the loadout", () => {
    expectRefusal(after(open(), place(itemType)), place(itemType), "noSuchItem");
    expectRefusal(open(), place(itemType, undefined, { itemId: "item-3" }), "noSuchItem");
  });

  test("takes the first of its type, or the one that is named", () => {
    const two = haunting({ loadout: [itemType, itemType] });
    expect(after(two, place(itemType)).placedItems).toMatchObject([{ id: "item-1" }]);
    expect(after(two, place(itemType, undefined, { itemId: "item-2" })).placedItems).toMatchObject([{ id: "item-2" }]);
  });
});

describe("a line of salt", () => {
  const line = (position, lineEnd) => place("salt", position, { lineEnd });

  test("is up to 2 m long, and only its start must be within reach", () => {
    expect(after(open(), line(at(2, 0), at(4, 0))).placedItems).toMatchObject([
      { position: at(2, 0), lineEnd: at(4, 0) },
    ]);
    expect(step(open(), line(at(2, 0), at(4.001, 0))).refusal).toEqual({
      code: "lineTooLong",
      message: "A line of salt is at most 2 m long.",
    });
  });

  test("neither ends in a wall nor crosses one", () => {
    const state = indoors("@#.");
    expectRefusal(state, line(at(0, 0), at(1, 0)), "blocked");
    expectRefusal(state, line(at(0, 0), at(2, 0)), "blocked");
    expectRefusal(state, line(at(0, 0), at(0, 1)), "outsideMap");
  });

  test.each(["crucifix", "sage"])("cannot be made of %s", (itemType) => {
    expect(errorOf(() => step(open(), place(itemType, at(0, 0), { lineEnd: at(1, 0) }))).code).toBe("invalidInput");
  });
});

describe("picking up a placed item", () => {
  test("returns it to a slot with the charges that it has left, which it keeps when placed again", () => {
    const used = after(haunting({ loadout: ["crucifix"], position: at(1, 0) }), place("crucifix"), ATTEMPT);
    const { state, events } = play(used, PICK_UP);
    expect(state.players[0].loadout).toEqual([{ id: "item-1", type: "crucifix", charges: 1 }]);
    expect(events).toEqual([
      {
        type: "itemPickedUp",
        atMs: 0,
        itemId: "item-1",
        itemType: "crucifix",
        position: at(0, 0),
        playerId: "player-1",
      },
    ]);
    expect(after(state, place("crucifix")).placedItems).toMatchObject([{ id: "item-1", charges: 1 }]);
  });

  test("is open to anyone with a free slot", () => {
    const players = [{ loadout: ["salt"] }, { loadout: ["sage", "sage", "sage"] }];
    const state = after(haunting({ players }), place("salt"));
    const pickUp = { ...PICK_UP, playerId: "player-2" };
    expectRefusal(state, pickUp, "noFreeSlot");
    expect(after(state, { ...SAGE, playerId: "player-2" }, pickUp).players[1].loadout[2].type).toBe("salt");
  });
});

test("every player's view has all placed items with their charges, seen or not, and their own loadout", () => {
  const players = [{ loadout: ["crucifix", "sage"] }, { loadout: ["salt"] }];
  const state = after(haunting({ drawing: "@G#@", players }), place("crucifix"), ATTEMPT);
  for (const [id, type, charges] of [
    ["player-1", "sage", 1],
    ["player-2", "salt", 3],
  ]) {
    expect(viewFor(state, id)).toMatchObject({
      placedItems: [{ type: "crucifix", position: at(0, 0), charges: 1 }],
      self: { loadout: [{ type, charges }] },
    });
  }
});
