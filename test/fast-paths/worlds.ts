import fc from "fast-check";
import { createGame, createMap, step } from "../../src/index.js";

const TERRAINS = ["floor", "wall", "closedDoor", "openDoor", "window", "litFloor", "hidingSpot", "lockedDoor"];
const byte = fc.integer({ min: 0, max: 255 });
const pick = (...weights) =>
  fc.oneof(...weights.map((weight, index) => ({ weight, arbitrary: fc.constant(TERRAINS[index]) })));

export const tileIn = ({ width, height }) =>
  fc.record({ x: fc.nat(width - 1), y: fc.nat(height - 1) }, { noNullPrototype: true });

/** Borderless maps, from 1×1 through 1×N to 24×24, and from nearly empty to crowded with walls. */
const maps = fc
  .tuple(
    fc.oneof(fc.constant(1), fc.integer({ min: 1, max: 24 }), fc.integer({ min: 12, max: 24 })),
    fc.oneof(fc.constant(1), fc.integer({ min: 1, max: 24 }), fc.integer({ min: 12, max: 24 })),
    fc.constantFrom(pick(30, 1), pick(6, 1), pick(2, 1), pick(20, 4, 2, 1, 1, 1, 1, 1)),
  )
  .chain(([width, height, terrain]) =>
    fc
      .tuple(
        fc.array(fc.noBias(terrain), { minLength: width * height, maxLength: width * height }),
        fc.array(
          fc.tuple(tileIn({ width, height }), fc.integer({ min: 1, max: 9 }), fc.option(byte, { nil: undefined })),
          { maxLength: 3 },
        ),
      )
      .map(([tiles, rooms]) =>
        createMap(width, height, (x, y) => tiles[y * width + x], {
          rooms: rooms.map(([corner, side, ambient], index) => ({
            id: `room-${index}`,
            ...corner,
            width: side,
            height: side,
            ambient,
          })),
        }),
      ),
  );

function changesTo(map) {
  const position = tileIn(map);
  const radius = fc.oneof(fc.integer({ min: 1, max: 10 }), fc.integer({ min: 1, max: 64 }));
  const id = fc.constantFrom("a", "b", "c");
  const torch = fc.record({ type: fc.constant("torch"), lit: fc.boolean(), fuel: fc.integer({ min: 1, max: 6 }) });
  const action = (type, fields = {}) => fc.record({ type: fc.constant(type), ...fields });
  const lighting = fc.record(
    {
      maxCarriedLights: fc.nat(3),
      roomBrightness: byte,
      litFloorBrightness: byte,
      carriedTorch: fc.record({ radius }),
    },
    { requiredKeys: [] },
  );
  const facing = fc
    .record({ x: fc.integer({ min: -4, max: 4 }), y: fc.integer({ min: -4, max: 4 }) })
    .filter(({ x, y }) => x !== 0 || y !== 0);
  const coneDegrees = fc.oneof(fc.constantFrom(90, 180, 270, 360), fc.integer({ min: 1, max: 360 }));
  const holder = fc.constantFrom({ playerId: "player-1" }, { monsterId: "monster-1" });
  const cone = fc.record(
    {
      type: fc.constant("setLight"),
      id,
      position,
      radius,
      intensity: byte,
      coneDegrees,
      facing,
      holder,
      on: fc.boolean(),
    },
    { requiredKeys: ["type", "id", "position", "radius", "intensity", "coneDegrees"] },
  );
  return fc.oneof(
    { weight: 4, arbitrary: action("setTile", { position, terrain: fc.constantFrom(...TERRAINS) }) },
    {
      weight: 3,
      arbitrary: action("setLight", { id, position, radius, intensity: byte, color: fc.tuple(byte, byte, byte) }),
    },
    {
      weight: 4,
      arbitrary: action("spawnMonster", {
        kind: fc.constant("guard"),
        position,
        alerted: fc.boolean(),
        pocketConsumable: torch,
      }),
    },
    { weight: 2, arbitrary: action("endTurn") },
    { weight: 3, arbitrary: cone },
    action("updatePlayer", { playerId: fc.constant("player-1"), facing }),
    action("updateMonster", { monsterId: fc.constant("monster-1"), facing }),
    action("removeLight", { id }),
    action("addItem", { item: torch, to: fc.record({ position }) }),
    action("addPlayer", { player: fc.record({ position, inventory: fc.array(torch, { maxLength: 1 }) }) }),
    action("setRoomLight", { roomId: fc.constantFrom("room-0", "room-1"), on: fc.boolean() }),
    action("setConfig", { config: fc.record({ lighting }) }),
  );
}

/**
 * States of one game that form a tree, in a shuffled order: each action is applied to any earlier state, as undo and
 * search trees do, so the map's one compiled grid is patched back and forth.
 */
export const histories = maps.chain((map) =>
  fc
    .array(fc.tuple(changesTo(map), fc.oneof(fc.constant(0), fc.constant(0), fc.nat())), {
      minLength: 6,
      maxLength: 14,
    })
    .chain((changes) => {
      const states = [createGame({ seed: 1, map })];
      for (const [action, back] of changes)
        states.push(step(states[states.length - 1 - (back % states.length)], action).state);
      return fc.shuffledSubarray(states, { minLength: 4, maxLength: 4 });
    }),
);

export const withTiles = (count) =>
  histories.chain((states) =>
    fc.tuple(fc.constant(states), fc.array(tileIn(states[0].map), { minLength: count, maxLength: count })),
  );

export const check = (arbitrary, predicate, numRuns = 150) =>
  fc.assert(fc.property(arbitrary, predicate), { seed: 4, numRuns, endOnFailure: true });
