import { describe, expect, it } from "vitest";
import { run, step } from "../../src/index.js";
import { checkInvariants, invariants } from "../../src/testing/index.js";
import { after, at, errorOf, gameOn, play } from "../support/scene.js";

const torch = (id, lit) => ({ type: "torch", id, lit, fuel: 10 });
const start = after(
  gameOn("@.........", {
    players: [
      { loadout: ["crucifix", "sage", "salt"], inventory: [torch("a", true), torch("b", true), torch("c", false)] },
    ],
  }),
  { type: "spawnEntity", id: "ghost", kind: "spirit", position: at(2, 0), control: "host" },
);
const attempt = { type: "attemptHunt", entityId: "ghost" };
const use = (itemType) => ({ type: "applyProtection", itemType });
const wait = (ms) => ({ type: "advance", ms });
const endTurn = { type: "endTurn" };

const warded = after(start, use("crucifix"));
const hunting = after(start, attempt, wait(3000));
const blinded = after(hunting, use("sage"));
const dead = after(start, { type: "damagePlayer", amount: 99 });

const inventoryOf = (copy) => copy.state.players[0].inventory;
const dropEvent = (type) => (copy) => {
  copy.events = copy.events.filter((event) => event.type !== type);
};
const addEvent = (event) => (copy) => copy.events.push({ atMs: copy.state.timeMs, ...event });
const warning = { type: "huntWarningStarted", entityId: "ghost", position: at(2, 0) };
const set = (target, fields) => (copy) => Object.assign(target(copy), fields);

/** For each invariant: the words of a breach, a state, legal actions, and a way to falsify their step. */
const BREACHES = {
  fuelNeverRises: [[/rose from 10 to 11/, start, [endTurn], set((copy) => inventoryOf(copy)[2], { fuel: 11 })]],
  litTorchesBurnTogether: [
    [/lost 0 fuel in 1 turn/, start, [endTurn], set((copy) => inventoryOf(copy)[0], { fuel: 10 })],
    [/lost 2 fuel, and another 1/, start, [endTurn], set((copy) => inventoryOf(copy)[1], { fuel: 8 })],
    [/is unlit, and lost 1/, start, [endTurn], set((copy) => inventoryOf(copy)[2], { fuel: 9 })],
    [/was lit without an event/, start, [{ type: "lightTorch" }], dropEvent("torchLit")],
  ],
  itemsAreConserved: [
    [/"c" was lost/, start, [endTurn], (copy) => inventoryOf(copy).pop()],
    [/"c" is duplicated/, start, [endTurn], (copy) => inventoryOf(copy).push(torch("c", false))],
    [/"d" came from nowhere/, start, [endTurn], (copy) => inventoryOf(copy).push(torch("d", false))],
    [/"a" went from the player "player-1" to the ground/, start, [{ type: "dropItem" }], dropEvent("itemDropped")],
  ],
  chargesFallOneByOne: [
    [/has 3 charges, and by the events 2/, warded, [endTurn], set((copy) => copy.state.placedItems[0], { charges: 3 })],
    [/has 1 charges, and by the events 2/, warded, [attempt], dropEvent("chargeConsumed")],
    [/from 2 charges to 0/, warded, [attempt], set((copy) => copy.events[1], { chargesRemaining: 0 })],
    [/was not called depleted/, start, [use("sage")], dropEvent("protectionItemDepleted")],
    [/without spending its last charge/, start, [use("sage")], dropEvent("chargeConsumed")],
  ],
  noHuntUnderSage: [
    [/at 59999 ms, and sage holds it until 60000/, after(start, use("sage")), [wait(59_999)], addEvent(warning)],
    [
      /holds it until 60000/,
      start,
      [use("sage")],
      (copy) => [dropEvent("huntPreventionStarted"), addEvent(warning)].map((edit) => edit(copy)),
    ],
  ],
  noHuntNearCrucifix: [
    [/2 m from the charged crucifix/, warded, [endTurn], addEvent(warning)],
    [/3 m from the charged crucifix/, start, [use("crucifix")], addEvent({ ...warning, position: at(0, 0, 3) })],
  ],
  huntPhasesKeepTheirOrder: [
    [/huntStarted came while "ghost" was attempting/, start, [attempt, wait(3000)], dropEvent("huntWarningStarted")],
    [
      /huntPrevented came while "ghost" was hunting/,
      hunting,
      [endTurn],
      addEvent({ type: "huntPrevented", entityId: "ghost", by: "crucifix" }),
    ],
    [/is hunting, and by the events warning/, start, [attempt, wait(3000)], dropEvent("huntStarted")],
  ],
  blindEntitiesAreHarmless: [
    [
      /detected a player/,
      blinded,
      [endTurn],
      addEvent({ type: "playerDetected", entityId: "ghost", playerId: "player-1" }),
    ],
    [
      /killed a player/,
      blinded,
      [],
      (copy) => copy.events.push(...play(hunting, { type: "catchPlayer", entityId: "ghost" }).events),
    ],
  ],
  refusalChangesNothing: [
    [/"blocked" came with/, start, [endTurn], set((copy) => copy, { refusal: { code: "blocked", message: "" } })],
  ],
  timeRunsForward: [
    [/end is at 5 ms, after something at 3000/, hunting, [], set((copy) => copy.state, { timeMs: 5 })],
    [/turn went from 3 back to 2/, hunting, [], set((copy) => copy.state, { turn: 2 })],
    [/huntWarningStarted is at 0 ms/, start, [attempt, wait(3000)], (copy) => copy.events.reverse()],
  ],
  loadoutsStayLocked: [
    [/chosen during the investigation/, start, [], addEvent({ type: "loadoutSelected", playerId: "player-1" })],
    [/phase is equipment/, start, [], set((copy) => copy.state, { phase: "equipment" })],
    [/time passed/, gameOn("@", { phase: "equipment" }), [endTurn], set((copy) => copy.state, { timeMs: 1 })],
  ],
  paceReturnsWithTime: [
    [
      /"player-1" regained 500 ms of walking in 499 ms/,
      after(start, { type: "movePlayer", to: at(1, 0), paced: true }),
      [wait(499)],
      (copy) => delete copy.state.players[0].pace,
    ],
  ],
  theDeadStayDead: [
    [/came back to life/, dead, [], set((copy) => copy.state.players[0], { alive: true, hp: 1 })],
    [/died twice/, dead, [], addEvent({ type: "playerDied", playerId: "player-1" })],
    [/died without an event/, start, [{ type: "damagePlayer", amount: 99 }], dropEvent("playerDied")],
  ],
  setupNeverChanges: [
    [/the map changed/, start, [], set((copy) => copy.state.map, { rows: ["#........."] })],
    [/the config changed/, start, [{ type: "setConfig", config: { players: { hp: 1 } } }], dropEvent("configChanged")],
  ],
  stateIsValid: [
    [/sanity: got 101/, start, [], set((copy) => copy.state.players[0], { sanity: 101 })],
    [/charges: got -1/, warded, [], set((copy) => copy.state.placedItems[0], { charges: -1 })],
  ],
};

