import assert from "node:assert/strict";
import {
  type Action,
  computeLightMap,
  createGame,
  createMap,
  endTurn,
  findPath,
  monsterTurn,
  run,
  setLight,
  terrainAt,
} from "wardlight";
import { crowdedGame } from "./crowd.js";
import { cave } from "./floors.js";
import type { Row } from "./measure.js";

export function* memoryRows(): Generator<Row> {
  yield turnsRow();
  yield searchesRow();
  yield pathRow();
  yield coloursRow();
}

function turnsRow(): Row {
  let state = crowdedGame(cave(80, 50), 1, 30);
  const play = (turns: number): void => {
    for (let turn = 0; turn < turns; turn++) state = endTurn(state).state;
  };
  play(5000);
  return heapRow("100,000 turns with 30 monsters", 1, () => play(100_000));
}

function searchesRow(): Row {
  const config = { monsters: { wolf: { pathSearchTiles: 127 } } };
  const actions = Array.from({ length: 3000 }).flatMap((_, index): Action[] => {
    const [x, y] = [10 + 3 * (index % 30), 3 * Math.floor(index / 30)];
    return [
      { type: "spawnMonster", kind: "wolf", position: { x, y } },
      { type: "emitNoise", position: { x: x + 1, y }, volume: 1 },
    ];
  });
  return heapRow("a game of 3,000 monsters, each with the widest search for a trail of its own", 36, () => {
    monsterTurn(run(createGame({ seed: 1, map: createMap(100, 300, () => "floor"), config }), actions).state);
  });
}

/** The search takes nine bytes a tile, and its queue must give its memory back. */
function pathRow(): Row {
  const side = 2100;
  const map = createMap(side, side, (x, y) => (x === 3 && y < 100 ? "wall" : "floor"));
  terrainAt(map, { x: 0, y: 0 });
  return heapRow(`a \`findPath\` across ${side}×${side}`, Math.floor((9 * side * side) / 1e6 + 1.5), () => {
    assert.ok(findPath(map, { x: 2, y: 2 }, { x: 2002, y: 1002 }));
  });
}

function coloursRow(): Row {
  const state = createGame({ seed: 1, map: createMap(8, 8, () => "floor") });
  return heapRow("the light maps of the largest light in 2,000 colours", 5, () => {
    for (let count = 0; count < 2000; count++) {
      const color = [count & 255, count >> 8, 0] as const;
      computeLightMap(
        setLight(state, { id: "lamp", position: { x: 4, y: 4 }, radius: 64, intensity: 255, color }).state,
      );
    }
  });
}

/** A row for the memory that `act` leaves in use. */
function heapRow(work: string, mostMb: number, act: () => void): Row {
  const before = megabytesInUse();
  act();
  const growth = megabytesInUse() - before;
  const figure = `${growth < 0 ? "" : "+"}${growth.toFixed(2)} MB`;
  return {
    work: `the heap after ${work}`,
    against: "before",
    figure,
    target: `≤ +${mostMb} MB`,
    met: growth <= mostMb,
  };
}

function megabytesInUse(): number {
  assert.ok(globalThis.gc, "Run with --expose-gc, as `npm run bench` does.");
  // The second collection frees the buffers of the typed arrays that the first found dead.
  globalThis.gc();
  globalThis.gc();
  const { heapUsed, arrayBuffers } = process.memoryUsage();
  return (heapUsed + arrayBuffers) / 1e6;
}
