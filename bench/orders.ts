import assert from "node:assert/strict";
import { type Action, createGame, createMap, endTurn, type GameState, run, setConfig } from "wardlight";
import { crowdedGame } from "./crowd.js";
import { cave } from "./floors.js";
import { type Contender, growthRow, type Row, race } from "./measure.js";
import { firstTurns } from "./turns.js";

/** Fewer than the guards need to arrive on the small map. */
const TURNS = 40;

export function* orderRows(): Generator<Row> {
  for (const [work, hasGap] of [
    ["a turn of ten guards on their way round a long wall, after the first, on 640×640", true],
    ["the same where the wall has no gap", false],
  ] as const) {
    yield growthRow(work, "64×64", race(guards(64, hasGap), guards(640, hasGap), 9), 3);
  }
  const game = crowdedGame(cave(256, 256), 4, 1000);
  const flanking = setConfig(game, { config: { monsters: { goblin: { flanks: true } } } }).state;
  yield growthRow(
    "a turn of 1,000 monsters with `flanks`",
    "without",
    race(firstTurns(game), firstTurns(flanking)),
    20,
  );
}

/** They start in a bunch, so that they get in each other's way, and each has a goal of its own behind the wall. */
function guards(side: number, hasGap: boolean): Contender {
  const wall = side / 2;
  const orders = Array.from({ length: 10 }, (_, index): Action[] => [
    { type: "spawnMonster", id: `${index}`, kind: "guard", position: { x: wall - 2 - (index % 2), y: index >> 1 } },
    { type: "updateMonster", monsterId: `${index}`, goal: { x: wall + 2, y: index } },
  ]).flat();
  return () => {
    // A new map for each round, which so inherits no route from the last.
    const map = createMap(side, side, (x, y) => (x === wall && (y < side - 1 || !hasGap) ? "wall" : "floor"));
    let state: GameState = endTurn(run(createGame({ seed: 1, map }), orders).state).state;
    return () => {
      for (let turn = 0; turn < TURNS; turn++) state = endTurn(state).state;
      assert.ok(state.monsters.every(({ position }) => position.y > TURNS / 2 === hasGap));
    };
  };
}