describe.each(Object.keys(invariants))("%s", (name) => {
  it.each(BREACHES[name])("fires with %s", (words, before, actions, falsify) => {
    const copy = structuredClone(play(before, ...actions));
    checkInvariants(before, copy);
    falsify(copy);
    expect(errorOf(() => invariants[name](before, copy)).message).toMatch(words);
    const error = errorOf(() => checkInvariants(before, copy));
    expect([error.code, error.message]).toEqual(["invariantBroken", expect.stringContaining(`${name}: `)]);
  });
});

describe("checkInvariants accepts", () => {
  const setRadius = (radiusMeters) => ({ type: "setConfig", config: { protection: { crucifix: { radiusMeters } } } });
  const removePlayer = { type: "removePlayer" };
  const rejoin = { type: "addPlayer", player: start.players[0] };

  it.each([
    ["an hour in one advance", start, [wait(3_600_000)]],
    ["burning that ends no turn", start, [{ type: "tickTorches" }, endTurn, { type: "tickTorches" }]],
    [
      "a torch lit for part of a run",
      start,
      [{ type: "lightTorch" }, endTurn, { type: "douseTorch", itemId: "c" }, endTurn],
    ],
    [
      "knobs lowered under what is held",
      warded,
      [
        {
          type: "setConfig",
          config: { protection: { slots: 0, salt: { charges: 1 } }, torches: { playerFuel: { min: 1, max: 1 } } },
        },
        endTurn,
      ],
    ],
    ["a hunt while a crucifix's radius was small", warded, [setRadius(1), attempt, wait(3000), setRadius(9)]],
    ["a hunt after the crucifix was picked up", warded, [{ type: "pickUpItem" }, attempt]],
    ["a hunt at the very end of sage's hold", start, [use("sage"), wait(60_000), attempt]],
    [
      "a hold that outlasts a change of its knob",
      start,
      [
        use("sage"),
        { type: "setConfig", config: { protection: { sage: { preventionMs: 999_999 } } } },
        wait(60_000),
        attempt,
      ],
    ],
    [
      "an attempt in cooldown that sage stops",
      hunting,
      [use("sage"), { type: "endHunt", entityId: "ghost" }, { ...attempt, force: true }],
    ],
    [
      "a death by other means while the hunter is blind",
      blinded,
      [
        { type: "updatePlayer", hp: 0 },
        { type: "endHunt", entityId: "ghost" },
      ],
    ],
    [
      "a fuller torch under the id of one that is gone",
      start,
      [
        { type: "removeItem", itemId: "a" },
        { type: "addItem", item: { ...torch("a", true), fuel: 99 }, to: {} },
      ],
    ],
    [
      "a player who leaves and returns as they were before",
      start,
      [use("sage"), endTurn, removePlayer, rejoin, use("sage"), removePlayer, rejoin],
    ],
    ["a dead player's id on a living one", dead, [removePlayer, rejoin]],
    [
      "a demon under the id of a spirit",
      start,
      [
        use("sage"),
        { type: "removeEntity", entityId: "ghost" },
        { type: "spawnEntity", id: "ghost", kind: "demon", position: at(9, 0), control: "host" },
        wait(30_000),
        attempt,
      ],
    ],
    [
      "a loadout chosen twice",
      gameOn("@", { phase: "equipment" }),
      [
        { type: "selectLoadout", loadout: ["salt"] },
        { type: "selectLoadout", loadout: ["sage"] },
        { type: "startInvestigation" },
        use("sage"),
      ],
    ],
  ])("%s", (_, before, actions) => {
    expect(() => checkInvariants(before, play(before, ...actions))).not.toThrow();
  });

  it("a refusal, alone or partway through a run", () => {
    for (const result of [step(hunting, attempt), run(start, [attempt, attempt])]) {
      expect(result.refusal.code).toBe("notIdle");
      checkInvariants(result.refusal.index ? start : hunting, result);
    }
  });
});

it("explains that a state is not a step", () => {
  expect(errorOf(() => checkInvariants(start, start)).message).toMatch(/the whole Step/);
});
