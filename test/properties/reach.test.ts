import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { advance, createGame, createMap, findPath, monsterSees, run, step, terrainAt } from "../../src/index.js";
import { arbitraryActions, arbitraryGame, arbitraryMap, checkRule, forAll } from "./games.js";

const ROOMS = Number(process.env.WARDLIGHT_ROOMS ?? 1500);
const SIDE = 8;
const terrain = fc.constantFrom(...new Array(14).fill("floor"), ...new Array(5).fill("wall"), "window", "closedDoor");

/** A cluttered, lit room with two or three players, and a free tile for their pursuer. */
const rooms = fc
  .noBias(
    fc.tuple(
      fc.array(terrain, { minLength: SIDE * SIDE, maxLength: SIDE * SIDE }),
      fc.uniqueArray(fc.nat(SIDE * SIDE - 1), { minLength: 3, maxLength: 4 }),
    ),
  )
  .map(([tiles, places]) => {
    const map = createMap(SIDE, SIDE, (x, y) => (places.includes(y * SIDE + x) ? "floor" : tiles[y * SIDE + x]));
    const [start, ...spots] = places.map((place) => ({ x: place % SIDE, y: Math.floor(place / SIDE) }));
    return { map, start, spots };
  });

describe("a pursuer that senses a still player whom it can reach, reaches somebody:", () => {
  const hasWay = (state, from, id) => findPath(state, from, state.players.find((each) => each.id === id).position);

  it("a monster", () => {
    let chases = 0;
    const config = { monsters: { wolf: { alertTurns: 1000 } } };
    const empty = createGame({ seed: 1, config }).config;
    forAll(rooms, ROOMS, ({ map, start, spots }) => {
      const game = createGame({
        seed: 1,
        depth: 1,
        map,
        config: empty,
        players: spots.map((position) => ({ position })),
      });
      const { state } = step(game, { type: "spawnMonster", id: "wolf", kind: "wolf", position: start });
      if (!state.players.some(({ id }) => monsterSees(state, "wolf", id) && hasWay(state, start, id))) return;
      chases++;
      expect(advance(state, { ms: 80_000 }).events.some(({ type }) => type === "monsterAttacked")).toBe(true);
    });
    expect(chases).toBeGreaterThan(ROOMS / 2);
  });

  it("a hunter, wherever on their tiles and however high they stand", () => {
    let chases = 0;
    const { config } = createGame({
      seed: 1,
      config: { hunt: { warningMs: 0, durationMs: { min: 60_000, max: 60_000 } } },
    });
    const offset = fc.constantFrom(0, 0, 0, -0.45, 0.3);
    const offsets = fc.noBias(
      fc.array(fc.tuple(offset, offset, fc.constantFrom(0, 0, 0, 1.1, 3)), { minLength: 3, maxLength: 3 }),
    );
    forAll(fc.tuple(rooms, offsets), ROOMS, ([{ map, start, spots }, shifts]) => {
      const players = spots.map(({ x, y }, index) => ({
        position: { x: x + shifts[index][0], y: y + shifts[index][1], z: shifts[index][2] },
      }));
      let { state, events } = run(createGame({ seed: 1, depth: 1, map, config, players }), [
        { type: "spawnEntity", id: "ghost", kind: "spirit", position: start },
        { type: "attemptHunt", entityId: "ghost" },
        { type: "advance", ms: 100 },
      ]);
      if (!events.some(({ type, playerId }) => type === "playerDetected" && hasWay(state, start, playerId))) return;
      chases++;
      while (state.entities[0].huntPhase === "hunting") state = advance(state, { ms: 2000 }).state;
      expect(state.players.some(({ alive }) => !alive)).toBe(true);
    });
    expect(chases).toBeGreaterThan(ROOMS / 2);
  });
});

it("no item lies in a wall, window or closed door, and one that is pushed can still be fetched", () => {
  const isGround = (state, position) =>
    !["wall", "window", "closedDoor", "lockedDoor"].includes(terrainAt(state, position));
  const lying = (state) => [...state.groundItems, ...state.placedItems];
  const canBeFetched = (state, { position }) =>
    state.players.some((player) => player.alive && findPath(state, player.position, position));
  let pushes = 0;
  checkRule({
    game: arbitraryGame({ map: arbitraryMap({ width: 6, height: 5 }) }),
    actions: arbitraryActions({ weights: { setTile: 60, addItem: 30, dropItem: 10, damageMonster: 8 } }),
    runs: 120,
    holds(before, action, { state, events }) {
      expect(lying(state).filter(({ position }) => !isGround(state, position))).toEqual([]);
      if (action.type !== "setTile") return;
      // No path begins inside a wall.
      if (state.players.some(({ position }) => !isGround(state, position))) return;
      for (const { type, from, position } of events) {
        if (type !== "itemMoved" || !canBeFetched(before, { position: from })) continue;
        pushes++;
        expect(canBeFetched(state, { position })).toBe(true);
      }
    },
  });
  expect(pushes).toBeGreaterThan(20);
});
