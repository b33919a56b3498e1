import { runInNewContext } from "node:vm";
import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { damaged, flooded, onEdges } from "../../scripts/soak/damage.js";
import * as wardlight from "../../src/index.js";
import { checkInvariants } from "../../src/testing/index.js";
import { expectError } from "../support/errors.js";
import { after, at, errorOf, gameOn } from "../support/scene.js";
import { anyPlay, arbitraryActions, arbitraryGame, arbitraryMap, forAll, throughJson } from "./games.js";

const { createGame, loadGame, loadReplay, parseAction, parseConfig, parsePlayerAction, recordReplay, step } = wardlight;

/** The test runner's own timeout cannot stop a loop that never yields. */
const unlessItHangs = (call) => runInNewContext("call()", { call }, { timeout: 60_000 });

describe("every action ends", () => {
  it("for a player a hair inside the corner of a tile", () => {
    const move = (to) => parsePlayerAction({ type: "movePlayer", to }, "player-1");
    const state = after(gameOn("@.#\n..#\n###"), move(at(0.49999999999999994, 0.49999999999999994)));
    expect(unlessItHangs(() => after(state, move(at(0, 0)))).players[0].position).toEqual(at(0, 0));
  });

  it("with its coordinates at the edges and corners of tiles, and keeps the invariants", () => {
    // Rounding goes wrong only beside the first tile, so the maps are tiny.
    const game = arbitraryGame({
      map: arbitraryMap({ width: { min: 2, max: 3 }, height: { min: 2, max: 3 } }),
      monsters: { min: 0, max: 1 },
    });
    const plays = game.chain((each) =>
      fc.tuple(
        fc.constant(each),
        arbitraryActions({
          game: each,
          tries: 60,
          weights: {
            movePlayer: 40,
            closeDoor: 12,
            openDoor: 12,
            addPlayer: 3,
            addItem: 4,
            spawnEntity: 3,
            setLight: 2,
            setTile: 2,
            moveMonster: 3,
          },
        }),
        fc.nat(),
      ),
    );
    const placed = new Set();
    forAll(plays, 60, ([start, actions, roll]) => {
      let state = start;
      for (const [index, planned] of actions.entries()) {
        const action = onEdges(planned, roll + index);
        const result = unlessItHangs(() => step(state, action));
        checkInvariants(state, result);
        if (!result.refusal && JSON.stringify(action).includes('"x"')) placed.add(action.type);
        state = result.state;
      }
    });
    const updates = ["closeDoor", "openDoor", "walkPlayer", "updateEntity", "updateMonster"];
    const spawns = ["addItem", "addPlayer", "spawnEntity", "spawnMonster"];
    const others = ["applyProtection", "emitNoise", "moveEntity", "moveMonster", "movePlayer", "setLight", "setTile"];
    expect([...placed]).toEqual(expect.arrayContaining([...updates, ...spawns, ...others]));
  });
});

describe("bad input gets a WardlightError", () => {
  function openEachSpoilt(spoil, { game, actions }, roll) {
    const setup = { seed: 1, map: throughJson(game.map), config: game.config, players: game.players };
    const action = actions[roll % actions.length];
    const calls = [
      [(input) => step(game, input), action],
      [parseAction, action],
      [(input) => parsePlayerAction(input, "player-1"), action],
      [createGame, setup],
      [parseConfig, game.config],
      [loadGame, throughJson(game)],
      [loadReplay, recordReplay(setup, [{ type: "endTurn" }])],
    ];
    return calls.filter(([call, input]) => {
      try {
        call(spoil(input, roll));
        return false;
      } catch (error) {
        expect(error).toBeInstanceOf(wardlight.WardlightError);
        expect([error.faults.length <= 100, error.message.length < 50_000]).toEqual([true, true]);
        return true;
      }
    }).length;
  }

  it.each([
    ["junk", damaged, 60, 10],
    ["a megabyte of junk", flooded, 8, 1],
  ])("with %s anywhere in it", (_junk, spoil, runs, rollsEach) => {
    let errors = 0;
    const rolls = fc.array(fc.noBias(fc.nat()), { minLength: rollsEach, maxLength: rollsEach });
    forAll(fc.tuple(anyPlay, rolls), runs, ([play, each]) => {
      for (const roll of each) errors += openEachSpoilt(spoil, play, roll);
    });
    expect(errors).toBeGreaterThan(4 * runs * rollsEach);
  });
});

describe("a long bad input is refused after a look at its start", () => {
  const state = gameOn("@..");
  const {
    map,
    players: [player],
  } = state;
  const replay = recordReplay({ seed: 1 }, []);

  /** Calls `refuse` with a list of 130,000 of `member`, and returns how many of them were read. */
  function readsOf(refuse, member) {
    let reads = 0;
    const get = (list, key) => {
      if (typeof key === "string" && key !== "length") reads++;
      return list[key];
    };
    errorOf(() => refuse(new Proxy(new Array(130_000).fill(member), { get })));
    return reads;
  }

  it.each([
    ["a client's loadout", (loadout) => parsePlayerAction({ type: "selectLoadout", loadout }, "ada")],
    ["an inventory", (inventory) => step(state, { type: "addPlayer", player: { inventory } })],
    [
      "a colour",
      (color) => step(state, { type: "setLight", id: "a", position: at(0, 0), radius: 1, intensity: 1, color }),
    ],
    ["kinds of room", (calmRoomKinds) => parseConfig({ torches: { calmRoomKinds } })],
    ["rooms", (rooms) => createGame({ seed: 1, map: { ...map, rooms } })],
    ["markers", (markers) => wardlight.createMap(1, 1, () => "floor", { markers })],
    ["events", (events) => wardlight.possibleKinds(state.config, events, "ghost")],
  ])("as %s", (_what, refuse) => {
    for (const member of [0, {}]) expect(readsOf(refuse, member)).toBeLessThan(1000);
  });

  it.each([
    ["monsters", () => loadGame({ ...state, monsters: new Array(15_000).fill({}) })],
    [
      "inventories",
      () =>
        loadGame({
          ...state,
          players: new Array(256).fill({ ...player, inventory: new Array(999).fill({ type: "torch" }) }),
        }),
    ],
    [
      "repeated lights",
      () =>
        loadGame({
          ...state,
          lights: new Array(9999).fill({ id: "a", position: at(9, 9), radius: 1, intensity: 1, color: [0, 0, 0] }),
        }),
    ],
    ["steps", () => loadReplay({ ...replay, steps: new Array(130_000).fill(0) })],
    ["keys", () => parsePlayerAction({ ...new Array(130_000).fill(0), type: "lightTorch" }, "ada")],
    ["a host's keys", () => parseAction({ ...new Array(130_000).fill(0), type: "lightTorch" })],
    ["kinds", () => parseConfig({ monsters: { ...new Array(130_000).fill({ extends: "nobody" }) } })],
    [
      "knobs of kinds",
      () => parseAction({ type: "setConfig", config: { monsters: { ...new Array(130_000).fill({ hp: "x" }) } } }),
    ],
    ["legend entries", () => wardlight.parseMap(".", { legend: { ...new Array(130_000).fill("lava") } })],
  ])("and only the first faults of %s are worded", (_what, refuse) => {
    const { message, faults } = errorOf(refuse);
    expect([message.includes("the first 100 faults"), faults.length]).toEqual([true, 100]);
  });

  it("and a loadout is told its size", () => {
    const action = { type: "selectLoadout", loadout: new Array(130_000).fill(0) };
    expectError(
      () => parsePlayerAction(action, "ada"),
      "invalidInput",
      "loadout: got a list of 130000. Use at most 128",
    );
  });
});
