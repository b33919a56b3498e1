import { describe, expect, it } from "vitest";
import { eventsFor, lightAt } from "../../src/index.js";
import { dungeon, litTorch, teleport } from "../support/dungeon.js";
import { place } from "../support/haunting.js";
import { after, at, eventsOf, gameOn, play, typesOf } from "../support/scene.js";

const torchAt = (position, id = "torch") => ({ type: "addItem", item: litTorch({ id }), to: { position } });
const build = (position, terrain = "wall") => ({ type: "setTile", position, terrain });
const restingPlace = (state, position, terrain) =>
  after(state, torchAt(position), build(position, terrain)).groundItems[0].position;

describe("an item on a tile that stops being ground", () => {
  it.each(["closedDoor", "wall", "window"])("is pushed out of the %s, where it can be taken", (terrain) => {
    const step = play(after(gameOn("#@'.#"), torchAt(at(2, 0))), build(at(2, 0), terrain));
    expect(step.events.slice(1)).toEqual([
      { type: "itemMoved", atMs: 0, itemId: "torch", position: at(1, 0), from: at(2, 0) },
    ]);
    expect(lightAt(step.state, at(3, 0)) > 0).toBe(terrain === "window");
    expect(typesOf(play(step.state, { type: "pickUpItem" }))).toEqual(["itemPickedUp"]);
  });

  it("goes to the side of the player with the shortest walk, past a closed door if need be", () => {
    expect(restingPlace(gameOn("@......@"), at(4, 0))).toEqual(at(5, 0));
    expect(restingPlace(gameOn("@......@"), at(3, 0))).toEqual(at(2, 0));
    expect(restingPlace(gameOn("@#....\n.####.\n......"), at(3, 0))).toEqual(at(4, 0));
    expect(restingPlace(gameOn("@.+.."), at(3, 0))).toEqual(at(1, 0));
  });

  it("goes to the nearest ground if nobody can come, and keeps its height", () => {
    expect(restingPlace(gameOn("@#..#"), at(3, 0, 2))).toEqual(at(2, 0, 2));
    expect(restingPlace(gameOn("#.#\n###\n#@#"), at(1, 0))).toEqual(at(1, 2));
    expect(restingPlace(gameOn(".@."), at(1, 0))).toEqual(at(2, 0));
  });

  it("stays if there is no ground at all, or if the tile is still ground", () => {
    expect(restingPlace(gameOn("@"), at(0, 0))).toEqual(at(0, 0));
    expect(restingPlace(gameOn("@.."), at(1.25, 0), "hidingSpot")).toEqual(at(1.25, 0));
  });

  it("takes none from other tiles along", () => {
    const state = after(
      gameOn("@..."),
      torchAt(at(2, 0), "a"),
      torchAt(at(3, 0), "b"),
      torchAt(at(2.4, 0), "c"),
      build(at(2, 0)),
    );
    expect(state.groundItems.map(({ position }) => position.x)).toEqual([1, 3, 1]);
  });
});

describe("a placed item", () => {
  const room = gameOn("@....#@\n.....#.", { players: [{ loadout: ["crucifix", "salt"] }, {}] });

  it("is pushed with its charges, and everyone learns of it", () => {
    const before = after(room, place("crucifix", at(2, 0)));
    const step = play(before, build(at(2, 0)));
    expect(step.state.placedItems).toEqual([{ ...before.placedItems[0], position: at(1, 0) }]);
    expect(eventsFor(before, step, "player-2")).toEqual([
      { type: "itemMoved", atMs: 0, itemId: "item-1", itemType: "crucifix", position: at(1, 0), from: at(2, 0) },
    ]);
  });

  it("stays a line of salt if it could be poured so, and is otherwise swept into a pile", () => {
    const pushed = (lineEnd) => after(room, place("salt", at(2, 0), { lineEnd }), build(at(2, 0))).placedItems[0];
    expect(pushed(at(1, 1))).toMatchObject({ position: at(1, 0), lineEnd: at(1, 1) });
    expect(pushed(at(3, 0))).toMatchObject({ position: at(1, 0), lineEnd: null });
  });
});

describe("an item that falls from someone who is walled in", () => {
  it("is pushed out of a monster's wall", () => {
    const state = after(dungeon("@.a.", { monsters: { a: { pocketConsumable: litTorch() } } }), build(at(2, 0)));
    const step = play(state, { type: "damageMonster", monsterId: "a", amount: 99 });
    expect(typesOf(step).slice(-2)).toEqual(["itemDropped", "itemMoved"]);
    expect(step.state.groundItems[0].position).toEqual(at(1, 0));
  });

  it("is pushed out of a player's", () => {
    const state = after(gameOn("@#", { players: [{ inventory: [litTorch()] }] }), teleport(at(1, 0)));
    expect(eventsOf(play(state, { type: "dropItem" }), "itemMoved")).toMatchObject([
      { position: at(0, 0), from: at(1, 0) },
    ]);
  });
});
