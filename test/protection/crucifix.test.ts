import { describe, expect, test } from "vitest";
import { teleport } from "../support/dungeon.js";
import {
  ATTEMPT,
  haunting,
  moveGhost,
  phaseOf,
  place,
  START_HUNT,
  summon,
  timeline,
  wait,
} from "../support/haunting.js";
import { after, at, eventsOf, play, typesOf } from "../support/scene.js";

const hang = (position) => [teleport(position), place("crucifix")];
const warded = (setup, ...places) =>
  after(haunting({ loadout: Array(3).fill("crucifix"), position: at(0, 0), ...setup }), ...places.flatMap(hang));
const isPrevented = (state) => phaseOf(after(state, ATTEMPT)) === "cooldown";
const chargesAfterAttempt = (state) => after(state, ATTEMPT).placedItems.map(({ charges }) => charges);

describe("a crucifix", () => {
  test("prevents an attempt, spends a charge and sends the entity into cooldown", () => {
    const { state, events } = play(warded({}, at(1, 0)), ATTEMPT);
    const crucifix = { atMs: 0, itemId: "item-1", position: at(1, 0), chargesRemaining: 1 };
    expect(events).toEqual([
      { type: "huntStarting", atMs: 0, entityId: "ghost", position: at(0, 0) },
      { type: "chargeConsumed", itemType: "crucifix", ...crucifix },
      { type: "huntPrevented", entityId: "ghost", by: "crucifix", ...crucifix },
    ]);
    expect([24_999, 25_000].map((ms) => phaseOf(after(state, wait(ms))))).toEqual(["cooldown", "idle"]);
  });

  test.each([
    ["spirit", 4.4, true],
    ["spirit", 4.401, false],
    ["wraith", 4.4, true],
    ["demon", 3.4, true],
    ["demon", 3.401, false],
  ])("at x = 1.4 holds off a %s at x = %f: %s", (kind, x, prevented) => {
    expect(isPrevented(warded({ kind, position: at(x, 0) }, at(1.4, 0)))).toBe(prevented);
  });

  test("works through floors, and counts the height", () => {
    const places = [at(0, 0, 2.8), at(0, 0, -3), at(0, 0, 3.001), at(2.5, 0, 2.5)];
    expect(places.map((position) => isPrevented(warded({}, position)))).toEqual([true, true, false, false]);
  });

  test("works through walls", () => {
    expect(isPrevented(warded({ drawing: "@##G" }, at(0, 0)))).toBe(true);
  });

  test("measures in metres, whatever the size of a tile", () => {
    const config = { world: { metersPerTile: 0.5 } };
    expect([6, 6.01].map((x) => isPrevented(warded({ config }, at(x, 0))))).toEqual([true, false]);
  });

  test("follows the knobs for its radius and a kind's factor", () => {
    const config = { protection: { crucifix: { radiusMeters: 5 } }, entities: { spirit: { crucifixRadiusFactor: 2 } } };
    expect([10, 10.01].map((x) => isPrevented(warded({ config }, at(x, 0))))).toEqual([true, false]);
  });

  test("does nothing while it is carried, and salt is no stand-in", () => {
    const state = after(haunting({ loadout: ["crucifix", "salt"], position: at(0, 0) }), place("salt"), ...START_HUNT);
    expect(phaseOf(state)).toBe("hunting");
    expect(state).toMatchObject({ players: [{ loadout: [{ charges: 2 }] }], placedItems: [{ charges: 3 }] });
  });

  test("neither stops a hunt that has begun nor spends anything on it", () => {
    const hunt = play(warded({}), ...START_HUNT, ...hang(at(0, 0)), moveGhost(at(1, 0)), wait(19_999));
    expect(phaseOf(hunt.state)).toBe("hunting");
    expect(after(hunt.state, wait(60_000)).placedItems).toMatchObject([{ charges: 2 }]);
  });

  test("is depleted by its second charge, says so once, and then prevents nothing", () => {
    const last = play(after(warded({}, at(1, 0)), ATTEMPT, wait(25_000)), ATTEMPT);
    const crucifix = { atMs: 25_000, itemId: "item-1", itemType: "crucifix", position: at(1, 0) };
    expect(last.events.slice(1)).toEqual([
      { type: "chargeConsumed", ...crucifix, chargesRemaining: 0 },
      { type: "protectionItemDepleted", ...crucifix },
      expect.objectContaining({ type: "huntPrevented", chargesRemaining: 0 }),
    ]);
    expect(last.state.placedItems).toEqual([]);
    expect(typesOf(play(last.state, { ...ATTEMPT, force: true }))).toEqual(["huntStarting", "huntWarningStarted"]);
  });

  test("spends a charge on each entity, and its last cannot stop two", () => {
    const crowd = after(
      warded({}, at(1, 0)),
      summon("second", "spirit", at(0, 0)),
      summon("third", "spirit", at(0, 0)),
    );
    const attempts = play(crowd, ...crowd.entities.map(({ id }) => ({ ...ATTEMPT, entityId: id })));
    expect(attempts.state.entities.map(({ huntPhase }) => huntPhase)).toEqual(["cooldown", "cooldown", "warning"]);
  });

  test("meets an attempt that an entity makes by itself", () => {
    const config = { hunt: { attemptChancePerSecond: 1 }, sanity: { start: 0 } };
    const waited = play(warded({ drawing: "@G", control: "auto", config }, at(0, 0)), wait(60_000));
    expect(timeline(waited, "huntPrevented", "huntWarningStarted")).toEqual([
      ["huntPrevented", 100],
      ["huntPrevented", 25_100],
      ["huntWarningStarted", 50_100],
    ]);
  });
});

