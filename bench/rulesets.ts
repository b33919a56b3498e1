import assert from "node:assert/strict";
import * as wardlight from "wardlight";
import { type Action, createMap, defineRuleset, type Monster, type Position } from "wardlight";
import { crowd } from "./crowd.js";
import { cave, type Floor } from "./floors.js";
import { type Contender, growthRow, type Row, race } from "./measure.js";
import { firstTurns, haunting } from "./turns.js";

const SIDE = 150;
const GOAL_TILES = 3;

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
