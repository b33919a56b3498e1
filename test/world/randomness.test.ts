import { describe, expect, test } from "vitest";
import {
  canHunt,
  computeLightMap,
  createGame,
  findPath,
  flickerAt,
  monsterSees,
  step,
  viewFor,
} from "../../src/index.js";
import { litTorch, spawn, TURN, times } from "../support/dungeon.js";
import { place, SAGE, summon, wait } from "../support/haunting.js";
import { expectRate, overSeeds } from "../support/rates.js";
import { after, at, eventsOf, gameOn, play } from "../support/scene.js";

const HOUSE = `
  .....#.....
  .@...+.....
  ..,..#..#..
  ##=###.....
  ._...+.....`;

/** Monsters, a torch, an entity that is ready to hunt and all three items. */
function busyGame(seed, config) {
  const player = { hp: 1e6, sanity: 30, loadout: ["crucifix", "sage", "salt"], inventory: [litTorch({ fuel: 20 })] };
  return after(
    gameOn(HOUSE, { seed, config, players: [player] }),
    ...[at(9, 0), at(9, 4), at(3, 4)].map((tile) => ({ type: "spawnMonster", kind: "guard", position: tile })),
    summon("ghost", "demon", at(6, 1), "auto"),
    place("salt", at(3, 1)),
    place("crucifix", at(3, 0)),
  );
}

const future = (state) => play(state, wait(30_000)).events;
const firstFuel = (seed, config) =>
  createGame({ seed, config, players: [{ inventory: [{ type: "torch" }] }] }).players[0].inventory[0].fuel;

describe("randomness", () => {
  test("the same seed, config and actions give the same states and events", () => {
    expect(play(busyGame(7), wait(30_000))).toEqual(play(busyGame(7), wait(30_000)));
  });

  test('7 and "7" are one seed', () => {
    expect(busyGame(7)).toEqual(busyGame("7"));
  });

  test("text, negative and large seeds all give different games", () => {
    const games = ["a", "b", -1, -2, 1, 2 ** 32 + 1].map((seed) => JSON.stringify(future(busyGame(seed))));
    expect(new Set(games).size).toBe(6);
  });

  test("the first roll is uniform over the seeds 0 to 9999, and says nothing about the next seed's", () => {
    const { config } = createGame({ seed: 0, config: { torches: { playerFuel: { min: 1, max: 10 } } } });
    const rolls = overSeeds(10_000, (seed) => firstFuel(seed, config));
    for (let face = 1; face <= 10; face++) {
      const came = rolls.map((roll) => roll === face);
      expectRate(came, 0.1);
    }
    const repeated = rolls.slice(1).map((roll, seed) => roll === rolls[seed]);
    expectRate(repeated, 0.1);
  });

  test("two games stepped in turn, with queries in between, each run as if alone", () => {
    const alone = [1, 2].map((seed) => after(busyGame(seed), ...times(40, TURN)));
    const { map } = busyGame(1);
    let games = [1, 2].map((seed) => ({ ...busyGame(seed), map }));
    for (let turn = 0; turn < 40; turn++) {
      games = games.map((state) => {
        computeLightMap(state);
        viewFor(state);
        findPath(state, at(0, 0), at(0, 4));
        flickerAt(state, at(1, 1), turn);
        monsterSees(state, "monster-1");
        canHunt(state, "ghost");
        return after(state, TURN);
      });
    }
    expect(games).toEqual(alone);
  });

  test("a JSON round trip at any moment leaves the same future", () => {
    let direct = after(busyGame(3, { hunt: { attemptChancePerSecond: 0.5 } }), wait(0.25));
    let copied = direct;
    for (const action of [...times(10, wait(777.7)), SAGE, ...times(80, wait(777.7))]) {
      const [next, nextOfCopy] = [direct, JSON.parse(JSON.stringify(copied))].map((state) => step(state, action));
      expect(nextOfCopy).toEqual(next);
      [direct, copied] = [next.state, nextOfCopy.state];
    }
  });

  test("one kind's knobs do not reshuffle another's rolls", () => {
    const orcsUnder = (goblin) => {
      const pairs = [0, 1, 2, 3, 4, 5, 6, 7].flatMap((x) => [
        spawn(at(2 * x, 0), { pocketConsumable: undefined }),
        spawn(at(2 * x, 2), { kind: "orc", pocketConsumable: undefined }),
      ]);
      const drawing = [".", "#", "."].map((symbol) => symbol.repeat(16)).join("\n");
      const state = after(gameOn(drawing, { config: { monsters: { goblin } } }), ...pairs, ...times(20, TURN));
      return state.monsters.filter(({ kind }) => kind === "orc");
    };
    expect(orcsUnder({ wanderChance: 1, torch: { spawnChance: 1 } })).toEqual(orcsUnder({ wanderChance: 0 }));
  });

  test("an actor's rolls do not depend on who else is there", () => {
    const empty = gameOn("......#...\n......#...\n......#...");
    const ghost = summon("ghost", "spirit", at(2, 1), "auto");
    const wayOf = (...actions) =>
      eventsOf(play(empty, ghost, ...actions, wait(10_000)), "entityMoved").filter((move) => move.entityId === "ghost");
    expect(wayOf(spawn(at(8, 1)), summon("other", "spirit", at(8, 1), "auto"))).toEqual(wayOf());
  });

  test("no list in the state grows over 10,000 turns, opened doors aside", () => {
    const members = (state) =>
      Object.entries(state).flatMap(([key, list]) => (Array.isArray(list) && key !== "terrainChanges" ? list : []));
    const early = after(busyGame(5, { hunt: { graceMs: 60_000 } }), wait(500_000));
    const late = after(early, wait(9_500_000));
    expect(late).toMatchObject({ turn: 10_000, players: [{ alive: true }] });
    expect(members(late).length).toBeLessThanOrEqual(members(early).length);
    expect(late.terrainChanges.length).toBeLessThanOrEqual(2);
    expect(JSON.stringify(late).length).toBeLessThan(JSON.stringify(early).length + 400);
  });
});
