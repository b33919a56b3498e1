import { describe, expect, test } from "vitest";
import { defineRuleset, lightAt, monsterSees, parseMap } from "../../src/index.js";
import { dungeon, lamp, litTorch, MONSTER_TURN, monsterOf, spawn, times, torch } from "../support/dungeon.js";
import { ATTEMPT, haunting, wait } from "../support/haunting.js";
import { after, at, gameOn } from "../support/scene.js";

// In each scene the monster `a` looks first, `b` changes the light, and `c` looks from the same distance as `a`.
const WATCHER = { control: "host" };
const BEARER = { pocketConsumable: litTorch(), alerted: true };

function whoNotices(state) {
  const together = after(state, MONSTER_TURN);
  const oneByOne = state.monsters.reduce((next, { id }) => after(next, { ...MONSTER_TURN, monsterId: id }), state);
  expect(together).toEqual(oneByOne);
  return [..."ac"].filter((id) => monsterOf(together, id).alerted).join("");
}

const scene = (drawing, b, { monsters, ...setup } = {}) =>
  dungeon(drawing, { monsters: { a: WATCHER, b, c: WATCHER, ...monsters }, ...setup });

describe("light that changes within a turn counts for the next monster", () => {
  test("when a torch is lit", () => {
    const config = { torches: { lightNoise: 0 }, monsters: { goblin: { torch: { lightChance: 1 } } } };
    const state = scene("a.....@...b\nc..........", { pocketConsumable: torch(), alerted: true }, { config });
    expect(whoNotices(state)).toBe("c");
  });

  test("when a torchbearer steps into range", () => {
    expect(whoNotices(scene("a.....@.....b\nc............", BEARER))).toBe("c");
  });

  test("not when it stays out of range, or carries no flame", () => {
    expect(whoNotices(scene("a.....@......b\nc.............", BEARER))).toBe("");
    expect(whoNotices(scene("a.....@.....b\nc............", { alerted: true }))).toBe("");
  });

  test("when a torchbearer steps out of range", () => {
    const config = { monsters: { goblin: { sightTiles: 4 } } };
    const noise = { type: "emitNoise", position: at(11, 0), volume: 2 };
    const state = scene("a...@....b..\nc...........", { pocketConsumable: litTorch() }, { config });
    expect(whoNotices(after(state, noise))).toBe("a");
  });

  test("when a torchbearer that was near comes round a corner", () => {
    expect(whoNotices(scene("a.....@...\nc.....###b", BEARER))).toBe("c");
  });

  test("when a door opens", () => {
    expect(whoNotices(scene("a.....@.+b\nc.....####", BEARER))).toBe("c");
  });

  test("when a player dies, and their torch falls and shines less far", () => {
    const players = [{ position: at(6, 0) }, { position: at(12, 0), hp: 1, inventory: [litTorch()] }];
    const state = scene("a............b\nc.............", {}, { players, config: { noise: { combatVolume: 0 } } });
    expect(whoNotices(state)).toBe("a");
  });

  test("when a death hands the cap to another torch", () => {
    const players = [{ position: at(6, 0) }, { position: at(20, 0), hp: 1 }];
    const state = scene("a........d...........b\nc.....................", BEARER, {
      players,
      config: { lighting: { maxCarriedLights: 1 } },
      monsters: { d: { ...WATCHER, pocketConsumable: litTorch() } },
    });
    expect(whoNotices(state)).toBe("c");
  });

  test("a torchbearer that moves still takes one place under the cap", () => {
    const state = scene("a.....@....d\nc....#######\n#####..b....", BEARER, {
      config: { lighting: { maxCarriedLights: 2 } },
      monsters: { d: { ...WATCHER, pocketConsumable: litTorch() } },
    });
    expect(whoNotices(state)).toBe("ac");
  });
});

