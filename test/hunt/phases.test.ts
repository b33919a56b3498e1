import { describe, expect, test } from "vitest";
import { entityStatus } from "../../src/index.js";
import {
  ATTEMPT,
  END_HUNT,
  haunting,
  phaseOf,
  START_HUNT,
  statusOf,
  summon,
  timeline,
  wait,
} from "../support/haunting.js";
import { after, at, expectRefusal, play, typesOf } from "../support/scene.js";

const CATCH = { type: "catchPlayer", entityId: "ghost" };
const FORCE = { ...ATTEMPT, force: true };
const lasting = (ms) => ({ hunt: { durationMs: { min: ms, max: ms } } });

const WAY_TO = { idle: [], warning: [ATTEMPT], hunting: START_HUNT, cooldown: [...START_HUNT, END_HUNT] };
const inPhase = (phase) => after(haunting(), ...WAY_TO[phase]);

describe("an entity", () => {
  test("arrives idle and free", () => {
    expect(statusOf(haunting())).toEqual({
      huntPhase: "idle",
      blinded: false,
      speedFactor: 1,
      preventedForMs: 0,
      detectedPlayerIds: [],
    });
  });

  test("warns for 3 s, hunts, rests for 25 s and is idle, each on its exact millisecond", () => {
    const start = after(haunting({ config: lasting(20_001) }), wait(17), ATTEMPT);
    const ghost = { entityId: "ghost", position: at(100, 0) };
    expect(play(haunting({ config: lasting(20_001) }), wait(17), ATTEMPT, wait(99_000)).events).toEqual([
      { type: "huntStarting", atMs: 17, ...ghost },
      { type: "huntWarningStarted", atMs: 17, ...ghost },
      { type: "huntStarted", atMs: 3017, ...ghost },
      { type: "huntEnded", atMs: 23_018, ...ghost },
      { type: "cooldownEnded", atMs: 48_018, entityId: "ghost" },
    ]);
    const phases = [2999, 3000, 23_000, 23_001, 48_000, 48_001].map((ms) => phaseOf(after(start, wait(ms))));
    expect(phases).toEqual(["warning", "hunting", "hunting", "cooldown", "cooldown", "idle"]);
  });

  test("rests for 20 s if it is a demon", () => {
    const rested = play(haunting({ kind: "demon" }), ATTEMPT, END_HUNT, wait(30_000));
    expect(timeline(rested, "cooldownEnded")).toEqual([["cooldownEnded", 20_000]]);
  });

  test("passes at once through phases that last no time", () => {
    const config = { hunt: { ...lasting(0).hunt, warningMs: 0, cooldownMs: 0 } };
    const attempted = play(haunting({ config }), ATTEMPT);
    expect(typesOf(attempted)).toEqual([
      "huntStarting",
      "huntWarningStarted",
      "huntStarted",
      "huntEnded",
      "cooldownEnded",
    ]);
  });

  test("keeps its own phase among others", () => {
    const state = after(inPhase("hunting"), summon("second", "demon", at(9, 9)), summon("third", "mare", at(9, 9)), {
      ...ATTEMPT,
      entityId: "third",
    });
    expect(state.entities.map(({ id }) => entityStatus(state, id).huntPhase)).toEqual(["hunting", "idle", "warning"]);
  });
});

describe("the host", () => {
  test.each(["spirit", "mare", "shade"])(
    "may make an idle %s attempt, whatever the sanity, light and company",
    (kind) => {
      expect(phaseOf(after(haunting({ kind, position: at(1, 0), players: [{}, {}] }), ...START_HUNT))).toBe("hunting");
    },
  );

  test.each(["warning", "hunting", "cooldown"])("may not make one attempt in its %s phase", (phase) => {
    expectRefusal(inPhase(phase), ATTEMPT, "notIdle");
  });

  test("may force one out of its cooldown, and out of no other phase", () => {
    expect(timeline(play(inPhase("cooldown"), FORCE, wait(3000)), "huntStarted")).toEqual([["huntStarted", 6000]]);
    expectRefusal(inPhase("warning"), FORCE, "notIdle");
    expectRefusal(inPhase("hunting"), FORCE, "notIdle");
  });

  test.each(["warning", "hunting"])("may end the %s phase, and the cooldown follows", (phase) => {
    const { timeMs } = inPhase(phase);
    expect(play(inPhase(phase), END_HUNT, wait(99_000)).events).toMatchObject([
      { type: "huntEnded", atMs: timeMs },
      { type: "cooldownEnded", atMs: timeMs + 25_000 },
    ]);
  });

  test.each(["idle", "cooldown"])("has no hunt to end in the %s phase", (phase) => {
    expectRefusal(inPhase(phase), END_HUNT, "notHunting");
  });

  test("judges a kill itself, at any distance and from the first instant, and the kill ends the hunt", () => {
    const caught = play(inPhase("hunting"), CATCH);
    expect(typesOf(caught)).toEqual(["playerDied", "huntEnded"]);
    expect(caught.state.players[0]).toMatchObject({ alive: false, hp: 0 });
    expect(phaseOf(caught.state)).toBe("cooldown");
  });

  test.each(["idle", "warning", "cooldown"])("gets no kill in the %s phase", (phase) => {
    expectRefusal(inPhase(phase), CATCH, "notHunting");
  });

  test("has an entity that never moves, attempts or kills by itself", () => {
    const config = { hunt: { attemptChancePerSecond: 1 }, sanity: { start: 0 } };
    const state = haunting({ drawing: "@G....", config });
    expect(play(state, wait(60_000)).events).toEqual([]);
    const hunt = play(state, ATTEMPT, wait(99_000));
    expect(typesOf(hunt).slice(2)).toEqual(["huntStarted", "playerDetected", "huntEnded", "cooldownEnded"]);
  });
});
