import fc from "fast-check";
import { expect, it } from "vitest";
import {
  createGame,
  createMap,
  hashState,
  parsePlayerAction,
  remember,
  run,
  slide,
  step,
  terrainAt,
  viewFor,
} from "../../src/index.js";
import { arbitraryGame, forAll } from "./games.js";

const number = (min, max) => fc.double({ min, max, noNaN: true });
/** Fractions that land on edges and corners, and any others. */
const length = (most) =>
  fc.oneof(
    fc.integer({ min: -10 * most, max: 10 * most }).map((tenths) => tenths / 10),
    fc.integer({ min: -1e6 * most, max: 1e6 * most }).map((millionths) => millionths / 1e6),
    number(-most, most),
  );
const offset = (most) => fc.record({ x: length(most), y: length(most) });
const distance = (a, b) => Math.hypot(a.x - b.x, a.y - b.y, (a.z ?? 0) - (b.z ?? 0));
const tileOf = ({ x, y }) => ({ x: Math.floor(x + 0.5), y: Math.floor(y + 0.5) });

const paces = fc.record({
  walkMetersPerSecond: fc.constantFrom(0.5, 2, 7),
  sneakMetersPerSecond: fc.constantFrom(0.25, 1),
  burstMs: fc.constantFrom(0, 200, 1000),
});
const hostileDeeds = fc.array(
  fc.oneof(
    fc.record({ type: fc.constant("walkPlayer"), by: fc.oneof(offset(1), offset(1e9)) }),
    fc.record({ type: fc.constant("movePlayer"), by: offset(2), z: fc.constantFrom(undefined, undefined, 1) }),
    fc.record({ type: fc.constant("updatePlayer"), sneaking: fc.boolean() }),
    fc.constant({ type: "attackMonster", monsterId: "dummy" }),
    fc.record({ type: fc.constant("advance"), ms: fc.constantFrom(1, 50, 333, 1000, 5000) }),
  ),
  { minLength: 30, maxLength: 80 },
);

/** The action that a client would send for a deed. The clock is the host's. */
function actionFor(state, { by, z, ...deed }) {
  if (deed.type === "advance") return deed;
  const { x, y } = state.players[0].position;
  const aim = deed.type === "movePlayer" ? { to: { x: x + by.x, y: y + by.y, z } } : by && { by };
  return parsePlayerAction({ ...deed, ...aim }, "player-1");
}

function arena(pace, hasMap, phase) {
  const map = hasMap ? createMap(7, 7, () => "floor") : null;
  const game = createGame({ seed: 1, map, phase, config: { pace }, players: [{ position: { x: 3, y: 3 } }] });
  const dummy = { type: "spawnMonster", id: "dummy", kind: "bat", position: { x: 4, y: 3 }, hp: 1e9, control: "host" };
  return hasMap ? step(game, dummy).state : game;
}

const arenas = fc
  .tuple(paces, fc.boolean(), fc.constantFrom("investigation", "equipment"))
  .map((args) => arena(...args));

it("nobody outruns or outhits the knobs, over any stretch of time", () => {
  const seen = { tooFast: 0, tooSoon: 0 };
  forAll(fc.tuple(arenas, hostileDeeds), 150, ([start, deeds]) => {
    const { walkMetersPerSecond: walk, sneakMetersPerSecond: sneak, burstMs } = start.config.pace;
    const mostInHandMs = Math.max(burstMs, (1000 * Math.SQRT2) / Math.min(walk, sneak));
    let [state, aheadMs, nowMs, lastBlowMs] = [start, 0, 0, Number.NEGATIVE_INFINITY];
    for (const deed of deeds) {
      const next = step(state, actionFor(state, deed));
      const [before, after] = [state, next.state].map(({ players }) => players[0]);
      nowMs += deed.ms ?? 0;
      const walkedMs = (1000 * distance(before.position, after.position)) / (before.sneaking ? sneak : walk);
      aheadMs = Math.max(0, aheadMs - (deed.ms ?? 0)) + walkedMs;
      expect(aheadMs).toBeLessThanOrEqual(mostInHandMs + 0.5);
      if (start.map) expect(after.position.z ?? 0).toBe(0);
      if (next.events.some(({ type }) => type === "playerAttacked")) {
        if (start.phase === "equipment") expect(nowMs - lastBlowMs).toBeGreaterThanOrEqual(1000);
        else expect(Math.floor(nowMs / 1000)).toBeGreaterThan(Math.floor(lastBlowMs / 1000));
        lastBlowMs = nowMs;
      }
      if (next.refusal?.code in seen) seen[next.refusal.code]++;
      state = next.state;
    }
  });
  expect(Math.min(seen.tooFast, seen.tooSoon)).toBeGreaterThan(20);
});

it("how time is cut into frames changes nothing of the pace", () => {
  forAll(fc.tuple(arenas, hostileDeeds), 60, ([start, deeds]) => {
    let state = start;
    const actions = deeds.map((deed) => {
      const action = actionFor(state, deed);
      state = step(state, action).state;
      return action;
    });
    const cut = actions.flatMap((action) =>
      action.ms > 7 ? [7, action.ms - 7].map((ms) => ({ type: "advance", ms })) : action,
    );
    expect(hashState(run(start, cut, { onRefusal: "skip" }).state)).toBe(hashState(state));
  });
});