describe("of several crucifixes in reach", () => {
  test("only the nearest spends a charge, whenever it was placed", () => {
    expect(chargesAfterAttempt(warded({}, at(1, 0), at(2, 0)))).toEqual([1, 2]);
    expect(chargesAfterAttempt(warded({}, at(2, 0), at(1, 0), at(0, 0.5, 2)))).toEqual([2, 1, 2]);
  });

  test("the one placed first wins a tie, whatever the rounding", () => {
    const position = at(1.4, 0);
    expect(chargesAfterAttempt(warded({ position }, at(4.4, 0), at(1.4, 3)))).toEqual([1, 2]);
    expect(chargesAfterAttempt(warded({ position }, at(1.4, 3), at(4.4, 0)))).toEqual([1, 2]);
  });

  test("the next takes over when the nearest is gone", () => {
    const forced = { ...ATTEMPT, force: true };
    const { placedItems } = after(warded({}, at(2, 0), at(1, 0)), forced, forced, forced);
    expect(placedItems).toMatchObject([{ position: at(2, 0), charges: 1 }]);
  });
});

describe("with stopsWarnings, crucifixes are checked again when a warning ends", () => {
  const config = { protection: { crucifix: { stopsWarnings: true } } };

  test.each([
    ["one was placed meanwhile", hang(at(1, 0))],
    ["the host moved the entity to one", [moveGhost(at(9, 0))]],
  ])("and stop the hunt if %s", (_, actions) => {
    const warning = after(warded({ config }, at(10, 0)), ATTEMPT, wait(1000), ...actions);
    const ended = play(warning, wait(5000));
    expect(phaseOf(warning)).toBe("warning");
    expect(timeline(ended, "huntPrevented", "huntStarted")).toEqual([["huntPrevented", 3000]]);
    expect(eventsOf(ended, "chargeConsumed")).toHaveLength(1);
    expect(phaseOf(ended.state)).toBe("cooldown");
  });

  test("and one that was taken away again stops nothing", () => {
    expect(phaseOf(after(warded({ config }), ATTEMPT, ...hang(at(1, 0)), { type: "pickUpItem" }, wait(3000)))).toBe(
      "hunting",
    );
  });
});
