import assert from "node:assert/strict";
import { createGame, createMap, endTurn, type GameState, hasLineOfSight, movePlayer } from "wardlight";
import { crowdedGame } from "./crowd.js";
import { cave, floorOf } from "./floors.js";
import { type Contender, growthRow, type Row, race } from "./measure.js";
import { firstTurns } from "./turns.js";

const HEAP_TURNS = 100_000;
const HEAP_SLACK_MB = 1;

export function* growthRows(): Generator<Row> {
  const large = cave(810, 810);
  const crowds = race(firstTurns(crowdedGame(cave(256, 256), 4, 1000)), firstTurns(crowdedGame(large, 40, 10_000)), 7);
  yield growthRow("a turn with 10,000 monsters and 40 players on ten times the area", "1,000 and 4", crowds, 20);

  const small = cave(80, 50);
  const inCorner = floorOf(
    "1024×1024",
    createMap(1024, 1024, (x, y) => (small.isOpen(x % 81, y % 51) ? "floor" : "wall")),
  );
  const game = crowdedGame(small, 1, 30);
  const sameOnLargeMap = { ...game, map: inCorner.map };
  yield growthRow("a turn with 30 monsters on 1024×1024", "80×50", race(manyTurns(game), manyTurns(sameOnLargeMap)), 3);
  yield growthRow("opening a door on 1024×1024", "80×50", race(doors(80, 50), doors(1024, 1024)), 3);
  yield heapRow(game);
}

function manyTurns(game: GameState): Contender {
  return () => () => {
    let state = game;
    for (let turn = 0; turn < 200; turn++) state = endTurn(state).state;
  };
}

/** Each time from the state before, so that the compiled map must be put back as well. */
function doors(width: number, height: number): Contender {
  const map = createMap(width, height, (x) => (x === 1 ? "closedDoor" : "floor"));
  const closed = createGame({ seed: 1, map, players: [{ position: { x: 0, y: 0 } }] });
  return () => () => {
    for (let count = 0; count < 2000; count++) {
      const { state } = movePlayer(closed, { to: { x: 1, y: 0 } });
      assert.ok(hasLineOfSight(state, { x: 0, y: 0 }, { x: 2, y: 0 }));
    }
  };
}

function heapRow(game: GameState): Row {
  let state = game;
  const heapAfter = (turns: number): number => {
    for (let turn = 0; turn < turns; turn++) state = endTurn(state).state;
    assert.ok(globalThis.gc, "Run with --expose-gc, as `npm run bench` does.");
    globalThis.gc();
    const { heapUsed, arrayBuffers } = process.memoryUsage();
    return (heapUsed + arrayBuffers) / 1e6;
  };
  const warm = heapAfter(5000);
  const growth = heapAfter(HEAP_TURNS) - warm;
  const figure = `${growth < 0 ? "" : "+"}${growth.toFixed(2)} MB`;
  return {
    work: "the heap after 100,000 turns with 30 monsters",
    against: "before them",
    figure,
    target: `≤ +${HEAP_SLACK_MB} MB`,
    met: growth <= HEAP_SLACK_MB,
  };
}
