import fc from "fast-check";
import { expect, test } from "vitest";
import { createGame, createMap, distanceMap, emitNoise, findPath, monsterTurn, run } from "../../src/index.js";
import { allTiles, costsFrom, keyOf, plainNoiseSteps, plainPath, plainTerrain } from "./plain.js";
import { check, tileIn, withTiles } from "./worlds.js";

const deserted = (state) =>
  run(state, [
    ...state.monsters.map(({ id }) => ({ type: "removeMonster", monsterId: id })),
    ...state.players.map(({ id }) => ({ type: "removePlayer", playerId: id })),
  ]).state;

test("findPath equals a plain search, ties included", () => {
  check(withTiles(3), ([states, [from, ...goals]]) => {
    for (const state of states) {
      for (const to of goals) {
        const plain = plainPath(state, from, to);
        expect(findPath(state, from, to)).toEqual(plain && { tiles: plain.tiles, cost: expect.closeTo(plain.cost, 9) });
      }
    }
  });
});

test("findPath equals a plain search among pillars, where many paths tie and the first that is tried often fails", () => {
  const size = { width: 40, height: 32 };
  const pillars = fc.array(fc.noBias(tileIn(size)), { maxLength: 150, size: "max" });
  const tile = fc.noBias(tileIn(size));
  check(
    fc.tuple(fc.noBias(pillars), tile, tile),
    ([walls, from, to]) => {
      const isWall = new Set(walls.map(keyOf));
      const map = createMap(size.width, size.height, (x, y) => (isWall.has(keyOf({ x, y })) ? "wall" : "floor"));
      const state = createGame({ seed: 1, map });
      expect(findPath(state, from, to)?.tiles).toEqual(plainPath(state, from, to)?.tiles);
    },
    100,
  );
});

const walkable = (state) => (tile) => !["wall", "window", "lockedDoor"].includes(plainTerrain(state, tile));

test("findPath with extra costs finds the cheapest way, and with none the very same path", () => {
  check(fc.tuple(withTiles(2), fc.nat()), ([[states, [from, to]], salt]) => {
    const extraCost = ({ x, y }) =>
      [0, 0, 0, 0.25, 3, 0, 1, 0, 0, 7, Number.POSITIVE_INFINITY][(x * 7 + y * y + salt) % 11];
    for (const state of states) {
      expect(findPath(state, from, to, { extraCost: () => 0 })).toEqual(findPath(state, from, to));
      const least = walkable(state)(from)
        ? costsFrom(from, walkable(state), (step) => step.length + extraCost(step.tile)).get(keyOf(to))
        : undefined;
      const path = findPath(state, from, to, { extraCost });
      expect(path?.cost).toEqual(least === undefined ? undefined : expect.closeTo(least, 5));
      if (path) expect([path.tiles[0], path.tiles.at(-1)]).toEqual([from, to]);
    }
  });
});

test("distanceMap equals the least of plain searches from each goal", () => {
  check(fc.tuple(withTiles(3), fc.option(fc.nat(9), { nil: undefined })), ([[[state], goals], maxTiles]) => {
    const searches = goals
      .filter(walkable(state))
      .map((goal) => costsFrom(goal, walkable(state), (step) => step.length));
    const { x, y, width, height, distances } = distanceMap(state, goals, { maxTiles });
    const found = new Map(allTiles({ x, y, width, height }).map((tile, index) => [keyOf(tile), distances[index]]));
    const rounded = (cost = Number.POSITIVE_INFINITY) =>
      (cost > (maxTiles ?? cost) + 1e-9 ? Number.POSITIVE_INFINITY : cost).toFixed(9);
    const tiles = allTiles(state.map).map(keyOf);
    expect(tiles.map((key) => (found.get(key) ?? Number.POSITIVE_INFINITY).toFixed(9))).toEqual(
      tiles.map((key) => rounded(Math.min(...searches.flatMap((costs) => costs.get(key) ?? [])))),
    );
  });
});

test("without a map, findPath equals the path on an empty one", () => {
  const mapless = createGame({ seed: 1 });
  const empty = createGame({ seed: 1, map: createMap(12, 12, () => "floor") });
  check(fc.tuple(tileIn(empty.map), tileIn(empty.map)), ([from, to]) => {
    expect(findPath(mapless, from, to)).toEqual(findPath(empty, from, to));
  });
});

test("a monster's shared search takes the first step of the plain path", () => {
  let steps = 0;
  check(withTiles(4), ([states, [goal, ...starts]]) => {
    for (const state of states.map(deserted)) {
      for (const position of starts) {
        const next = plainPath(state, position, goal)?.tiles[1];
        const alerted = run(state, [
          { type: "spawnMonster", kind: "wolf", position },
          { type: "emitNoise", position: goal, volume: 256 },
        ]);
        if (next === undefined || alerted.refusal) continue;
        const isDoor = (tile) => plainTerrain(state, tile) === "closedDoor";
        const sides = [
          { x: next.x, y: position.y },
          { x: position.x, y: next.y },
        ];
        const met = sides.every(isDoor) ? sides[0] : next;
        expect(monsterTurn(alerted.state).events).toMatchObject([
          { type: isDoor(met) ? "doorOpened" : "monsterMoved", position: met },
        ]);
        steps++;
      }
    }
  });
  expect(steps).toBeGreaterThan(300);
});

test("a noise alerts exactly the monsters that a plain search puts within its volume", () => {
  check(fc.tuple(withTiles(1), fc.integer({ min: 1, max: 20 })), ([[states, [position]], volume]) => {
    const state = deserted(states[0]);
    const spawns = allTiles(state.map).map((tile) => ({ type: "spawnMonster", kind: "wolf", position: tile }));
    const { monsters } = emitNoise(run(state, spawns, { onRefusal: "skip" }).state, { position, volume }).state;
    const steps = plainNoiseSteps(state, position);
    expect(monsters.map(({ alerted }) => alerted)).toEqual(
      monsters.map((monster) => steps.get(keyOf(monster.position)) <= volume),
    );
  });
});
