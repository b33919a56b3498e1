import assert from "node:assert/strict";
import {
  type Action,
  computeLightMap,
  createGame,
  createMap,
  endTurn,
  findPath,
  type GameState,
  hasLineOfSight,
  movePlayer,
  run,
} from "wardlight";
import { crowdedGame } from "./crowd.js";
import { cave, floorOf } from "./floors.js";
import { type Contender, growthRow, type Row, race } from "./measure.js";
import { firstTurns } from "./turns.js";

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
  yield growthRow("`findPath` into and out of a closet on 2048×2048", "512×512", race(closet(512), closet(2048)), 3);
  yield growthRow(
    "the light of a small region, with 2,000 far rooms switched off",
    "switched on",
    race(region(true), region(false)),
    3,
  );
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

/** There is no path, and finding that out must not take a search of the whole map. */
function closet(side: number): Contender {
  const map = createMap(side, side, (x, y) => (Math.max(x, y) === 1 ? "wall" : "floor"));
  const [inside, outside] = [
    { x: 0, y: 0 },
    { x: 400, y: 300 },
  ];
  return () => () => {
    for (let count = 0; count < 10; count++)
      assert.ok(!findPath(map, inside, outside) && !findPath(map, outside, inside));
  };
}

function region(areRoomsOn: boolean): Contender {
  const rooms = Array.from({ length: 2000 }, (_, index) => ({
    id: `${index}`,
    x: index % 100,
    y: 50 + Math.floor(index / 100),
    width: 1,
    height: 1,
  }));
  const switches = rooms.map(({ id }): Action => ({ type: "setRoomLight", roomId: id, on: areRoomsOn }));
  const { state } = run(createGame({ seed: 1, map: createMap(100, 100, () => "floor", { rooms }) }), switches);
  return () => () => {
    for (let count = 0; count < 100; count++) computeLightMap(state, { region: { x: 0, y: 0, width: 16, height: 16 } });
  };
}
