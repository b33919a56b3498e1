import { describe, expect, it } from "vitest";
import { eventsFor, loadGame, possibleKinds, step, viewFor } from "../../src/index.js";
import { lamp } from "../support/dungeon.js";
import { expectError } from "../support/errors.js";
import {
  ATTEMPT,
  ghostOf,
  haunting,
  lengthOf,
  moveGhost,
  movesIn,
  phaseOf,
  place,
  SAGE,
  START_HUNT,
  statusOf,
  wait,
} from "../support/haunting.js";
import { after, at, eventsOf, expectRefusal, openFloor, play, typesOf } from "../support/scene.js";

const update = (fields) => ({ type: "updateEntity", entityId: "ghost", ...fields });
const detectedIn = (state) => statusOf(state).detectedPlayerIds;
const CALM = { hunt: { attemptChancePerSecond: 0 } };
const NO_SEARCH = { hunt: { hidingSearchChance: 0 } };

describe("updateEntity", () => {
  const rooms = [{ id: "attic", x: 0, y: 0, width: 2, height: 1 }];
  const state = haunting({ drawing: "@..G", rooms, loadout: ["salt"] });
  const everything = { roomId: "attic", speedFactor: 2, visible: false, detects: ["player-1"] };

  it("sets fields, and null takes them away", () => {
    const set = after(state, update({ ...everything, control: "auto", home: at(1, 0) }));
    expect(ghostOf(set)).toMatchObject({ ...everything, control: "auto", home: at(1, 0), brightness: null });
    expect(step(set, update(everything)).state).toBe(set);
    const cleared = { roomId: null, speedFactor: null, visible: null, detects: null };
    expect(after(set, update({ ...cleared, control: "host", home: at(3, 0) }))).toStrictEqual(state);
  });

  it("tells nobody, and voids no clue", () => {
    const { events } = play(state, place("salt", at(1, 0)), moveGhost(at(0, 0)), update(everything));
    expect([events.at(-1).type, possibleKinds(state.config, events, "ghost").length]).toEqual(["entitySlowed", 4]);
  });

  it("refuses what is not there, and needs a map for auto", () => {
    expectRefusal(state, update({ visible: false, roomId: "cellar" }), "noSuchRoom");
    expectRefusal(state, update({ detects: ["player-1", "nobody"] }), "noSuchPlayer");
    expectRefusal(state, update({ home: at(9, 0) }), "outsideMap");
    expectError(() => step(haunting(), update({ control: "auto" })), "mapRequired", "needs a map");
    for (const fields of [{ roomId: "cellar" }, { detects: ["nobody"] }]) {
      expectError(
        () => loadGame({ ...state, entities: [{ ...ghostOf(state), ...fields }] }),
        "invalidSave",
        "which this game does not have",
      );
    }
  });

  it("hands an entity to the host and back, in mid-stroll", () => {
    const strolling = after(haunting({ drawing: "@....G....", control: "auto", config: CALM }), wait(300));
    const held = after(strolling, update({ control: "host" }));
    expect([ghostOf(held).errand, movesIn(held, 1000)]).toEqual([null, []]);
    expect(movesIn(after(held, update({ control: "auto" })), 1000)).not.toEqual([]);
  });

  it("sends it to a new home at once, unless it is chasing", () => {
    const drawing = `@....G${".".repeat(30)}`;
    const moved = after(
      haunting({ drawing, control: "auto", config: CALM }),
      wait(300),
      update({ home: at(30, 0) }),
      wait(100),
    );
    expect(ghostOf(moved).errand).toMatchObject({ purpose: "return", destination: at(30, 0) });
    const chasing = after(haunting({ drawing, control: "auto" }), ...START_HUNT, update({ home: at(30, 0) }));
    expect(ghostOf(chasing).errand.purpose).toBe("chase");
  });
});

