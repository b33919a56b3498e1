import { describe, expect, test } from "vitest";
import { teleport } from "../support/dungeon.js";
import { ATTEMPT, END_HUNT, ghostOf, haunting, moveGhost, SAGE, START_HUNT, wait } from "../support/haunting.js";
import { after, at, eventsOf, play } from "../support/scene.js";

const TICK = wait(100);
const NO_DRAIN = { drainPerSecond: 0, darkDrainPerSecond: 0 };
const detections = (state, ...actions) => eventsOf(play(state, ...actions), "playerDetected");
const isDetected = (setup) => detections(haunting(setup), ...START_HUNT).length === 1;

describe("a hunter detects a player", () => {
  test.each([
    [{}, 7],
    [{ sneaking: true, uvLight: true }, 7],
    [{ electronics: true }, 10],
    [{ speaking: true }, 12],
    [{ electronics: true, speaking: true }, 15],
  ])("who is %j within %i m", (player, meters) => {
    const from = (position) => isDetected({ position, players: [player] });
    expect([at(meters, 0), at(meters + 0.001, 0), at(meters, 0, 1)].map(from)).toEqual([true, false, false]);
  });

  test("in line of sight, however dark it is", () => {
    expect(["@..G", "@.=G", "@.#G", "@.+G"].map((drawing) => isDetected({ drawing }))).toEqual([
      true,
      true,
      false,
      false,
    ]);
  });

  test("who is alive", () => {
    expect(isDetected({ drawing: "@G", players: [{ hp: 0 }] })).toBe(false);
  });

  test("only in the hunt itself", () => {
    expect(detections(haunting({ drawing: "@G" }), wait(1000), ATTEMPT, wait(2999), END_HUNT, wait(30_000))).toEqual(
      [],
    );
  });

  test("on a tick, and not in between", () => {
    const hunting = after(haunting(), ...START_HUNT, wait(10));
    expect(detections(hunting, moveGhost(at(1, 0)), wait(80), moveGhost(at(50, 0)), TICK)).toEqual([]);
    expect(detections(hunting, moveGhost(at(1, 0)), TICK)).toEqual([
      { type: "playerDetected", atMs: 3100, playerId: "player-1", entityId: "ghost" },
    ]);
  });
});

describe("being detected", () => {
  const near = () =>
    haunting({ position: at(1, 0), players: [{}, { position: at(50, 0) }], config: { sanity: NO_DRAIN } });
  const sanities = (...actions) => after(near(), ...START_HUNT, ...actions).players.map(({ sanity }) => sanity);

  test("costs that player 10 sanity, once in a hunt", () => {
    expect(sanities(wait(1000))).toEqual([90, 100]);
    expect(sanities(moveGhost(at(50, 0)), TICK, moveGhost(at(1, 0)), TICK, moveGhost(at(50, 0)), TICK)).toEqual([
      90, 90,
    ]);
  });

  test("costs it again in the next hunt", () => {
    expect(sanities(END_HUNT, wait(25_000), ...START_HUNT)).toEqual([80, 100]);
  });

  test("costs a newcomer who takes the id of a player who left, and nobody else again", () => {
    const swap = (id) => [{ type: "removePlayer", playerId: id }, { type: "addPlayer", player: { id } }, TICK];
    expect(sanities(...swap("player-1"))).toEqual([100, 90]);
    expect(sanities(teleport(at(0, 0), "player-2"), TICK, ...swap("player-2"))).toEqual([90, 90]);
  });

  test("leaves nothing to forget outside a hunt, or about a player who was never found", () => {
    for (const state of [near(), after(near(), ...START_HUNT)]) {
      expect(after(state, { type: "removePlayer", playerId: "player-2" }).entities).toBe(state.entities);
    }
  });
});

describe("a hiding spot", () => {
  const SPOT = at(1, 0);
  const IN_VIEW = at(2, 0);
  const OUT_OF_VIEW = at(4, 0);

  /** The entity never moves, and can kill anyone that it detects from 2 s into the hunt. */
  function closet(position, hunt = { hidingSearchChance: 0 }, others = [], seed = 1) {
    const config = {
      hunt: { killMeters: 9, ...hunt },
      entities: { spirit: { searchMetersPerSecond: 0, chaseMetersPerSecond: 0 } },
    };
    const players = [{ position, loadout: ["sage"] }, ...others];
    return after(haunting({ seed, drawing: "G_.#.", control: "auto", config, players }), ...START_HUNT);
  }
  const go = (position) => teleport(position, "player-1");
  const survives = (state, ...actions) => after(state, ...actions, wait(10_000)).players[0].alive;

  test("hides a player who was in it when the hunt began, or who went in unseen", () => {
    expect(survives(closet(SPOT))).toBe(true);
    expect(survives(closet(OUT_OF_VIEW), TICK, go(SPOT))).toBe(true);
  });

  test("hides one whom the hunter had lost by then", () => {
    expect(survives(closet(IN_VIEW), go(OUT_OF_VIEW), TICK, go(SPOT))).toBe(true);
  });

  test("does not hide one whom the hunter was detecting as they went in", () => {
    expect(survives(closet(IN_VIEW), go(SPOT))).toBe(false);
    expect(survives(closet(IN_VIEW), go(OUT_OF_VIEW), TICK, go(IN_VIEW), TICK, go(SPOT))).toBe(false);
  });

  test("nor after the hunter has been away", () => {
    expect(survives(closet(IN_VIEW), go(SPOT), moveGhost(OUT_OF_VIEW), wait(500), moveGhost(at(0, 0)))).toBe(false);
  });

  test("tells players apart when one leaves the hunter's sight as another enters it", () => {
    const three = closet(IN_VIEW, undefined, [{ position: IN_VIEW }, { position: IN_VIEW }]);
    const away = (id) => teleport(OUT_OF_VIEW, id);
    const swapped = [away("player-1"), TICK, go(IN_VIEW), away("player-2"), TICK];
    expect(survives(three, ...swapped, go(SPOT), away("player-3"))).toBe(false);
  });

  test("hides a watched player after sage, or in the next hunt", () => {
    expect(survives(closet(IN_VIEW), go(SPOT), TICK, SAGE)).toBe(true);
    expect(survives(closet(IN_VIEW), go(SPOT), TICK, END_HUNT, { ...ATTEMPT, force: true })).toBe(true);
  });

  test("hides a newcomer who takes the id of a watched player", () => {
    const newcomer = { type: "addPlayer", player: { id: "player-1", position: SPOT } };
    expect(survives(closet(IN_VIEW), { type: "removePlayer" }, newcomer)).toBe(true);
  });

  test("hides nobody in a hunt in which the entity searches such spots, though walls still do", () => {
    expect(survives(closet(SPOT, { hidingSearchChance: 1 }))).toBe(false);
    expect(survives(closet(SPOT, { hidingSearchChance: 1 }), moveGhost(OUT_OF_VIEW))).toBe(true);
  });
});

test("a tick on which a host's hunter learns nothing new leaves it as it is", () => {
  const state = after(haunting({ position: at(1, 0) }), ...START_HUNT);
  expect(ghostOf(after(state, TICK))).toBe(ghostOf(state));
});
