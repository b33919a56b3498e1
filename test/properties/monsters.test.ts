import fc from "fast-check";
import { expect, it } from "vitest";
import { canReach, createGame, createMap, distanceMap, endTurn, run, step } from "../../src/index.js";
import { arbitraryGame } from "../../src/testing/index.js";
import { forAll } from "./games.js";

const RUNS = Number(process.env.WARDLIGHT_ROOMS ?? 150);
const keyOf = ({ x, y }) => `${x},${y}`;

/** A cramped floor, with up to nearly all the tiles of one connected part taken by monsters of every sort. */
const barracks = fc
  .record({
    width: fc.integer({ min: 2, max: 9 }),
    height: fc.integer({ min: 1, max: 6 }),
    terrain: fc.array(fc.constantFrom("floor", "floor", "floor", "floor", "wall", "wall", "closedDoor"), {
      minLength: 54,
      maxLength: 54,
    }),
    monsters: fc.array(
      fc.record({
        start: fc.nat(),
        ends: fc.tuple(fc.nat(), fc.nat()),
        waits: fc.tuple(fc.nat(12), fc.nat(3)),
        order: fc.constantFrom("post", "post", "post", "goal", "goal", "patrol", "stops", "stops", "idle", "host"),
        kind: fc.constantFrom("goblin", "goblin", "orc", "wolf"),
      }),
      { minLength: 2, maxLength: 14, size: "max" },
    ),
  })
  .map(({ width, height, terrain, monsters }) => {
    const map = createMap(width, height, (x, y) => (x + y === 0 ? "floor" : terrain[y * width + x]));
    const config = { monsters: { orc: { speed: 0.5, wanderChance: 0 }, wolf: { speed: 2, wanderChance: 0 } } };
    const empty = createGame({ seed: 1, map, config });
    const { distances } = distanceMap(empty, [{ x: 0, y: 0 }]);
    const tiles = [...map.rows.join("")]
      .map((symbol, index) => ({ symbol, x: index % width, y: Math.floor(index / width) }))
      .filter(({ symbol }, index) => symbol === "." && Number.isFinite(distances[index]))
      .map(({ x, y }) => ({ x, y }));
    const take = (list, choice) => list.splice(choice % list.length, 1)[0];
    const starts = [...tiles];
    const placed = monsters.slice(0, tiles.length).map((each) => ({ ...each, position: take(starts, each.start) }));
    // Nobody can take the tile of one that never moves, and no two can end on one tile.
    const open = tiles.filter((tile) => !placed.some(({ order, position }) => order === "host" && position === tile));
    const ends = [...open];
    const actions = placed.flatMap(({ order, kind, position, ends: choices, waits }, index) => {
      const id = `${index}`;
      const tour = [...open];
      const orders = {
        post: () => ({ patrol: [take(ends, choices[0])] }),
        goal: () => ({ goal: take(ends, choices[0]) }),
        patrol: () => ({ patrol: choices.map((choice) => take(tour, choice)).filter(Boolean) }),
        stops: () => ({ patrol: orders.patrol().patrol.map((tile, stop) => ({ ...tile, waitTurns: waits[stop] })) }),
        idle: () => ({}),
        host: () => ({ control: "host" }),
      };
      return [
        { type: "spawnMonster", id, kind, position },
        { type: "updateMonster", monsterId: id, ...orders[order]() },
      ];
    });
    return run(empty, actions).state;
  });

it("every monster gets to its post, its goal and each tile of its patrol, and no two share a tile", () => {
  let swaps = 0;
  forAll(barracks, RUNS, (start) => {
    const due = new Set(
      start.monsters.flatMap(({ id, goal, patrol }) =>
        (patrol ?? (goal ? [goal] : [])).map((tile) => `${id}@${keyOf(tile)}`),
      ),
    );
    let state = start;
    for (const { id, position } of state.monsters) due.delete(`${id}@${keyOf(position)}`);
    for (let turn = 0; turn < 400 && due.size > 0; turn++) {
      const next = endTurn(state);
      state = next.state;
      swaps += state.monsters.filter(({ gaveWay }) => gaveWay).length;
      for (const { type, monsterId, position } of next.events)
        if (type === "monsterMoved") due.delete(`${monsterId}@${keyOf(position)}`);
      expect(new Set(state.monsters.map(({ position }) => keyOf(position))).size).toBe(state.monsters.length);
    }
    expect([...due]).toEqual([]);
  });
  expect(swaps).toBeGreaterThan(RUNS);
});

