import assert from "node:assert/strict";
import * as wardlight from "wardlight";
import { type Action, createMap, defineRuleset, type Monster, type Position } from "wardlight";
import * as z from "zod/mini";
import { crowd } from "./crowd.js";
import { cave, type Floor } from "./floors.js";
import { type Contender, growthRow, type Row, race } from "./measure.js";
import { firstTurns, haunting } from "./turns.js";

const SIDE = 150;
const GOAL_TILES = 3;
const COUNTED_TICKS = 2000;

/** What a ruleset's functions cost. */
export function* rulesetRows(): Generator<Row> {
  const idle = defineRuleset({ name: "idle", onTick: () => [] });
  const ticks = race(haunting(wardlight), haunting(idle), 21);
  yield growthRow("a tick of the haunting with an empty `onTick`", "a plain tick", ticks, 1.2);

  const floor = cave(256, 256);
  const herding = defineRuleset({
    name: "herding",
    onTurn: ({ state }) =>
      state.monsters.map(
        (monster): Action => ({
          type: "updateMonster",
          monsterId: monster.id,
          goal: goalNear(floor, monster, state.turn),
        }),
      ),
  });
  const game = crowd(floor, 4, 1000);
  const turns = race(firstTurns(game(wardlight)), firstTurns(game(herding), herding));
  yield growthRow("a turn whose `onTurn` gives each of 1,000 monsters a new goal nearby", "a plain turn", turns, 8);

  const work = "10,000 events, with a reaction to each that reads the state and writes one monster";
  yield growthRow(work, "1,000 (linear is 10×)", race(reacting(1000), reacting(10_000), 9), 15);

  const counted = race(counting(0), counting(50_000));
  yield growthRow("a tick that raises one counter, beside 50,000 values under another key", "without them", counted, 3);
  const filled = race(filling(400), filling(4000));
  yield growthRow("`setData` of 4,000 new keys, one at a time, in one `run`", "400 (linear is 10×)", filled, 15);
}

const counter = defineRuleset({
  name: "counter",
  data: z.object({ ticks: z._default(z.int(), 0), others: z.array(z.int()) }),
  onTick: ({ data }) => [{ type: "setData", data: { ticks: data.ticks + 1 } }],
});

/** Each round is a new game, so it pays for whatever the first write must learn of the data. */
function counting(otherValues: number): Contender {
  const others = Array.from({ length: otherValues }, (_, index) => index);
  return () => {
    let state = counter.createGame({ seed: 1, data: { others } });
    return () => {
      for (let tick = 0; tick < COUNTED_TICKS; tick++) state = counter.step(state, { type: "advance", ms: 100 }).state;
      assert.equal(state.data.ticks, COUNTED_TICKS);
    };
  };
}

/** Under a ruleset with a reaction, which is the costliest way to write. */
function filling(keys: number): Contender {
  const state = marking.createGame({ seed: 1 });
  const writes = Array.from(
    { length: keys },
    (_, index): Action => ({ type: "setData", data: { [`key${index}`]: 1 } }),
  );
  return () => () => assert.equal(Object.keys(marking.run(state, writes).state.data).length, keys);
}

/** The farthest open tile on a straight line, which turns by a quarter in each turn. */
function goalNear({ isOpen }: Floor, { position }: Monster, turn: number): Position {
  const [dx, dy] = [[1, 0, -1, 0][turn % 4], [0, 1, 0, -1][turn % 4]];
  let { x, y } = position;
  for (let steps = 0; steps < GOAL_TILES && isOpen(x + dx, y + dy); steps++) [x, y] = [x + dx, y + dy];
  return { x, y };
}

const marking = defineRuleset({
  name: "marking",
  on: {
    monsterDamaged: ({ state }, { monsterId }) => [
      { type: "setData", of: { monsterId }, data: { hurtIn: state.turn } },
    ],
  },
});

function reacting(count: number): Contender {
  const spawns = Array.from(
    { length: count },
    (_, index): Action => ({
      type: "spawnMonster",
      kind: "orc",
      position: { x: index % SIDE, y: Math.floor(index / SIDE) },
    }),
  );
  const { state } = marking.run(marking.createGame({ seed: 1, map: createMap(SIDE, SIDE, () => "floor") }), spawns);
  const blows = state.monsters.map(
    ({ id }): Action => ({ type: "damageMonster", monsterId: id, amount: 1, provoke: false }),
  );
  return () => () => assert.ok(marking.run(state, blows).state.monsters.every(({ data }) => data));
}
