import fc from "fast-check";
import { expect, test } from "vitest";
import { createGame, createMap, lightAt, monsterTurn, run, step } from "../../src/index.js";
import { check, tileIn } from "./worlds.js";

const SIZE = { width: 52, height: 12 };
const map = createMap(SIZE.width, SIZE.height, (x, y) => {
  if (x % 9 === 8 || y === 6) return (x + y) % 4 === 0 ? "closedDoor" : "wall";
  return (x * 5 + y * 3) % 17 === 0 ? "wall" : "floor";
});
const position = tileIn(SIZE);
const torch = fc.record({ type: fc.constant("torch"), lit: fc.constantFrom(false, false, false, true) });
const spawn = fc.record({
  type: fc.constant("spawnMonster"),
  kind: fc.constantFrom("goblin", "koboldSlinger", "bat"),
  position,
  alerted: fc.boolean(),
  pocketConsumable: torch,
});
const lantern = fc.record({
  type: fc.constant("setLight"),
  id: fc.nat(5).map(String),
  holder: fc.record({ monsterId: fc.integer({ min: 1, max: 12 }).map((number) => `monster-${number}`) }),
  radius: fc.constant(7),
  intensity: fc.constant(200),
  coneDegrees: fc.constant(100),
});

/** Crowds round frail players, with a cap and a radius so small that each step of a torchbearer can matter. */
const crowds = fc
  .record({
    seed: fc.nat(),
    cap: fc.constantFrom(1, 2, 4, null),
    radius: fc.integer({ min: 2, max: 6 }),
    players: fc.array(
      fc.record({ position, hp: fc.integer({ min: 1, max: 9 }), inventory: fc.array(torch, { maxLength: 1 }) }),
      { minLength: 1, maxLength: 14, size: "max" },
    ),
    spawns: fc.array(fc.noBias(spawn), { minLength: 10, maxLength: 50, size: "max" }),
    lanterns: fc.array(lantern, { maxLength: 4 }),
    slinger: fc.constantFrom({}, { sightDegrees: 120, minVisibleBrightness: 100 }),
  })
  .map(({ seed, cap, radius, players, spawns, lanterns, slinger }) => {
    const config = {
      lighting: { maxCarriedLights: cap, carriedTorch: { radius } },
      monsters: { koboldSlinger: slinger },
    };
    const game = createGame({ seed, map, config });
    return run(game, [...players.map((player) => ({ type: "addPlayer", player })), ...spawns, ...lanterns], {
      onRefusal: "skip",
    }).state;
  });

/** One monster's turn that starts from nothing: no index, and the players' light taken from the light map. */
function plainTurn(state, { id, pocketConsumable: torch }) {
  const told = {
    ...state,
    players: state.players.map((player) => ({ ...player, brightness: lightAt(state, player.position) })),
  };
  const turn = monsterTurn(told, { monsterId: id });
  // A torch that is lit in this turn counts at once, for the noise that it makes, so that turn cannot be told ahead.
  if (turn.events.some((event) => event.itemId === torch?.id && event.type === "torchLit"))
    return monsterTurn(state, { monsterId: id });
  return {
    ...turn,
    state: { ...turn.state, players: turn.state.players.map((player) => ({ ...player, brightness: null })) },
  };
}

test("a turn of all monsters, with its remembered light and its indexes, equals one plain turn for each", () => {
  const seen = new Set();
  check(
    crowds,
    (start) => {
      let state = start;
      for (let turn = 0; turn < 6; turn++) {
        const together = monsterTurn(state);
        const events = [];
        for (const monster of state.monsters) {
          const alone = plainTurn(state, monster);
          events.push(...alone.events);
          state = alone.state;
        }
        expect(JSON.stringify(together)).toBe(JSON.stringify({ state, events }));
        for (const { type } of events) seen.add(type);
      }
    },
    100,
  );
  expect([...seen]).toEqual(expect.arrayContaining(["torchLit", "doorOpened", "playerDied", "monsterAlerted"]));
});

test("a long run, which indexes monsters and items, equals its actions one at a time", () => {
  const monsterId = fc.nat(40).map((number) => `monster-${number}`);
  const itemId = fc.nat(20).map((number) => `item-${number}`);
  const action = fc.oneof(
    { weight: 4, arbitrary: spawn },
    fc
      .tuple(spawn, monsterId, itemId)
      .map(([each, id, torchId]) => ({ ...each, id, pocketConsumable: { type: "torch", id: torchId } })),
    {
      weight: 4,
      arbitrary: fc.record({
        type: fc.constant("moveMonster"),
        monsterId,
        to: tileIn({ width: 3, height: 3 }),
        teleport: fc.boolean(),
      }),
    },
    fc.record({ type: fc.constant("damageMonster"), monsterId, amount: fc.nat(9) }),
    fc.record({ type: fc.constant("removeItem"), itemId }),
    fc.record({ type: fc.constant("emitNoise"), position: tileIn({ width: 3, height: 3 }), volume: fc.nat(4) }),
    fc.constant({ type: "endTurn" }),
  );
  check(
    fc.array(fc.noBias(action), { minLength: 100, maxLength: 200 }),
    (actions) => {
      let state = createGame({ seed: 1, map });
      const together = run(state, actions, { onRefusal: "skip" });
      const events = actions.flatMap((each) => {
        const next = step(state, each);
        state = next.state;
        return next.events;
      });
      expect(JSON.stringify([together.state, together.events])).toBe(JSON.stringify([state, events]));
    },
    60,
  );
});
