import { describe, expect, it } from "vitest";
import { defineRuleset, eventsFor, parseMap } from "../../src/index.js";
import { dungeon, monsterOf, spawn, TURN } from "../support/dungeon.js";
import { after, at, eventsOf, expectRefusal, play, typesOf } from "../support/scene.js";

const floor = (drawing, setup) => dungeon(drawing.replaceAll("/", "\n"), setup);
const strike = (fields) => ({ type: "attackMonster", monsterId: "a", ...fields });
const maul = (fields) => ({ type: "attackPlayer", monsterId: "a", ...fields });
const trap = (fields) => ({ type: "damageMonster", monsterId: "a", amount: 1, ...fields });
const slinger = { monsters: { a: { kind: "koboldSlinger" } } };
const causes = (events) => events.filter(({ type }) => /Damaged|Died/.test(type)).map(({ by }) => by);

describe("attackPlayer", () => {
  it("has the events of the monster's own attack, with its damage or the host's", () => {
    const state = floor("@a", { monsters: { a: { alerted: true } } });
    expect(play(state, maul()).events).toEqual(play(state, { type: "monsterTurn" }).events);
    expect([maul({ damage: 6 }), maul({ damage: 0 })].map((action) => after(state, action).players[0].hp)).toEqual([
      14, 20,
    ]);
  });

  it("has its reach, in any light", () => {
    expect(typesOf(play(floor("@....a", slinger), maul()))).toEqual([
      "monsterAttacked",
      "playerDamaged",
      "noiseEmitted",
    ]);
    expectRefusal(floor("@.....a", slinger), maul(), "outOfReach");
    expectRefusal(floor("@.a"), maul(), "outOfReach");
    expectRefusal(floor("@#a", slinger), maul(), "blocked");
    expectRefusal(floor("@#/#a"), maul(), "blocked");
    expectRefusal(floor("@=a", slinger), maul(), "blocked");
  });

  it("needs a monster and a living player", () => {
    expectRefusal(floor("@a"), maul({ monsterId: "b" }), "noSuchMonster");
    expectRefusal(after(floor("@a"), maul({ damage: 99 })), maul(), "playerDead");
    expect(after(floor("@a@"), maul({ playerId: "player-2" })).players.map(({ hp }) => hp)).toEqual([20, 19]);
  });
});

it("attackMonster takes the host's damage", () => {
  expect(
    [strike({ damage: 1 }), strike({ damage: 0 }), strike()].map((action) => monsterOf(after(floor("@a"), action)).hp),
  ).toEqual([6, 7, 3]);
});

it("a monster learns nothing from damage that does not provoke", () => {
  const state = floor("@....a");
  expect(monsterOf(after(state, trap({ provoke: false })))).toEqual({ ...monsterOf(state), hp: 6 });
  expect(monsterOf(after(state, trap({ provoke: true })))).toMatchObject({ alerted: true, provoked: true });
});

describe("the cause of harm and death", () => {
  it("is the actor's id, or the host's name for it, or absent", () => {
    const state = floor("@a");
    expect(causes(play(state, strike({ damage: 99 })).events)).toEqual(["player-1", "player-1"]);
    expect(causes(play(state, maul({ damage: 99 })).events)).toEqual(["a", "a"]);
    expect(
      causes(play(state, trap({ amount: 99, by: "spikes" }), { type: "damagePlayer", amount: 99, by: "lava" }).events),
    ).toEqual(["spikes", "spikes", "lava", "lava"]);
    expect(
      play(state, trap({ amount: 99 }), { type: "damagePlayer", amount: 99 }).events.filter((event) => "by" in event),
    ).toEqual([]);
  });

  it("reaches a player if it is a name, themselves or an actor that they see", () => {
    const told = (state, ...actions) => causes(eventsFor(state, play(state, ...actions), "player-1"));
    const dark = floor("@...a", slinger);
    expect([told(dark, maul()), told(floor("@...a", { ...slinger, depth: 1 }), maul())]).toEqual([[undefined], ["a"]]);
    expect(
      told(dark, { type: "damagePlayer", amount: 1, by: "lava" }, { type: "damagePlayer", amount: 1, by: "a" }),
    ).toEqual(["lava", undefined]);
    expect(told(floor("@a"), strike())).toEqual(["player-1"]);
    const visitor = [
      spawn(at(3, 0), { id: "b", kind: "koboldSlinger" }),
      maul({ monsterId: "b" }),
      { type: "removeMonster", monsterId: "b" },
    ];
    expect(told(dark, ...visitor)).toEqual([undefined]);
  });
});

describe("the noise of a fight", () => {
  const arena = (combatVolume, setup) => floor("b...@a..c", { config: { noise: { combatVolume } }, ...setup });
  const alerted = (state) =>
    state.monsters.filter((monster) => monster.alerted).map(({ id, lastKnownPosition }) => [id, lastKnownPosition.x]);

  it("spreads from the one who is struck", () => {
    expect(alerted(after(arena(4), maul()))).toEqual([
      ["b", 4],
      ["c", 4],
    ]);
    expect(alerted(after(arena(4), strike()))).toEqual([
      ["a", 4],
      ["c", 5],
    ]);
    expect(alerted(after(arena(4), strike({ damage: 99 })))).toEqual([["c", 5]]);
    expect(eventsOf(play(arena(4), TURN), "noiseEmitted")).toEqual([
      { type: "noiseEmitted", atMs: 1000, position: at(4, 0), volume: 4 },
    ]);
  });

  it("is heard by those who saw the victim until the blow killed", () => {
    expect(alerted(after(arena(4, { depth: 1 }), maul()))).toEqual([]);
    expect(alerted(after(arena(4, { depth: 1 }), maul({ damage: 99 })))).toEqual([
      ["b", 4],
      ["c", 4],
    ]);
  });

  it("is not made at volume 0, nor by the host's damage", () => {
    expect(eventsOf(play(arena(0), maul(), strike()), "noiseEmitted")).toEqual([]);
    expect(eventsOf(play(arena(4), trap(), { type: "damagePlayer", amount: 1 }), "noiseEmitted")).toEqual([]);
  });
});

it("a blow of no damage is told as harm, unless a ruleset may roll the damage itself", () => {
  const ruleset = defineRuleset({ name: "dice" });
  const { state } = ruleset.step(ruleset.createGame({ seed: 1, map: parseMap("@.") }), spawn(at(1, 0), { id: "a" }));
  expect(typesOf(play(floor("@a"), maul({ damage: 0 })))).toContain("playerDamaged");
  expect(typesOf(ruleset.step(state, maul({ damage: 0 })))).not.toContain("playerDamaged");
  expect(typesOf(ruleset.step(state, maul({ damage: 1 })))).toContain("playerDamaged");
});
