import { describe, expect, it } from "vitest";
import * as z from "zod/mini";
import {
  createGame,
  defineRuleset,
  loadGame,
  parseAction,
  parseMap,
  parsePlayerAction,
  recordReplay,
  saveGame,
  saveReplay,
  step,
  verifyReplay,
} from "../../src/index.js";
import { BURN, dungeon, TURN, times } from "../support/dungeon.js";
import { expectError } from "../support/errors.js";
import { wait } from "../support/haunting.js";
import { after, at, eventsOf, expectRefusal, gameOn, openFloor, play } from "../support/scene.js";

const sent = (action) => parsePlayerAction(action, "player-1");
const moveTo = (x, y = 0, z = undefined) => sent({ type: "movePlayer", to: at(x, y, z) });
const walkBy = (x, y = 0) => sent({ type: "walkPlayer", by: { x, y } });
const sneak = (sneaking) => sent({ type: "updatePlayer", sneaking });
const BLOW = sent({ type: "attackMonster", monsterId: "a" });
const field = (setup) => gameOn(`@${openFloor(30, 30).slice(1)}`, setup);
const placeOf = (state) => state.players[0].position;

describe("the mark", () => {
  it("is on whatever parsePlayerAction returns, and a client cannot clear it", () => {
    expect(sent({ type: "lightTorch" })).toEqual({ type: "lightTorch", playerId: "player-1", paced: true });
    expect(sent(sent({ type: "lightTorch" })).paced).toBe(true);
    expectError(() => sent({ type: "lightTorch", paced: false }), "invalidInput", "paced: got false");
    expect(sent({ type: "lightTorch", paced: undefined }).paced).toBe(true);
  });

  it("is only for a player's action", () => {
    expectError(() => parseAction({ type: "endTurn", paced: true }), "invalidInput", "only a player's action");
  });

  it("is kept in a replay, and what is left of the pace in a save", () => {
    const replay = recordReplay({ seed: 1, map: parseMap("@.....") }, [moveTo(2), moveTo(3)]);
    const { state } = verifyReplay(saveReplay(replay));
    expect(placeOf(state)).toEqual(at(2, 0));
    expectRefusal(loadGame(saveGame(state)), moveTo(3), "tooFast");
  });

  it("leaves the host's own actions free", () => {
    const state = after(field(), moveTo(2), { type: "movePlayer", to: at(20, 0) });
    expect(state.players[0]).toMatchObject({ position: at(20, 0), pace: { usedMs: 1000 } });
  });
});

describe("a paced player", () => {
  it("starts with a second's walk, and earns 2 m in each second", () => {
    expectRefusal(field(), moveTo(2.01), "tooFast");
    const rested = after(field(), moveTo(2), wait(250));
    expectRefusal(rested, moveTo(2.51), "tooFast");
    after(rested, moveTo(2.5));
  });

  it("keeps no more than that, and then has nothing in the state", () => {
    const rested = after(field({ players: [{ sneaking: true }] }), moveTo(1), wait(60_000));
    expect(rested.players[0]).not.toHaveProperty("pace");
    expectRefusal(after(rested, sneak(false)), moveTo(3.01), "tooFast");
  });

  it("sneaks at 1 m/s, and can save up for a diagonal step", () => {
    const stepped = after(field(), sneak(true), moveTo(1, 1));
    expectRefusal(after(stepped, wait(999)), moveTo(2, 1), "tooFast");
    after(stepped, wait(1000), moveTo(2, 1));
  });

  it("goes by the size of a tile", () => {
    after(field({ config: { world: { metersPerTile: 0.5 } } }), moveTo(4));
  });

  it("has a walk cut to what is left", () => {
    expect(placeOf(after(field(), walkBy(1e9)))).toEqual(at(2, 0));
    const spent = after(field(), moveTo(2));
    expect(step(spent, walkBy(1))).toEqual({ state: spent, events: [] });
  });

  it("loses nothing at exactly their speed, in frames of any length", () => {
    const frames = times(600, [wait(1000 / 60), walkBy(2 / 60)]).flat();
    expect(placeOf(after(field(), walkBy(1.99), ...frames)).x).toBeCloseTo(21.99, 9);
  });

  it("pays only for the way to a door that stops the move", () => {
    expect(placeOf(after(gameOn("@+.."), moveTo(2), moveTo(2)))).toEqual(at(2, 0));
  });

  it("does not move at a speed of 0", () => {
    const rooted = after(field({ config: { pace: { walkMetersPerSecond: 0 } } }), TURN);
    expectRefusal(rooted, moveTo(0.1), "tooFast");
    expect(after(rooted, walkBy(1e-7))).toBe(rooted);
  });

  it("keeps their height on a map, and pays for it without one", () => {
    const raised = field({ players: [{ position: at(0, 0, 1) }] });
    expectRefusal(raised, moveTo(1, 0, 2), "outOfReach");
    expect(placeOf(after(raised, moveTo(1)))).toEqual(at(1, 0, 1));
    const flying = createGame({ seed: 1, players: [{}] });
    expectRefusal(flying, moveTo(1, 0, 2), "tooFast");
    after(flying, moveTo(1, 0, 1));
  });

  it("strikes once in a turn, and a blow that is refused does not count", () => {
    const struck = after(dungeon("@a.b", { monsters: { a: { hp: 99 } } }), wait(500), BLOW);
    expectRefusal(after(struck, wait(499)), BLOW, "tooSoon");
    after(step(after(struck, wait(500)), sent({ type: "attackMonster", monsterId: "b" })).state, BLOW);
  });

  it("is free with the pace switched off", () => {
    after(dungeon("@.....a", { config: { pace: { enabled: false } } }), moveTo(5, 0, 3), BLOW, BLOW);
  });
});