const SIDE = 7;
const SOLID = ["wall", "window", "closedDoor", "lockedDoor"];
const mazes = fc
  .record({
    terrain: fc.array(fc.constantFrom(...Array(8).fill("floor"), "wall", "wall", ...SOLID), {
      minLength: SIDE * SIDE,
      maxLength: SIDE * SIDE,
    }),
    start: fc.record({ x: fc.constantFrom(-0.5, -0.3, 0, 0.2, 0.4999), y: fc.constantFrom(-0.5, -0.2, 0, 0.49) }),
    radiusTiles: fc.constantFrom(0.01, 0.3, 0.49),
  })
  .map(({ terrain, start, radiusTiles }) => {
    const map = createMap(SIDE, SIDE, (x, y) => (x === 3 && y === 3 ? "floor" : terrain[y * SIDE + x]));
    const position = { x: 3 + start.x, y: 3 + start.y };
    return createGame({ seed: 1, map, config: { players: { radiusTiles } }, players: [{ position }] });
  });
const strolls = fc.array(fc.oneof(offset(1), offset(1), offset(9), offset(1e4)), { minLength: 8, maxLength: 16 });
const isSolid = (state, tile) => SOLID.includes(terrainAt(state, tile));

/** The tiles that straight steps lead to. No seam lets those through. */
function roomAround(state, start) {
  const room = new Map([[`${start.x},${start.y}`, start]]);
  for (const { x, y } of room.values()) {
    for (const tile of [
      { x: x + 1, y },
      { x: x - 1, y },
      { x, y: y + 1 },
      { x, y: y - 1 },
    ])
      if (!isSolid(state, tile)) room.set(`${tile.x},${tile.y}`, tile);
  }
  return room;
}

function clearanceAt(state, position) {
  const centre = tileOf(position);
  const around = [-1, 0, 1].flatMap((dx) => [-1, 0, 1].map((dy) => ({ x: centre.x + dx, y: centre.y + dy })));
  const gapTo = ({ x, y }) =>
    Math.hypot(Math.max(0, Math.abs(position.x - x) - 0.5), Math.max(0, Math.abs(position.y - y) - 0.5));
  return Math.min(...around.filter((tile) => isSolid(state, tile)).map(gapTo));
}

it("a walking body never enters or passes a wall, a seam or a shut door, nor gains on its step", () => {
  forAll(fc.tuple(mazes, strolls), 200, ([start, walks]) => {
    let state = start;
    for (const by of walks) {
      const next = step(state, { type: "walkPlayer", by });
      const [from, to] = [state, next.state].map(({ players }) => players[0].position);
      const end = tileOf(to);
      expect(next.refusal).toBeUndefined();
      expect(roomAround(state, tileOf(from)).has(`${end.x},${end.y}`)).toBe(true);
      const owed = Math.min(state.config.players.radiusTiles, clearanceAt(state, from));
      expect(clearanceAt(state, to)).toBeGreaterThanOrEqual(owed - 1e-9);
      expect(distance(from, to)).toBeLessThanOrEqual(Math.hypot(by.x, by.y) + 1e-9);
      state = next.state;
    }
  });
});

it("slide on a full memory ends where walkPlayer does, to the bit", () => {
  forAll(fc.tuple(mazes, strolls), 100, ([start, walks]) => {
    // A border of walls, since what a memory lacks is open.
    const map = createMap(SIDE, SIDE, (x, y) =>
      x % (SIDE - 1) && y % (SIDE - 1) ? terrainAt(start, { x, y }) : "wall",
    );
    let state = { ...start, map };
    for (const by of walks) {
      const tiles = map.rows.flatMap((row, y) =>
        [...row].map((_, x) => ({
          position: { x, y },
          terrain: terrainAt(state, { x, y }),
          brightness: 255,
          color: [255, 255, 255],
        })),
      );
      const memory = remember(undefined, { ...viewFor(state), tiles });
      const predicted = slide(memory, state.players[0].position, by, { radiusTiles: state.config.players.radiusTiles });
      state = step(state, { type: "walkPlayer", by }).state;
      expect(predicted).toStrictEqual(state.players[0].position);
    }
  });
});

it("two states with the same view give the same refusal for an id", () => {
  let hidden = 0;
  forAll(arbitraryGame(), 150, (state) => {
    const { id: playerId } = state.players[0];
    const view = viewFor(state, playerId);
    const probes = [
      ...state.monsters.map(({ id: monsterId }) => [
        { type: "removeMonster", monsterId },
        { type: "attackMonster", monsterId },
      ]),
      ...[
        ...state.groundItems.map(({ item }) => item),
        ...state.monsters.flatMap(({ pocketConsumable }) => pocketConsumable ?? []),
      ].flatMap(({ id: itemId }) =>
        [
          ...["pickUpItem", "dropItem", "lightTorch", "douseTorch"].map((type) => ({ type, itemId })),
          { type: "pickUpItem" },
        ].map((probe) => [{ type: "removeItem", itemId }, probe]),
      ),
    ];
    for (const [removal, probe] of probes) {
      const without = step(state, removal).state;
      if (JSON.stringify(viewFor(without, playerId)) !== JSON.stringify(view)) continue;
      const [answer, other] = [state, without].map((each) => step(each, parsePlayerAction(probe, playerId)).refusal);
      // With no id it may take an item in the dark, which the attempt touched.
      if (answer !== undefined || probe.itemId || probe.monsterId) expect(answer).toEqual(other);
      hidden++;
    }
  });
  expect(hidden).toBeGreaterThan(150);
});
