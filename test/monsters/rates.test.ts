import { describe, test } from "vitest";
import { createGame, defaultConfig, parseConfig, parseMap, run } from "../../src/index.js";
import { dungeon, MONSTER_TURN, spawn, times, torch } from "../support/dungeon.js";
import { expectRate, overSeeds } from "../support/rates.js";
import { at, eventsOf, openFloor, play } from "../support/scene.js";

describe("the chance to light a torch", () => {
  // The host keeps the player unlit, so that no searcher's torch changes the odds of the next.
  const players = [{ position: at(10, 10), brightness: 0 }];
  const config = parseConfig({ torches: { lightNoise: 0 } });
  const map = parseMap(openFloor(21, 21));
  const ring = Array.from({ length: 441 }, (_, tile) => at(tile % 21, Math.floor(tile / 21))).filter(
    ({ x, y }) => Math.max(Math.abs(x - 10), Math.abs(y - 10)) >= 3,
  );

  function trials(seed, kind, tiles, idleTurns) {
    const { state } = run(createGame({ seed, map, config, players }), [
      ...tiles.map((tile, id) => spawn(tile, { id: `${id}`, kind, alerted: true, control: "host" })),
      ...times(idleTurns, MONSTER_TURN),
      ...tiles.map((_, id) => ({ type: "addItem", item: torch(), to: { monsterId: `${id}` } })),
      MONSTER_TURN,
    ]);
    return state.monsters.map(({ pocketConsumable }) => pocketConsumable.lit);
  }

  test.each([
    ["goblin", 0.55],
    ["orc", 0.65],
    ["koboldSlinger", 0.55],
    ["guard", 0.8],
    ["shopkeeper", 0.7],
  ])("is a %s's %f a turn, and 0.10 more on a fresh trail", (kind, chance) => {
    expectRate(overSeeds(6, (seed) => trials(seed, kind, ring, 3)).flat(), chance);
    expectRate(overSeeds(6, (seed) => trials(seed, kind, ring, 0)).flat(), chance + 0.1);
  });

  test("holds for the first monster of each of many consecutive seeds", () => {
    expectRate(overSeeds(1500, (seed) => trials(seed, "goblin", [at(0, 0)], 0)).flat(), 0.65);
  });
});

describe("a monster with nowhere to go", () => {
  test("steps on half of its turns", () => {
    const config = { monsters: { goblin: { wanderChance: defaultConfig.monsters.goblin.wanderChance } } };
    const moves = eventsOf(
      play(dungeon("...\n.a.\n...", { config }), ...times(2000, MONSTER_TURN)),
      "monsterMoved",
    ).length;
    expectRate([...Array(moves).fill(true), ...Array(2000 - moves).fill(false)], 0.5);
  });

  test("picks evenly among the eight tiles around it", () => {
    const back = { type: "moveMonster", monsterId: "a", to: at(1, 1), teleport: true };
    const outings = play(
      dungeon("...\n.a.\n...", { config: { monsters: { goblin: { wanderChance: 1 } } } }),
      ...times(800, [MONSTER_TURN, back]).flat(),
    );
    const ends = eventsOf(outings, "monsterMoved").filter((_, index) => index % 2 === 0);
    for (const tile of [0, 1, 2, 3, 5, 6, 7, 8]) {
      const wentThere = ends.map(({ position }) => position.x + 3 * position.y === tile);
      expectRate(wentThere, 1 / 8);
    }
  });
});
