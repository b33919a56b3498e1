import { describe, expect, test } from "vitest";
import { canHunt, entityStatus, viewFor } from "../../src/index.js";
import { teleport } from "../support/dungeon.js";
import {
  ATTEMPT,
  END_HUNT,
  ghostOf,
  haunting,
  lengthOf,
  movesIn,
  phaseOf,
  place,
  SAGE,
  START_HUNT,
  statusOf,
  summon,
  timeline,
  wait,
} from "../support/haunting.js";
import { after, at, eventsOf, expectRefusal, play, typesOf } from "../support/scene.js";

const CATCH = { type: "catchPlayer", entityId: "ghost" };
const withSage = (setup) => haunting({ loadout: ["sage", "sage", "crucifix"], ...setup });

describe("a bundle of sage", () => {
  test("burns in the hand, spends its one charge and is gone", () => {
    const { state, events } = play(after(withSage(), teleport(at(2, 3)), wait(500)), { ...SAGE, position: at(50, 50) });
    const bundle = { atMs: 500, itemId: "item-1", itemType: "sage", position: at(2, 3) };
    expect(events).toEqual([
      { type: "chargeConsumed", ...bundle, chargesRemaining: 0 },
      { type: "protectionItemDepleted", ...bundle },
      { type: "smokeReleased", atMs: 500, position: at(2, 3), durationMs: 3000 },
      { type: "huntPreventionStarted", atMs: 500, entityId: "ghost", durationMs: 60_000 },
    ]);
    expect(state.players[0].loadout.map(({ id }) => id)).toEqual(["item-2", "item-3"]);
    expect(state.placedItems).toEqual([]);
    expectRefusal(after(state, SAGE), SAGE, "noSuchItem");
  });

  test("with more charges spends one at a time", () => {
    const used = play(withSage({ config: { protection: { sage: { charges: 3 } } } }), { ...SAGE, itemId: "item-2" });
    expect(used.state.players[0].loadout.map(({ charges }) => charges)).toEqual([3, 2, 2]);
    expect(eventsOf(used, "protectionItemDepleted")).toEqual([]);
  });

  test("leaves smoke where it was used, for exactly 3 s", () => {
    const smoking = after(withSage(), SAGE, teleport(at(5, 0)), wait(1234), SAGE, wait(1765));
    const cleared = play(smoking, wait(1));
    expect(viewFor(smoking).smoke).toMatchObject([{ position: at(0, 0) }, { position: at(5, 0) }]);
    expect(cleared.events).toEqual([{ type: "smokeCleared", atMs: 3000, position: at(0, 0) }]);
    expect(cleared.state.smoke).toMatchObject([{ position: at(5, 0) }]);
    expect(timeline(play(cleared.state, wait(9000)), "smokeCleared")).toEqual([["smokeCleared", 4234]]);
  });

  test("and others at the same instant clear together", () => {
    expect(after(haunting({ loadout: ["sage", "sage", "sage"] }), wait(1), SAGE, SAGE, SAGE, wait(3000)).smoke).toEqual(
      [],
    );
  });

  test("costs no time and interrupts no move", () => {
    const sneaking = after(withSage(), { type: "updatePlayer", sneaking: true }, wait(40.5));
    const state = after(sneaking, { type: "movePlayer", to: at(0.3, 0) }, SAGE, { type: "movePlayer", to: at(0.6, 0) });
    expect(state).toMatchObject({ timeMs: 40, carryMs: 0.5, players: [{ position: at(0.6, 0), sneaking: true }] });
  });
});