it("an entity's own speed multiplies with salt's", () => {
  const roaming = haunting({
    drawing: `@${openFloor(15, 9).slice(1)}`,
    position: at(7, 4),
    control: "auto",
    config: CALM,
  });
  expect([2, 0].map((speedFactor) => lengthOf(movesIn(after(roaming, update({ speedFactor })), 100)))).toEqual([
    expect.closeTo(0.3),
    0,
  ]);
  const salted = after(haunting({ loadout: ["salt"] }), update({ speedFactor: 3 }), place("salt", at(1, 0)));
  expect([statusOf(salted).speedFactor, statusOf(after(salted, moveGhost(at(0, 0)))).speedFactor]).toEqual([3, 1.5]);
});

describe("an entity's room", () => {
  const rooms = [{ id: "attic", x: 9, y: 0, width: 12, height: 2 }];
  const house = (door, config = CALM) =>
    after(
      haunting({ drawing: `@#.G....${door}............\n#########............`, rooms, control: "auto", config }),
      update({ roomId: "attic" }),
    );
  const spanOf = (moves) =>
    [Math.min, Math.max].map((end) => Math.round(end(...moves.map(({ position }) => position.x))));

  it("is walked to, and then roamed from end to end and no farther", () => {
    expect(spanOf(movesIn(after(house("+"), wait(20_000)), 300_000))).toEqual([9, 20]);
  });

  it("does not hold it in a hunt, nor once it is cleared", () => {
    const config = { hunt: { attemptChancePerSecond: 0, durationMs: { min: 200_000, max: 200_000 } } };
    const settled = after(house("+", config), wait(20_000));
    expect(spanOf(movesIn(after(settled, ...START_HUNT, wait(30_000)), 150_000))).toEqual([2, 13]);
    expect(spanOf(movesIn(after(settled, update({ roomId: null }), wait(20_000)), 100_000))[1]).toBeLessThan(9);
  });

  it("behind a locked door leaves it roaming round its home, until the door is unlocked", () => {
    const state = house("*");
    expect(spanOf(movesIn(state, 100_000))).toEqual([2, 7]);
    const unlocked = after(
      state,
      wait(5000),
      { type: "setTile", position: at(8, 0), terrain: "closedDoor" },
      wait(30_000),
    );
    expect([ghostOf(unlocked).position.x > 8.5, ghostOf(unlocked).home]).toEqual([true, at(3, 0)]);
  });

  it("does not cost it its home when the way there is locked as it walks", () => {
    const state = after(
      house("+"),
      wait(100),
      { type: "setTile", position: at(8, 0), terrain: "lockedDoor" },
      wait(10_000),
    );
    expect(ghostOf(state).home).toEqual(at(3, 0));
  });
});

describe("detection by the host", () => {
  const players = [
    { id: "far", position: at(0, 0), loadout: ["sage"] },
    { id: "near", position: at(99, 0) },
  ];
  const hunting = after(haunting({ players, config: NO_SEARCH }), update({ detects: ["far"] }), ...START_HUNT);

  it("takes the place of sight and range, until it is cleared", () => {
    expect([detectedIn(hunting), hunting.players.map(({ sanity }) => Math.round(sanity))]).toEqual([
      ["far"],
      [90, 100],
    ]);
    expect([[], null].map((detects) => detectedIn(after(hunting, update({ detects }))))).toEqual([[], ["near"]]);
  });

  it("counts only in a hunt, not while sage blinds, and not for the dead", () => {
    expect(detectedIn(after(hunting, { type: "endHunt", entityId: "ghost" }))).toEqual([]);
    expect(detectedIn(after(hunting, { ...SAGE, playerId: "far" }))).toEqual([]);
    expect(detectedIn(after(hunting, { type: "damagePlayer", playerId: "far", amount: 99 }))).toEqual([]);
  });

  it("forgets a player who leaves", () => {
    expect(
      ghostOf(after(hunting, update({ detects: ["far", "near"] }), { type: "removePlayer", playerId: "far" })).detects,
    ).toEqual(["near"]);
  });

  it("sends an auto hunter after a player that it could not see", () => {
    const state = after(
      haunting({ drawing: "@#G\n.#.\n...", control: "auto" }),
      update({ detects: ["player-1"] }),
      ...START_HUNT,
    );
    expect(eventsOf(play(state, wait(3000)), "playerDied")).toMatchObject([{ by: "ghost" }]);
  });
});

