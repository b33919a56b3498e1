import { describe, expect, it } from "vitest";
import { createGame, slide, terrainAt } from "../../src/index.js";
import { dungeon } from "../support/dungeon.js";
import { after, at, expectRefusal, play, typesOf } from "../support/scene.js";

const floor = (drawing, setup) => dungeon(drawing.replaceAll("/", "\n"), setup);
const walk = (x, y) => ({ type: "walkPlayer", by: { x, y } });
const endOf = (state, ...walks) => after(state, ...walks).players[0].position;
const near = (x, y) => ({ x: expect.closeTo(x, 9), y: expect.closeTo(y, 9) });

describe("walkPlayer", () => {
  it("goes the whole way over open ground, with the events and noise of movePlayer", () => {
    const state = floor("@../.../...");
    expect(play(state, walk(1.3, 0.7))).toEqual(play(state, { type: "movePlayer", to: at(1.3, 0.7) }));
  });

  it("stops a radius short of a wall, a window, a locked door and a monster", () => {
    for (const drawing of ["@.#.", "@.=.", "@.*.", "@.a."])
      expect(endOf(floor(drawing), walk(9, 0))).toEqual(near(1.2, 0));
    expect(endOf(floor("@.#.", { config: { players: { radiusTiles: 0.45 } } }), walk(9, 0))).toEqual(near(1.05, 0));
  });

  it("slides along a wall without snagging on its joints", () => {
    expect(endOf(floor("@......./########"), walk(6, 6))).toEqual(near(6, 0.2));
  });

  it("rolls round a corner into a doorway", () => {
    const state = floor("..#../@.'../..#..", { players: [{ position: at(0, 1.35) }] });
    expect(endOf(state, walk(4, 0)).x).toBeGreaterThan(3.5);
  });

  it("does not pass a seam", () => {
    expect(endOf(floor("@#/#."), walk(5, 5))).toEqual(near(0.2, 0.2));
  });

  it("opens a closed door that it presses on, and not one that it walks past", () => {
    const pressed = play(floor("@+."), walk(2, 0));
    expect([typesOf(pressed), pressed.state.players[0].position]).toEqual([
      ["playerMoved", "doorOpened"],
      near(0.2, 0),
    ]);
    expect(terrainAt(after(floor("@../#+#"), walk(2, 0)), at(1, 1))).toBe("closedDoor");
  });

  it("is not pushed by a wall that is already too near, and goes no nearer", () => {
    const state = floor("@../###", { players: [{ position: at(0, 0.49) }] });
    expect(endOf(state, walk(1, 1))).toEqual(near(1, 0.49));
  });

  it("leads out of a wall that was built on the player", () => {
    const walledIn = after(floor("@.."), { type: "setTile", position: at(0, 0), terrain: "wall" });
    expect(endOf(walledIn, walk(2, 0))).toEqual(at(2, 0));
  });

  it("keeps the height, and needs no map", () => {
    const state = createGame({ seed: 1, players: [{ position: at(0, 0, 2) }] });
    expect([endOf(state, walk(1e9, 3), walk(1e9, 0)), slide(state, at(0, 0, 2), at(1, 1))]).toEqual([
      at(1e9, 3, 2),
      at(1, 1, 2),
    ]);
  });

  it("changes nothing when it cannot move", () => {
    const state = after(floor("@#"), walk(1, 0));
    expect([after(state, walk(1e9, 0)), after(state, walk(0, 0))].map((each) => each === state)).toEqual([true, true]);
  });
});

describe("slide", () => {
  it("takes the radius from its options, a state's config or the default", () => {
    const state = floor("@a.#", { config: { players: { radiusTiles: 0.1 } } });
    const ends = [[state], [state, { radiusTiles: 0.4 }], [state.map]].map(([ground, options]) =>
      slide(ground, at(0, 0), at(9, 0), options),
    );
    expect(ends).toEqual([near(2.4, 0), near(2.1, 0), near(2.2, 0)]);
  });
});

describe("openDoor", () => {
  const open = (x, y) => ({ type: "openDoor", position: at(x, y) });

  it("opens a closed door beside the player, who stays", () => {
    const step = play(floor("@./.+"), open(1, 1));
    expect(step.events).toEqual([{ type: "doorOpened", atMs: 0, position: at(1, 1) }]);
    expect(terrainAt(step.state, at(1, 1))).toBe("openDoor");
  });

  it.each([
    ["@.+", 2, 0, "outOfReach"],
    ["@'", 1, 0, "notClosed"],
    ["@.", -1, 0, "notClosed"],
    ["@*", 1, 0, "blocked"],
    ["@#/#+", 1, 1, "blocked"],
  ])("is refused in %s at (%i, %i): %s", (drawing, x, y, code) => expectRefusal(floor(drawing), open(x, y), code));
});