it("every wait ends, none is cut short, and each patrol keeps going round", () => {
  let pushed = 0;
  forAll(barracks, RUNS, (start) => {
    const waiters = start.monsters.filter(
      ({ patrol = [] }) => patrol.length > 1 && patrol.some((tile) => tile.waitTurns),
    );
    const logs = new Map(waiters.map(({ id }) => [id, { waits: 0, since: 0 }]));
    let state = start;
    while (state.turn < 1000 && [...logs.values()].some(({ waits }) => waits < 3)) {
      const before = state;
      state = endTurn(state).state;
      for (const [index, { id, patrol, patrolIndex, waitTurnsLeft, position }] of state.monsters.entries()) {
        const log = logs.get(id);
        if (log === undefined) continue;
        const old = before.monsters[index];
        if (old.waitTurnsLeft !== undefined && (waitTurnsLeft === undefined || patrolIndex !== old.patrolIndex)) {
          expect(state.turn - log.since).toBeGreaterThanOrEqual(patrol[old.patrolIndex].waitTurns);
          log.waits++;
        }
        if (waitTurnsLeft === undefined) continue;
        if (old.waitTurnsLeft === undefined || patrolIndex !== old.patrolIndex) log.since = state.turn;
        if (keyOf(position) !== keyOf(patrol[patrolIndex])) pushed++;
      }
    }
    expect([...logs].filter(([, { waits }]) => waits < 3)).toEqual([]);
  });
  expect(pushed).toBeGreaterThan(RUNS);
});

it("posted monsters all stand at their posts at once, and stay", () => {
  const withoutPassers = barracks.map((state) => {
    const passers = state.monsters.filter(
      ({ patrol, goal, kind }) => patrol?.length > 1 || (!patrol && !goal && kind === "goblin"),
    );
    return run(
      state,
      passers.map(({ id }) => ({ type: "removeMonster", monsterId: id })),
    ).state;
  });
  forAll(withoutPassers, RUNS, (start) => {
    const { state } = step(start, { type: "advance", ms: 400_000 });
    const posted = state.monsters.filter(({ patrol, goal }) => patrol || goal);
    expect(posted.map(({ position }) => keyOf(position))).toEqual(
      posted.map(({ patrol, goal }) => keyOf(goal ?? patrol[0])),
    );
    expect(step(state, { type: "advance", ms: 4000 }).events.filter(({ type }) => type === "monsterMoved")).toEqual([]);
  });
});

it("nobody is hit where reach is stopped", () => {
  const config = {
    monsters: { goblin: { attackTiles: 9, seesInDark: true }, orc: { attackTiles: 3, seesInDark: true } },
  };
  let shots = 0;
  forAll(arbitraryGame({ config }), RUNS, (game) => {
    let state = game;
    for (const { id: monsterId } of Array(4).fill(game.monsters).flat()) {
      const next = step(state, { type: "monsterTurn", monsterId });
      for (const { position, playerId } of next.events.filter(({ type }) => type === "monsterAttacked")) {
        const victim = state.players.find(({ id }) => id === playerId);
        const tile = { x: Math.round(victim.position.x), y: Math.round(victim.position.y) };
        if (Math.max(Math.abs(tile.x - position.x), Math.abs(tile.y - position.y)) > 1) shots++;
        // One who is walled in can still strike and be struck.
        const cleared = run(
          state,
          [position, tile].map((end) => ({ type: "setTile", position: end, terrain: "floor" })),
        );
        expect(canReach(cleared.state, position, tile, 99)).toBe(true);
      }
      state = next.state;
    }
  });
  expect(shots).toBeGreaterThan(RUNS / 2);
});