describe("a player whom the host has hidden", () => {
  const hide = (hidden = true) => ({ type: "updatePlayer", hidden });
  const near = (config) => haunting({ position: at(2, 0), config });

  it("is in a hiding spot, without a map too", () => {
    const hidden = after(near(NO_SEARCH), hide(), ...START_HUNT, wait(1000));
    expect([
      detectedIn(hidden),
      detectedIn(after(hidden, update({ detects: ["player-1"] }))),
      detectedIn(after(hidden, hide(false))),
    ]).toEqual([[], [], ["player-1"]]);
  });

  it("is found by a hunter that searches such spots, or that watched them go in", () => {
    expect(detectedIn(after(near({ hunt: { hidingSearchChance: 1 } }), hide(), ...START_HUNT))).toEqual(["player-1"]);
    expect(detectedIn(after(near(NO_SEARCH), ...START_HUNT, hide(), wait(1000)))).toEqual(["player-1"]);
  });
});

describe("an invisible entity", () => {
  const seen = haunting({ position: at(3, 0), loadout: ["salt"] });
  const unseen = after(seen, update({ visible: false }));
  const told = (state, ...actions) => eventsFor(state, play(state, ...actions));

  it("is left out of a view, though its hunt is not", () => {
    const { entities, hunts } = viewFor(after(unseen, ATTEMPT), "player-1", { canSee: () => true });
    expect([entities, hunts.length, viewFor(after(unseen, update({ visible: true }))).entities.length]).toEqual([
      [],
      1,
      1,
    ]);
  });

  it("has events without a place, if it is invisible before the step or after", () => {
    const deeds = [moveGhost(at(2, 0)), ATTEMPT];
    const placeless = ["huntStarting", "huntWarningStarted"].map((type) => ({ type, atMs: 0, entityId: "ghost" }));
    expect([
      told(unseen, ...deeds, update({ visible: true })),
      told(seen, ...deeds, update({ visible: false })),
    ]).toEqual([placeless, placeless]);
    expect(told(seen, ...deeds).map(({ position }) => position)).toEqual([at(2, 0), at(2, 0), at(2, 0)]);
  });

  it("is not given away by its light, nor as a killer", () => {
    expect(told(unseen, lamp(undefined, 3, 9, { holder: { entityId: "ghost" } }))).toEqual([]);
    const kill = (state) => told(after(state, ...START_HUNT), { type: "catchPlayer", entityId: "ghost" })[0];
    expect([kill(unseen).by, kill(seen).by]).toEqual([undefined, "ghost"]);
  });

  it("still disturbs salt for all to see", () => {
    const types = told(after(unseen, place("salt", at(1, 0))), moveGhost(at(0, 0))).map(({ type }) => type);
    expect(types).toEqual(["saltTriggered", "chargeConsumed", "entitySlowed"]);
  });
});

describe("a crucifix", () => {
  const state = haunting({
    position: at(1, 0),
    loadout: ["crucifix"],
  });

  it("stops an attempt, and not a warning", () => {
    expect(phaseOf(after(state, place("crucifix"), ATTEMPT))).toBe("cooldown");
    expect(typesOf(play(after(state, ATTEMPT, place("crucifix")), wait(3000)))).toEqual([
      "huntStarted",
      "playerDetected",
    ]);
  });
});

it("possibleKinds starts over on a new floor, where no sage holds", () => {
  const state = haunting({ loadout: ["sage"] });
  const { events } = play(
    state,
    SAGE,
    { type: "enterFloor", map: null },
    { type: "spawnEntity", id: "ghost", kind: "spirit", position: at(9, 0), control: "host" },
    ATTEMPT,
  );
  expect([events.at(-1).type, possibleKinds(state.config, events, "ghost").length]).toEqual(["huntWarningStarted", 6]);
});
