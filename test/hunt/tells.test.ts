import { describe, expect, test } from "vitest";
import { defaultConfig, possibleKinds } from "../../src/index.js";
import { ATTEMPT, END_HUNT, haunting, moveGhost, place, SAGE, summon, wait } from "../support/haunting.js";
import { after, at, play } from "../support/scene.js";

const ALL = ["spirit", "demon", "wraith", "mare", "shade", "revenant"];
const allBut = (...kinds) => ALL.filter((kind) => !kinds.includes(kind));

const CROSS_SALT = [place("salt", at(1, 0)), moveGhost(at(-9, 0))];
const house = (kind, config) => haunting({ kind, config, position: at(9, 0), loadout: ["salt", "sage", "crucifix"] });
const eventsWith = (kind, ...actions) => play(house(kind), ...actions).events;
const guess = (events) => possibleKinds(defaultConfig, events, "ghost");
const only = (events, ...types) => events.filter(({ type }) => types.includes(type));

describe("possibleKinds", () => {
  test("names every kind while nothing has been told, after an ordinary hunt too", () => {
    expect(guess([])).toEqual(ALL);
    expect(guess(eventsWith("demon", ATTEMPT, wait(99_000)))).toEqual(ALL);
  });

  test.each([
    ["wraith", ["wraith"]],
    ["demon", allBut("wraith")],
    ["spirit", allBut("wraith", "demon")],
  ])("after a %s crosses salt, names %j", (kind, kinds) => {
    expect(guess(eventsWith(kind, ...CROSS_SALT))).toEqual(kinds);
  });

  test.each([
    [29_999, ALL],
    [30_000, ["demon"]],
    [59_999, ["demon"]],
    [60_000, ALL],
  ])("after a demon attempts %i ms after sage, names %j, from the warning or the start alike", (ms, kinds) => {
    const events = eventsWith("demon", wait(5000), SAGE, wait(ms), ATTEMPT, wait(3000));
    expect(guess(events)).toEqual(kinds);
    expect(guess(only(events, "smokeReleased", "huntWarningStarted"))).toEqual(kinds);
    expect(guess(only(events, "smokeReleased", "huntStarted"))).toEqual(kinds);
  });

  test("counts an early attempt that a crucifix stopped, and none that sage stopped", () => {
    const actions = [moveGhost(at(2, 0)), place("crucifix"), SAGE, wait(40_000), ATTEMPT];
    expect(guess(eventsWith("demon", ...actions))).toEqual(["demon"]);
    expect(guess(eventsWith("spirit", ...actions))).toEqual(ALL);
  });

  test("takes nothing from a hunt that began before the sage", () => {
    expect(guess(eventsWith("spirit", ATTEMPT, wait(3000), SAGE, wait(99_000)))).toEqual(ALL);
  });

  test("takes nothing from another entity", () => {
    const other = [summon("other", "wraith", at(9, 0)), { ...moveGhost(at(-9, 0)), entityId: "other" }];
    expect(guess(eventsWith("spirit", ...CROSS_SALT, ...other))).toEqual(allBut("wraith", "demon"));
  });

  test("forgets what came before a change of config", () => {
    const change = { type: "setConfig", config: { protection: { sage: { preventionMs: 600_000 } } } };
    const { state, events } = play(house("spirit"), ...CROSS_SALT, SAGE, change, wait(60_000), ATTEMPT);
    expect(possibleKinds(state.config, events, "ghost")).toEqual(ALL);
  });

  test.each(["entityRemoved", "entitySpawned"])("forgets an earlier holder of the id at %s", (type) => {
    const events = eventsWith(
      "wraith",
      ...CROSS_SALT,
      { type: "removeEntity", entityId: "ghost" },
      summon("ghost", "mare", at(9, 9)),
    );
    expect(guess(only(events, "saltIgnored", type))).toEqual(ALL);
  });

  test("knows the kinds that a config adds", () => {
    const state = house("wraith", { entities: { phantom: { extends: "wraith" } } });
    expect(possibleKinds(state.config, play(state, ...CROSS_SALT).events, "ghost")).toEqual(["wraith", "phantom"]);
  });

  test.each(ALL)("never rules out a true %s, whichever two events are all that is left", (kind) => {
    const force = [{ ...ATTEMPT, force: true }, wait(3000)];
    const events = play(
      after(house(kind), ATTEMPT, END_HUNT),
      ...CROSS_SALT,
      SAGE,
      wait(31_000),
      ...force,
      wait(45_000),
      ...force,
    ).events;
    for (const [index, first] of events.entries()) {
      for (const second of events.slice(index + 1)) expect(guess([first, second])).toContain(kind);
    }
    expect(guess(events)).toContain(kind);
  });
});