describe("a sneaking step", () => {
  const noisesOf = (...actions) =>
    eventsOf(play(field({ config: { pace: { burstMs: 9000 } } }), ...actions), "noiseEmitted");

  it.each([
    ["movePlayer", [0.4, 0.6, 1.4, 1.6].map((x) => moveTo(x))],
    ["walkPlayer", [0.4, 0.2, 0.8, 0.2].map((x) => walkBy(x))],
  ])("is heard if the player hurried across the tile before, by %s", (_, [across, over, onward, overAgain]) => {
    expect(noisesOf(sneak(true), across, over, onward, overAgain)).toHaveLength(0);
    expect(noisesOf(across, sneak(true), over, onward, overAgain)).toHaveLength(1);
    expect(noisesOf(across, sneak(true), over, sneak(false), onward, sneak(true), overAgain)).toHaveLength(2);
  });

  it("of a whole tile is silent, as in a game of turns", () => {
    expect(noisesOf(moveTo(1), sneak(true), moveTo(2))).toHaveLength(1);
  });
});

describe.each([
  ["endTurn", TURN, {}],
  ["a short endTurn", TURN, { turnMs: 100 }],
  ["endTurn without time", TURN, { turnMs: null }],
  ["tickTorches", BURN, {}],
])("a turn that the host ends with %s", (_, end, world) => {
  it.each([false, true])("leaves a diagonal step, sneaking %s", (sneaking) => {
    const steps = Array.from({ length: 20 }, (_, index) => [
      sneak(sneaking),
      moveTo(index + 1, index + 1),
      sneak(false),
      end,
    ]);
    const walked = after(field({ config: { world } }), ...steps.flat(), moveTo(21, 21));
    expectRefusal(walked, moveTo(22, 21), "tooFast");
  });

  it("leaves a blow", () => {
    const struck = after(dungeon("@a", { monsters: { a: { hp: 99 } }, config: { world } }), BLOW, end, BLOW);
    expectRefusal(struck, BLOW, "tooSoon");
  });
});

it("advance renews the pace in the equipment phase, though the clock stands", () => {
  const packing = after(dungeon("@..a", { phase: "equipment" }), moveTo(2), BLOW, wait(600));
  expectRefusal(packing, BLOW, "tooSoon");
  expectRefusal(packing, moveTo(0), "tooFast");
  expect(after(packing, wait(400), BLOW, moveTo(0)).timeMs).toBe(0);
});

describe("under a ruleset", () => {
  const gameOf = (instead) => {
    const pray = { input: z.object({}), byPlayers: true, oncePerTurn: true, apply: () => [] };
    const rules = defineRuleset({ name: "cult", actions: { pray }, instead });
    const start = rules.createGame({ seed: 1, map: parseMap("@.........\n+.........") });
    const codesOf = (...actions) =>
      rules.run(start, actions, { onRefusal: "skip" }).refusals.map(({ index, code }) => `${index} ${code}`);
    return { rules, start, codesOf };
  };

  it("a client does a oncePerTurn action once in a turn, and the host as often as it likes", () => {
    const { rules, codesOf } = gameOf({});
    const pray = rules.parsePlayerAction({ type: "cult/pray" }, "player-1");
    expect(codesOf(pray, pray, { type: "cult/pray" }, TURN, pray)).toEqual(["1 tooSoon"]);
  });

  it("the pace comes before instead, whose answer is free and costs no more than was asked", () => {
    const { rules, start, codesOf } = gameOf({ movePlayer: (_, move) => [{ ...move, to: at(9 * move.to.x, 0) }] });
    expect(codesOf(moveTo(3))).toEqual(["0 tooFast"]);
    expect(rules.step(start, moveTo(1)).state.players[0]).toMatchObject({ position: at(9, 0), pace: { usedMs: 500 } });
  });

  it("a guard on movePlayer is not walked round", () => {
    const open = sent({ type: "openDoor", position: at(0, 1) });
    const pass = () => undefined;
    const hosts = { type: "walkPlayer", by: at(1, 0) };
    expect(gameOf({ movePlayer: pass }).codesOf(walkBy(1), open, hosts)).toEqual(["0 blocked", "1 blocked"]);
    expect(gameOf({ movePlayer: pass, walkPlayer: pass, openDoor: pass }).codesOf(open, walkBy(1))).toEqual([]);
  });
});
