import { describe, expect, it } from "vitest";
import { loadGame, step } from "../../src/index.js";
import { dungeon, monsterOf, spawn, TURN, times, torch, turns } from "../support/dungeon.js";
import { expectError } from "../support/errors.js";
import { after, at, eventsOf, expectRefusal, play, typesOf } from "../support/scene.js";

const floor = (drawing, setup) => dungeon(drawing.replaceAll("/", "\n"), setup);
const update = (fields, monsterId = "a") => ({ type: "updateMonster", monsterId, ...fields });
const row = (...xs) => xs.map((x) => at(x, 0));

/** Where a monster stands after each turn, in x. */
const walkOf = (state, count, id = "a") => turns(state, count).map((now) => monsterOf(now, id).position.x);

describe("updateMonster", () => {
  const state = floor("@...a");

  it("sets fields without an event, and null takes them away", () => {
    const set = play(
      state,
      update({ hp: 40, control: "host", facing: at(0, -2), patrol: [at(1.4, 0, 9)], goal: at(2.5, 0) }),
    );
    expect(set.events).toEqual([]);
    expect(monsterOf(set.state)).toMatchObject({ hp: 40, control: "host", facing: at(0, -2), goal: at(3, 0) });
    expect(monsterOf(set.state).patrol).toEqual([at(1, 0)]);
    expect(after(set.state, update({ hp: 7, control: "auto", facing: null, patrol: null, goal: null }))).toStrictEqual(
      state,
    );
  });

  it("returns the very same state when it changes nothing", () => {
    const posted = after(state, update({ patrol: row(4, 2) }), TURN);
    expect(step(posted, update({ hp: 7, patrol: row(4, 2), goal: null, trail: null })).state).toBe(posted);
  });

  it("alerts it to a tile, and calms it", () => {
    const alerted = play(state, update({ trail: at(2.2, 0) }));
    expect([typesOf(alerted), monsterOf(alerted.state).lastKnownPosition, monsterOf(alerted.state).provoked]).toEqual([
      ["monsterAlerted"],
      at(2, 0),
      false,
    ]);
    const calmed = play(alerted.state, update({ trail: null }));
    expect([typesOf(calmed), calmed.state]).toEqual([["monsterCalmed"], state]);
  });

  it("kills it at 0 hp, and it drops what it has", () => {
    const step = play(floor("@.a", { monsters: { a: { pocketConsumable: torch() } } }), update({ hp: 0 }));
    expect(step.events[0]).toStrictEqual({
      type: "monsterDied",
      atMs: 0,
      monsterId: "a",
      position: at(2, 0),
      kind: "goblin",
    });
    expect([typesOf(step), step.state.monsters]).toEqual([["monsterDied", "itemDropped"], []]);
  });

  it("refuses a stranger or a place off the map, and throws for an empty patrol", () => {
    expectRefusal(state, update({ hp: 1 }, "b"), "noSuchMonster");
    for (const fields of [{ goal: at(5, 0) }, { trail: at(0, 1) }, { patrol: row(1, -1) }])
      expectRefusal(state, update({ hp: 1, ...fields }), "outsideMap");
    expectRefusal(state, spawn(at(2, 0), { patrol: row(9) }), "outsideMap");
    expectError(() => step(state, update({ patrol: [] })), "invalidInput", "patrol: got a list of 0. Use at least 1");
    expectError(() => step(state, spawn(at(2, 0), { hp: 0 })), "invalidInput", "hp: got 0. Use more than 0");
    expectError(
      () => loadGame({ ...state, monsters: [{ ...monsterOf(state), patrol: row(1), patrolIndex: 1 }] }),
      "invalidSave",
      "patrolIndex",
    );
  });

  it("is not needed for what spawnMonster takes", () => {
    const fields = { hp: 2.5, facing: at(0, 1), patrol: row(1, 3) };
    expect(floor("@...a", { monsters: { a: fields } })).toStrictEqual(after(state, update(fields)));
  });
});

