import { describe, expect, it } from "vitest";
import { columns, dungeon, monsterOf, TURN, times, turns } from "../support/dungeon.js";
import { after, at, eventsOf, play } from "../support/scene.js";

const floor = (drawing, monsters, setup) => dungeon(drawing.replaceAll("/", "\n"), { monsters, ...setup });
const post = (x, y = 0) => ({ patrol: [at(x, y)] });
const send = (monsterId, x, y = 0) => ({ type: "updateMonster", monsterId, goal: at(x, y) });
const placesOf = (state) => state.monsters.map(({ position }) => position);
const movesIn = (state, count) => eventsOf(play(state, ...times(count, TURN)), "monsterMoved");

/** For each monster, its column after each of so many turns. */
function tracks(start, count) {
  const states = turns(start, count);
  return start.monsters.map((_, index) => columns(states, index));
}

describe("a monster under orders", () => {
  it("gets through a doorway that a sentry is posted in, and the sentry is back afterwards", () => {
    const state = floor("@#....#..../##b...a..../##....#..../##....'....", { a: post(6, 1) });
    expect(placesOf(after(state, send("b", 10, 1), ...times(10, TURN)))).toEqual([at(6, 1), at(10, 1)]);
  });

  it("gets past a row of sentries in a corridor, however slow it is", () => {
    const config = { monsters: { orc: { speed: 0.25 } } };
    const state = floor("abcd..", { a: { kind: "orc" }, b: post(1), c: post(2), d: post(3) }, { config });
    expect(placesOf(after(state, send("a", 5), ...times(24, TURN)))).toEqual([5, 1, 2, 3].map((x) => at(x, 0)));
  });

  it("steps round a comrade where there is room, and disturbs nobody", () => {
    const moves = movesIn(after(floor("ab../....", { b: post(1) }), send("a", 3)), 5);
    expect(moves.map(({ monsterId }) => monsterId)).toEqual(["a", "a", "a"]);
  });

  it("waits behind a comrade who is going the same way", () => {
    const state = after(floor("ab...."), send("a", 4), send("b", 5), TURN, TURN);
    expect(placesOf(state)).toEqual([at(1, 0), at(3, 0)]);
  });

  it("takes its post from one who only happens to stand there", () => {
    expect(placesOf(after(floor("a.b", { a: post(2) }), TURN, TURN))).toEqual([at(2, 0), at(1, 0)]);
  });

  it.each([
    ["the host steers", { control: "host" }],
    ["has no speed", { kind: "orc" }],
  ])("squeezes past one that %s, and leaves it where it is", (_, b) => {
    const state = floor("ab..", { b }, { config: { monsters: { orc: { speed: 0 } } } });
    expect(placesOf(after(state, send("a", 3), TURN, TURN))).toEqual([at(3, 0), at(1, 0)]);
  });

  it("opens a door behind one that cannot be moved, before it squeezes past", () => {
    const state = after(floor("ab+.", { b: { control: "host" } }), send("a", 3));
    expect(eventsOf(play(state, TURN), "doorOpened")).toHaveLength(1);
    expect(tracks(state, 3)).toEqual(["023", "111"]);
  });

  it("squeezes past one that cannot be moved only onto a free tile", () => {
    const state = after(floor("abc..", { b: { control: "host" } }), send("a", 3), send("c", 4));
    expect(tracks(state, 3)).toEqual(["023", "111", "344"]);
  });

  it("changes places with one whom it meets head-on, and that is the step of both", () => {
    expect(tracks(after(floor(".ab."), send("a", 3), send("b", 0)), 2)).toEqual(["23", "10"]);
  });

  it("does not get past a player", () => {
    expect(movesIn(after(floor("a@."), send("a", 2)), 5)).toEqual([]);
  });

  it("joins a ring in which each wants the tile of the next", () => {
    const state = floor("ab/dc", { a: post(1, 0), b: post(1, 1), c: post(0, 1), d: post(0, 0) });
    expect(placesOf(after(state, TURN))).toEqual([at(1, 0), at(1, 1), at(0, 1), at(0, 0)]);
  });
});

describe("a patrol", () => {
  const shopkeeper = (...tiles) => ({ kind: "shopkeeper", patrol: tiles.map((x) => at(x, 0)) });

  it("goes on to its next tile when a player blocks the way", () => {
    expect(tracks(floor(".a@.", { a: shopkeeper(3, 0) }), 2)).toEqual(["10"]);
  });

  it("goes on to its next tile when one that cannot be moved stands on this one", () => {
    expect(tracks(floor(".ab", { a: shopkeeper(2, 0), b: { control: "host" } }), 2)).toEqual(["10", "22"]);
  });

  it("does not go back for a tile that it had reached when it was moved off", () => {
    const state = after(floor("..ba.", { b: shopkeeper(2, 4) }), send("a", 0));
    expect(tracks(state, 3)).toEqual(["210", "343"]);
  });
});

describe("behind a comrade who is very slow", () => {
  const config = { monsters: { orc: { speed: 0.05 } } };
  const line = (drawing, slow, ...orders) => after(floor(drawing, { [slow]: { kind: "orc" } }, { config }), ...orders);

  it("a monster pushes past in its eighth act", () => {
    expect(tracks(line("ab....", "b", send("a", 3), send("b", 5)), 10)).toEqual(["0000000123", "1111111000"]);
  });

  it("a queue pushes past in its order", () => {
    const state = line("abc.....", "c", send("a", 5), send("b", 6), send("c", 7));
    expect(tracks(state, 10)).toEqual(["0000000012", "1111111234", "2222222100"]);
  });

  it("one with the same goal stays behind", () => {
    expect(tracks(line("ab....", "b", send("a", 5), send("b", 5)), 10)).toEqual(["0000000000", "1111111111"]);
  });

  it.each([
    [1, 7],
    [3, 8],
  ])("the acts that it was blocked for count until it arrives at column %i", (x, acts) => {
    const state = line("ab....", "b", send("a", x), send("b", 5));
    expect(monsterOf(after(state, ...times(6 + x, TURN))).blockedActs).toBe(acts);
    expect(monsterOf(after(state, ...times(7 + x, TURN)))).not.toHaveProperty("blockedActs");
  });
});

describe("several monsters with one goal", () => {
  const crowd = after(floor("d.abc....."), ...[..."abc"].map((id) => send(id, 7)), ...times(10, TURN));

  it("queue up behind the first, and stand still", () => {
    expect(placesOf(crowd).slice(0, 3)).toEqual([at(5, 0), at(6, 0), at(7, 0)]);
    expect(movesIn(crowd, 5)).toEqual([]);
    expect(after(crowd, ...times(5, TURN)).monsters).toEqual(crowd.monsters);
  });

  it("let another through", () => {
    const passed = after(crowd, send("d", 9), ...times(20, TURN));
    expect([monsterOf(passed, "d").position, movesIn(passed, 5)]).toEqual([at(9, 0), []]);
  });
});
