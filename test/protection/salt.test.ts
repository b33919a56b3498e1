import { describe, expect, test } from "vitest";
import { viewFor } from "../../src/index.js";
import { teleport } from "../support/dungeon.js";
import {
  haunting,
  lengthOf,
  moveGhost,
  movesIn,
  place,
  START_HUNT,
  statusOf,
  timeline,
  wait,
} from "../support/haunting.js";
import { after, at, eventsOf, play, typesOf } from "../support/scene.js";

const pour = (position, lineEnd) => [teleport(position), place("salt", position, { lineEnd })];
const salted = (setup, ...pourings) =>
  after(haunting({ loadout: ["salt", "salt", "salt"], position: at(-5, 0), ...setup }), ...pourings.flat());
const PILE = pour(at(0, 0));
const LINE = pour(at(0, -1), at(0, 1));
const CROSS = moveGhost(at(5, 0));
const RETURN = moveGhost(at(-5, 0));

/** How often the salt is triggered by an entity that appears at the first place and moves through the others. */
function triggers(pouring, [position, ...route], config) {
  const moved = play(salted({ position, config }, pouring), ...route.map((to) => moveGhost(to)));
  return eventsOf(moved, "saltTriggered").length;
}

describe("an entity that enters salt", () => {
  test("spends a charge, leaves a footprint with its heading, and is slowed", () => {
    const { state, events } = play(
      after(salted({ position: at(-2, 6) }, pour(at(1, 2))), wait(70)),
      moveGhost(at(4, -2)),
    );
    const here = { atMs: 70, position: at(1, 2) };
    expect(events.slice(1)).toEqual([
      { type: "saltTriggered", ...here, entityId: "ghost", itemId: "item-1" },
      { type: "chargeConsumed", ...here, itemId: "item-1", itemType: "salt", chargesRemaining: 2 },
      { type: "entitySlowed", ...here, entityId: "ghost", durationMs: 3000 },
    ]);
    expect(state.footprints).toMatchObject([{ position: at(1, 2), heading: { x: 0.6, y: -0.8 } }]);
  });

  test("from straight above leaves a footprint with no heading", () => {
    const { footprints } = after(salted({ position: at(0, 0, 5) }, PILE), moveGhost(at(0, 0, -5)));
    expect(footprints[0].heading).toEqual({ x: 0, y: 0 });
  });

  test("along a line leaves the footprint where it came in", () => {
    const { footprints } = after(salted({ position: at(-5, 0.5) }, LINE), moveGhost(at(5, 0.5)));
    expect(footprints).toMatchObject([{ position: at(0, 0.5) }]);
  });

  test.each(["spirit", "mare", "shade", "revenant"])("as a %s moves at half speed for exactly 3 s", (kind) => {
    const slowed = after(salted({ kind }, PILE), wait(7), CROSS, wait(2999));
    const recovered = play(slowed, wait(1));
    expect([slowed, recovered.state].map((state) => statusOf(state).speedFactor)).toEqual([0.5, 1]);
    expect(recovered.events).toEqual([
      { type: "entitySlowingEnded", atMs: 3007, entityId: "ghost", position: at(5, 0) },
    ]);
  });

  test("as a demon disturbs it and is not slowed", () => {
    const crossed = play(salted({ kind: "demon" }, PILE), CROSS);
    expect(typesOf(crossed)).toEqual(["entityMoved", "saltTriggered", "chargeConsumed"]);
    expect([crossed.state.footprints.length, statusOf(crossed.state).speedFactor]).toEqual([1, 1]);
  });

  test("as a wraith spends nothing, leaves nothing and is not slowed, and an event says so", () => {
    const { state, events } = play(salted({ kind: "wraith" }, PILE), CROSS);
    expect(events.slice(1)).toEqual([
      { type: "saltIgnored", atMs: 0, entityId: "ghost", itemId: "item-1", position: at(0, 0) },
    ]);
    expect(state).toMatchObject({ placedItems: [{ charges: 3 }], footprints: [] });
    expect(statusOf(state).speedFactor).toBe(1);
  });

  test("again is slowed afresh, not twice over", () => {
    const crossed = play(salted({}, PILE), CROSS, wait(2000), RETURN, wait(9000));
    expect(timeline(crossed, "entitySlowingEnded")).toEqual([["entitySlowingEnded", 5000]]);
  });

  test("in two piles in a row takes a charge from each, in the order of meeting, at half speed and not a quarter", () => {
    const crossed = play(salted({}, pour(at(2, 0)), pour(at(-2, 0)), pour(at(0, 0))), CROSS);
    expect(eventsOf(crossed, "saltTriggered").map(({ position }) => position.x)).toEqual([-2, 0, 2]);
    expect(crossed.state.placedItems.map(({ charges }) => charges)).toEqual([2, 2, 2]);
    expect(statusOf(crossed.state).speedFactor).toBe(0.5);
  });

  test("for the third time uses it up", () => {
    const crossed = play(salted({}, PILE), CROSS, RETURN, CROSS, RETURN);
    expect(eventsOf(crossed, "chargeConsumed").map(({ chargesRemaining }) => chargesRemaining)).toEqual([2, 1, 0]);
    expect(eventsOf(crossed, "protectionItemDepleted")).toMatchObject([{ itemId: "item-1", itemType: "salt" }]);
    expect([crossed.state.placedItems.length, crossed.state.footprints.length]).toEqual([0, 3]);
  });

  test("by itself is slowed in its chase", () => {
    const chasing = after(
      salted({ drawing: "@......G", control: "auto" }, pour(at(6, 0))),
      teleport(at(0, 0)),
      ...START_HUNT,
      wait(200),
    );
    expect(chasing.placedItems[0].charges).toBe(2);
    expect(lengthOf(movesIn(chasing, 1000))).toBeCloseTo(1.25, 9);
  });
});

