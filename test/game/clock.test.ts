import { describe, expect, test } from "vitest";
import { advance, endTurn, limits, tickTorches } from "../../src/index.js";
import { corridor, dungeon, litTorch, MONSTER_TURN, monsterOf, TURN, teleport, times } from "../support/dungeon.js";
import { ATTEMPT, haunting, moveGhost, place, SAGE, START_HUNT, summon, timeline, wait } from "../support/haunting.js";
import { after, at, errorOf, gameOn, play, typesOf } from "../support/scene.js";

const empty = gameOn("@");

describe("the clock", () => {
  test("ends a turn on every 1000 ms", () => {
    expect([999, 1000, 1999, 5000].map((ms) => after(empty, wait(ms)).turn)).toEqual([0, 1, 1, 5]);
  });

  test("says 1000 ms and one turn after n frames of 1000/n ms, for every n from 24 to 240", () => {
    for (let frames = 24; frames <= 240; frames++) {
      expect(after(empty, ...times(frames, wait(1000 / frames))), `${frames}`).toMatchObject({
        timeMs: 1000,
        carryMs: 0,
        turn: 1,
      });
    }
  });

  test("does not drift over ten minutes at 60 frames a second", () => {
    expect(after(empty, ...times(36_000, wait(1000 / 60)))).toMatchObject({ timeMs: 600_000, turn: 600 });
  });

  test("carries a fraction of a millisecond over", () => {
    expect([1, 2, 3, 4].map((frames) => after(empty, ...times(frames, wait(0.75))).timeMs)).toEqual([0, 1, 2, 3]);
  });

  test("takes a total within a millionth of a whole number for that number", () => {
    expect([0.9999995, 0.99999].map((ms) => after(empty, wait(ms)).timeMs)).toEqual([1, 0]);
    expect(after(empty, wait(1.0000005))).toEqual(after(empty, wait(1)));
  });

  test("stands still for an action, and for a frame of no time", () => {
    expect(after(corridor(1), { type: "attackMonster", monsterId: "a" }, teleport(at(2, 0))).timeMs).toBe(0);
    expect(advance(empty, { ms: 0 }).state).toBe(empty);
  });

  test.each([-1, Number.NaN, Number.POSITIVE_INFINITY, limits.advanceMs + 1, "16"])(
    "does not take %s for a frame",
    (ms) => {
      expect(errorOf(() => advance(empty, { ms })).message).toContain("ms");
    },
  );

  test.each([1, 7, 16, 100, 333, 1001, 20_000])("gives the same state and events in frames of %i ms", (frameMs) => {
    const players = [
      { hp: 500, sanity: 40, loadout: ["salt", "sage", "crucifix"], inventory: [litTorch({ fuel: 9 })] },
    ];
    const config = {
      hunt: { attemptChancePerSecond: 0.5, cooldownMs: 1234 },
      protection: { sage: { preventionMs: 2345 } },
    };
    const start = after(
      gameOn("@...+....\n..#.#._..\n.........", { players, config }),
      { type: "spawnMonster", kind: "guard", position: at(8, 0), alerted: true },
      summon("ghost", "spirit", at(3, 0), "auto"),
      place("salt", at(2, 0)),
      place("crucifix", at(1, 1)),
      wait(13),
      SAGE,
    );
    const whole = advance(start, { ms: 20_020 });
    let state = start;
    const events = [];
    for (let left = 20_020; left > 0; left -= frameMs) {
      const frame = advance(state, { ms: Math.min(left, frameMs) });
      state = frame.state;
      events.push(...frame.events);
    }
    expect({ state, events }).toEqual(whole);
    expect(typesOf(whole)).toEqual(
      expect.arrayContaining(["huntPrevented", "huntStarted", "torchBurnedOut", "doorOpened"]),
    );
  });
});

describe("at one instant", () => {
  test("timers end first: the hold, blindness, slowing, and then the phase", () => {
    const protection = { sage: { blindMs: 1550, preventionMs: 1550 }, salt: { slowMs: 1550 } };
    const config = { protection, hunt: { durationMs: { min: 1550, max: 1550 } } };
    const state = after(
      haunting({ config, loadout: ["sage", "salt"] }),
      place("salt"),
      ...START_HUNT,
      SAGE,
      moveGhost(at(-99, 0)),
    );
    expect(play(state, wait(2000)).events).toMatchObject(
      ["huntPreventionEnded", "entityBlindnessEnded", "entitySlowingEnded", "huntEnded"].map((type) => ({
        type,
        atMs: 4550,
      })),
    );
  });

  test("the tick follows the timers, then the monsters act, and then the torches burn", () => {
    const players = [{ inventory: [litTorch({ fuel: 3 })] }];
    const state = after(dungeon("a@..", { players }), summon("ghost", "spirit", at(3, 0)), ATTEMPT, wait(2999));
    expect(typesOf(play(state, wait(1)))).toEqual([
      "huntStarted",
      "playerDetected",
      "monsterAttacked",
      "playerDamaged",
      "noiseEmitted",
      "torchBurnedOut",
    ]);
  });

  test("a timer ends between two ticks, however long the tick", () => {
    const waited = play(
      haunting({ config: { world: { tickMs: 60_000, turnMs: null } } }),
      wait(1),
      ATTEMPT,
      wait(9000),
    );
    expect(timeline(waited, "huntStarted")).toEqual([["huntStarted", 3001]]);
  });
});

describe("endTurn", () => {
  const chase = (turnMs) => corridor(7, { config: { world: { turnMs } }, players: [{ inventory: [litTorch()] }] });
  const progress = (state) => [
    state.timeMs,
    state.turn,
    monsterOf(state).position.x,
    state.players[0].inventory[0].fuel,
  ];

  test("advances to the next turn, ticks and all", () => {
    const state = after(chase(1000), wait(1400));
    expect(endTurn(state)).toEqual(advance(state, { ms: 600 }));
    expect(progress(after(state, TURN, TURN))).toEqual([3000, 3, 4, 97]);
  });

  test("follows the length of a turn, which need not fit the tick", () => {
    expect(progress(after(chase(250), TURN, wait(500)))).toEqual([750, 3, 4, 97]);
  });

  test("with turnMs null is the only way to end a turn, and leaves the clock alone", () => {
    const waited = after(chase(null), wait(5000));
    expect(progress(waited)).toEqual([5000, 0, 7, 100]);
    expect(progress(after(waited, TURN))).toEqual([5000, 1, 6, 99]);
  });

  test("does what monsterTurn and tickTorches do together", () => {
    const byHand = tickTorches(after(chase(null), MONSTER_TURN)).state;
    expect(after(chase(null), TURN)).toEqual({ ...byHand, turn: 1 });
  });
});