describe("sage's hold", () => {
  test.each([
    ["spirit", 60_000],
    ["wraith", 60_000],
    ["demon", 30_000],
  ])("keeps a %s from hunting for exactly %i ms, however far away", (kind, holdMs) => {
    const held = after(withSage({ kind, config: { sanity: { start: 0 } } }), wait(37), SAGE, wait(holdMs - 1));
    const freed = play(held, wait(1));
    expect([canHunt(held, "ghost"), statusOf(held).preventedForMs, phaseOf(after(held, ATTEMPT))]).toEqual([
      false,
      1,
      "idle",
    ]);
    expect(freed.events).toEqual([{ type: "huntPreventionEnded", atMs: 37 + holdMs, entityId: "ghost" }]);
    expect([canHunt(freed.state, "ghost"), statusOf(freed.state).preventedForMs]).toEqual([true, 0]);
    expect(phaseOf(after(freed.state, ATTEMPT))).toBe("warning");
  });

  test("meets an attempt before any crucifix, and costs no charge and no cooldown", () => {
    const held = after(withSage({ position: at(1, 0) }), place("crucifix"), SAGE);
    const { state, events } = play(held, ATTEMPT);
    expect(events).toEqual([
      { type: "huntStarting", atMs: 0, entityId: "ghost", position: at(1, 0) },
      { type: "huntPrevented", atMs: 0, entityId: "ghost", by: "sage" },
    ]);
    expect(state).toEqual(held);
  });

  test("cannot be forced, and leaves a cooldown running", () => {
    const forced = play(after(withSage(), ATTEMPT, END_HUNT, SAGE), { ...ATTEMPT, force: true }, wait(25_000));
    expect(timeline(forced, "huntPrevented", "huntWarningStarted", "cooldownEnded")).toEqual([
      ["huntPrevented", 0],
      ["cooldownEnded", 25_000],
    ]);
  });

  test("keeps an entity from attempting by itself", () => {
    const config = { hunt: { attemptChancePerSecond: 1 }, sanity: { start: 0 } };
    const waited = play(withSage({ drawing: "@#G", control: "auto", config }), SAGE, wait(61_000));
    expect(timeline(waited, "huntStarting")).toEqual([["huntStarting", 60_000]]);
  });

  test("cancels a warning: the hunt is prevented and the entity is idle", () => {
    const cancelled = play(after(withSage(), ATTEMPT, wait(2999)), SAGE);
    expect(eventsOf(cancelled, "huntPrevented")).toEqual([
      { type: "huntPrevented", atMs: 2999, entityId: "ghost", by: "sage" },
    ]);
    expect(statusOf(cancelled.state)).toEqual({
      detectedPlayerIds: [],
      huntPhase: "idle",
      blinded: false,
      speedFactor: 1,
      preventedForMs: 60_000,
    });
    expect(typesOf(play(cancelled.state, wait(90_000)))).toEqual(["smokeCleared", "huntPreventionEnded"]);
  });

  test("restarts with a second bundle: used at 0 s and 40 s, it ends once, at 100 s", () => {
    const waited = play(withSage(), SAGE, wait(40_000), SAGE, wait(200_000));
    expect(timeline(waited, "huntPreventionEnded")).toEqual([["huntPreventionEnded", 100_000]]);
  });

  test("falls on every entity, and one that arrives later gets what is left for its kind", () => {
    const waited = play(
      withSage(),
      summon("early", "demon", at(9, 9)),
      wait(5000),
      SAGE,
      wait(10_000),
      summon("late", "demon", at(9, 9)),
      wait(20_000),
      summon("too late", "demon", at(9, 9)),
      summon("last", "spirit", at(9, 9)),
      wait(99_000),
    );
    const told = (type, field) => eventsOf(waited, type).map((event) => `${event.entityId} ${event[field]}`);
    expect(told("huntPreventionStarted", "durationMs")).toEqual([
      "ghost 60000",
      "early 30000",
      "late 20000",
      "last 30000",
    ]);
    expect(told("huntPreventionEnded", "atMs")).toEqual(["early 35000", "late 35000", "ghost 65000", "last 65000"]);
  });

  test("keeps the length that it began with, for a late arrival too", () => {
    const shorten = { type: "setConfig", config: { protection: { sage: { preventionMs: 1 } } } };
    const state = after(withSage(), SAGE, shorten, wait(1000), summon("late", "spirit", at(9, 9)));
    expect(["ghost", "late"].map((id) => entityStatus(state, id).preventedForMs)).toEqual([59_000, 59_000]);
  });

  test("runs from the moment of use, not from the end of the hunt", () => {
    expect(statusOf(after(withSage(), ...START_HUNT, SAGE, wait(10_000), END_HUNT)).preventedForMs).toBe(50_000);
  });
});

describe("sage in a hunt", () => {
  test("refuses the host's kill for exactly 5 s, and the hunt goes on", () => {
    const blinded = play(after(withSage(), ...START_HUNT, wait(33)), SAGE, wait(4999));
    const seeing = play(blinded.state, wait(1));
    expect(eventsOf(blinded, "entityBlinded")).toEqual([
      { type: "entityBlinded", atMs: 3033, entityId: "ghost", durationMs: 5000 },
    ]);
    expect(statusOf(blinded.state)).toMatchObject({ huntPhase: "hunting", blinded: true });
    expectRefusal(blinded.state, CATCH, "blinded");
    expect(seeing.events).toEqual([{ type: "entityBlindnessEnded", atMs: 8033, entityId: "ghost" }]);
    expect(after(seeing.state, CATCH).players[0].alive).toBe(false);
  });

  test("does not change when the hunt ends", () => {
    const end = (...actions) => timeline(play(withSage(), ...START_HUNT, ...actions, wait(40_000)), "huntEnded");
    expect(end(SAGE)).toEqual(end());
  });

  test("keeps an entity that stands on the player from detecting or killing", () => {
    const state = after(withSage({ drawing: "@", position: at(0, 0), control: "auto" }), wait(50), ...START_HUNT);
    expect(timeline(play(state, SAGE, wait(9000)), "playerDetected", "playerDied")).toEqual([
      ["playerDetected", 8100],
      ["playerDied", 8100],
    ]);
  });

  test("makes a chaser lose its target, and search at 1 m/s", () => {
    const chasing = after(withSage({ drawing: "@......G", control: "auto" }), ...START_HUNT);
    const blinded = after(chasing, SAGE);
    expect(lengthOf(movesIn(chasing, 100))).toBeCloseTo(0.25, 9);
    expect(ghostOf(blinded).errand).toBeNull();
    expect(lengthOf(movesIn(blinded, 100))).toBeCloseTo(0.1, 9);
  });

  test("blinds every hunter and no other entity, and a second bundle restarts the 5 s", () => {
    const crowd = after(withSage(), summon("hunter", "demon", at(9, 9)), summon("idler", "spirit", at(9, 9)));
    const waited = play(crowd, { ...ATTEMPT, entityId: "hunter" }, ...START_HUNT, SAGE, wait(2000), SAGE, wait(9000));
    expect(eventsOf(waited, "entityBlindnessEnded")).toMatchObject([
      { entityId: "ghost", atMs: 10_000 },
      { entityId: "hunter", atMs: 10_000 },
    ]);
  });
});