describe("light that changes within one long advance counts for sanity", () => {
  /** The first player's sanity after 10 s, once it is checked that tick-by-tick frames give the same. */
  function sanityAfterWaiting(state) {
    const waited = after(state, wait(10_000));
    expect(times(100, wait(100)).reduce((next, tick) => after(next, tick), state)).toEqual(waited);
    return waited.players[0].sanity;
  }

  test("when a torchbearer arrives", () => {
    const config = { monsters: { goblin: { damage: 0 } } };
    expect(sanityAfterWaiting(dungeon("@......a", { monsters: { a: BEARER }, config }))).toBe(99.4);
  });

  test("when an entity opens a door", () => {
    const state = after(haunting({ drawing: "@+G", control: "auto" }), lamp(at(2, 0), 5, 255));
    expect(sanityAfterWaiting(state)).toBeGreaterThan(99.4);
  });

  test("when an entity kills the player who holds the torch", () => {
    const players = [{}, { inventory: [litTorch()] }];
    const setup = {
      drawing: "@......@G",
      control: "auto",
      players,
      config: { sanity: { deathLoss: 0, detectedLoss: 0 } },
    };
    expect(sanityAfterWaiting(after(haunting(setup), wait(500), ATTEMPT))).toBeCloseTo(100 - 5.5 * 0.05 - 5 * 0.1, 9);
  });
});

test("a torchbearer still shines after a ruleset has removed an older monster within one long advance", () => {
  const onTick = ({ state }) => state.timeMs === 100 && [{ type: "removeMonster", monsterId: "a" }];
  const { createGame, run, step } = defineRuleset({ name: "culling", onTick });
  const { state } = run(createGame({ seed: 1, map: parseMap("@...........") }), [
    spawn(at(10, 0), { id: "a", ...WATCHER }),
    spawn(at(7, 0), { id: "b", ...WATCHER }),
    spawn(at(3, 0), { id: "c", ...WATCHER, pocketConsumable: litTorch() }),
  ]);
  const waited = step(state, wait(1000)).state;
  expect(monsterOf(waited, "b").alerted).toBe(true);
  expect(waited).toEqual(times(10, wait(100)).reduce((next, tick) => step(next, tick).state, state));
});

test.each([1, 3])("in a restless crowd under a cap of %s, monsters see by the light map", (maxCarriedLights) => {
  const drawing = `
    ....#.....#.....
    .#..#..#..+..#..
    .@..+..#..#..@..
    ..#....#.....#..
    ....#.....#.....`;
  const config = {
    lighting: { maxCarriedLights, carriedTorch: { radius: 4 } },
    monsters: {
      goblin: { peaceful: true, wanderChance: 1 },
      wolf: { darkSightTiles: 0, alertTurns: 1 },
    },
  };
  // Before and after each torchbearer's step, a wolf beside each player looks.
  const posted = (round) =>
    [at(0, 2), at(14, 2)].flatMap((post, side) => [
      spawn(at(15, 4), { id: `${round}/${side}`, kind: "wolf", control: "host" }),
      { type: "moveMonster", monsterId: `${round}/${side}`, to: post, teleport: true },
    ]);
  const tiles = [at(3, 0), at(3, 4), at(5, 2), at(11, 1), at(12, 4), at(15, 0)];
  const bearers = tiles.flatMap((tile, round) => [...posted(round), spawn(tile, { pocketConsumable: litTorch() })]);
  let state = after(gameOn(drawing, { config }), ...bearers, ...posted("last"));
  for (let turn = 0; turn < 25; turn++) {
    const together = after(state, MONSTER_TURN);
    state = state.monsters.reduce((next, { id }) => after(next, { ...MONSTER_TURN, monsterId: id }), state);
    expect(together.monsters).toEqual(state.monsters);
    const seen = state.players.map(({ id }, side) => monsterSees(state, `last/${side}`, id));
    expect(seen).toEqual(state.players.map(({ position }) => lightAt(state, position) > 0));
  }
});