describe("salt is triggered", () => {
  test.each([1, 2, 3, 20, 200, 999])("exactly once by a crossing in %i moves", (moves) => {
    const route = Array.from({ length: moves + 1 }, (_, index) => at(-5 + (10 * index) / moves, 0));
    expect([triggers(PILE, route), triggers(LINE, route)]).toEqual([1, 1]);
  });

  test("by a move of any length", () => {
    expect(triggers(PILE, [at(-1e6, -1e6), at(1e6, 1e6)])).toBe(1);
  });

  test("within 0.5 m of a pile, and of a line to its very ends", () => {
    const passing = (pouring, y) => triggers(pouring, [at(-5, y), at(5, y)]);
    expect([0.5, -0.5, 0.501].map((y) => passing(PILE, y))).toEqual([1, 1, 0]);
    expect([0.9, 1.5, -1.5, 1.501, -1.501].map((y) => passing(LINE, y))).toEqual([1, 1, 1, 0, 0]);
    expect([0.5, 0.501].map((x) => triggers(LINE, [at(x, -5), at(x, 5)]))).toEqual([1, 0]);
    expect([-0.5, -0.501].map((x) => triggers(LINE, [at(-5, 0.3), at(x, 0.3)]))).toEqual([1, 0]);
  });

  test("within 1.5 m of its height, where the entity passes it", () => {
    expect([1.5, -1.5, 1.501, -3].map((z) => triggers(PILE, [at(-5, 0, z), at(5, 0, z)]))).toEqual([1, 1, 0, 0]);
    expect(triggers(PILE, [at(-5, 0, 5), at(5, 0, -5)])).toBe(1);
    expect(triggers(PILE, [at(-5, 0, 0), at(5, 0, 9)])).toBe(0);
    expect([0, 3].map((z) => triggers(pour(at(0, 0, 3)), [at(-5, 0, z), at(5, 0, z)]))).toEqual([0, 1]);
  });

  test("by metres, whatever the size of a tile", () => {
    const config = { world: { metersPerTile: 0.25 } };
    expect([2, 2.01].map((y) => triggers(PILE, [at(-9, y, 6), at(9, y, 6)], config))).toEqual([1, 0]);
  });

  test("not by being inside, moving within or leaving, but by coming back", () => {
    const route = [at(0.1, 0), at(-0.4, 0.2), at(3, 0)];
    expect([triggers(PILE, route), triggers(PILE, [...route, at(0, 0)])]).toEqual([0, 1]);
    expect(triggers(LINE, [at(0, -1.2), at(0, 1.2)])).toBe(0);
  });

  test("not by a teleport, a player, or a move that stops short or leads away", () => {
    const state = after(
      salted({}, PILE),
      moveGhost(at(-1, 0)),
      moveGhost(at(-2, 0)),
      moveGhost(at(0, 0), { teleport: true }),
      teleport(at(3, 0)),
      { type: "movePlayer", to: at(-3, 0) },
    );
    expect(state.placedItems).toMatchObject([{ charges: 3 }]);
  });

  test("and a crucifix is not", () => {
    expect(typesOf(play(salted({ loadout: ["crucifix"] }, [place("crucifix")]), CROSS))).toEqual(["entityMoved"]);
  });
});

describe("a footprint", () => {
  const UV = { type: "updatePlayer", uvLight: true };
  const printed = () => after(salted({ drawing: "G.......\n.#......\n.@......" }, pour(at(1, 0))), moveGhost(at(3, 0)));
  const shows = (...actions) => viewFor(after(printed(), ...actions)).footprints.length === 1;

  test("lasts exactly 120 s", () => {
    const old = after(printed(), wait(119_999));
    const faded = play(old, wait(1));
    expect([old.footprints.length, faded.state.footprints.length]).toEqual([1, 0]);
    expect(faded.events).toEqual([{ type: "footprintFaded", atMs: 120_000, position: at(1, 0) }]);
  });

  test("shows under UV within 4 m, in the pitch dark", () => {
    expect([5, 5.01].map((x) => shows(UV, teleport(at(x, 0))))).toEqual([true, false]);
  });

  test("does not show without UV, even underfoot on a lit floor", () => {
    expect(shows({ type: "setConfig", config: { lighting: { enabled: false } } })).toBe(false);
  });

  test("does not show through a wall", () => {
    expect(shows(UV, teleport(at(1, 2)))).toBe(false);
  });

  test("does not show under another player's UV", () => {
    const state = after(printed(), { type: "addPlayer", player: { position: at(1, 0), uvLight: true } });
    expect(["player-1", "player-2"].map((id) => viewFor(state, id).footprints.length)).toEqual([0, 1]);
  });
});