describe("a patrol", () => {
  const patrolling = (drawing, patrols, setup) =>
    floor(drawing, {
      monsters: Object.fromEntries(Object.entries(patrols).map(([id, patrol]) => [id, { patrol }])),
      ...setup,
    });

  it("is walked round, with no pause at its tiles, in place of wandering", () => {
    const config = { monsters: { goblin: { wanderChance: 1 } } };
    expect(walkOf(patrolling("a....", { a: row(1, 4, 2) }, { config }), 9)).toEqual([1, 2, 3, 4, 3, 2, 1, 2, 3]);
  });

  it("of one tile is a post, to which it returns once it is calm", () => {
    const state = patrolling("a....", { a: row(0) }, { config: { monsters: { goblin: { alertTurns: 4 } } } });
    expect(walkOf(state, 2)).toEqual([0, 0]);
    expect(walkOf(after(state, { type: "emitNoise", position: at(2, 0), volume: 5 }), 7)).toEqual([
      1, 2, 2, 1, 0, 0, 0,
    ]);
  });

  it("changes places with one that it meets head-on, and neither loses or gains a step", () => {
    const state = patrolling("a....b", { a: row(5, 0), b: row(0, 5) });
    expect([walkOf(state, 8), walkOf(state, 8, "b")]).toEqual([
      [1, 2, 3, 4, 5, 4, 3, 2],
      [4, 3, 2, 1, 0, 1, 2, 3],
    ]);
  });

  it("passes over a tile that no way leads to, and opens the doors on the way to the others", () => {
    expect(walkOf(patrolling("a+.*.", { a: row(4, 2, 0) }), 7)).toEqual([0, 0, 1, 2, 1, 0, 0]);
  });

  it("begins anew when another is set", () => {
    const state = after(patrolling("..a..", { a: row(2, 4) }), TURN);
    expect(walkOf(after(state, update({ patrol: row(0, 4) })), 2)).toEqual([2, 1]);
  });

  it("is not walked under the host's control", () => {
    expect(walkOf(after(patrolling("a..", { a: row(2) }), update({ control: "host" })), 2)).toEqual([0, 0]);
  });
});

describe("a goal", () => {
  it("comes before attacking and the trail, and is stood on until it is cleared", () => {
    const state = after(
      floor("@a...", { depth: 1, config: { monsters: { goblin: { wanderChance: 1 } } } }),
      update({ goal: at(3, 0), patrol: row(4) }),
    );
    expect(walkOf(state, 4)).toEqual([2, 3, 3, 3]);
    const step = play(state, ...times(4, TURN));
    expect([monsterOf(step.state).lastKnownPosition, eventsOf(step, "monsterAttacked")]).toEqual([at(0, 0), []]);
    expect(walkOf(after(step.state, update({ goal: null })), 2)).toEqual([2, 1]);
  });

  it("does not keep it from lighting its torch", () => {
    const config = { monsters: { goblin: { torch: { lightChance: 1 } } } };
    const state = floor("@....a..", { config, monsters: { a: { alerted: true, pocketConsumable: torch() } } });
    expect(typesOf(play(state, update({ goal: at(7, 0) }), TURN, TURN))).toEqual([
      "torchLit",
      "noiseEmitted",
      "monsterMoved",
    ]);
  });

  it("is found over the whole map, whatever pathSearchTiles says", () => {
    const long = `a${".".repeat(150)}/${"#".repeat(150)}./${".".repeat(151)}`;
    const state = after(
      floor(long, { config: { monsters: { goblin: { pathSearchTiles: 0 } } } }),
      update({ goal: at(0, 2) }),
      ...times(302, TURN),
    );
    expect(monsterOf(state).position).toEqual(at(0, 2));
  });

  it("in a wall is walked up to, and one with no way to it is waited for", () => {
    expect(walkOf(after(floor("a..#."), update({ goal: at(3, 0) })), 3)).toEqual([1, 2, 2]);
    expect(walkOf(after(floor("a..#."), update({ goal: at(4, 0) })), 2)).toEqual([0, 0]);
  });

  it("is reached round a body, and from inside a wall", () => {
    expect(walkOf(after(floor("ab../...."), update({ goal: at(3, 0) })), 3)).toEqual([1, 2, 3]);
    expect(
      walkOf(
        after(floor("a.."), { type: "setTile", position: at(0, 0), terrain: "wall" }, update({ goal: at(2, 0) })),
        2,
      ),
    ).toEqual([1, 2]);
  });

  it("leaves it watching the nearest player, whoever else there is", () => {
    const state = after(floor("#@=.a....@#", { depth: 1 }), update({ goal: at(4, 0) }), TURN);
    expect(monsterOf(state).lastKnownPosition).toEqual(at(1, 0));
  });
});
