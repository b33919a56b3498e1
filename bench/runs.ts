import assert from "node:assert/strict";
import {
  type Action,
  advance,
  createGame,
  createMap,
  type GameState,
  type Position,
  recordReplay,
  run,
} from "wardlight";
import { type Contender, growthRow, type Row, race } from "./measure.js";

const SIDE = 150;
const FEW = 2000;
const MANY = 20_000;

const many = <Made>(count: number, make: (index: number) => Made): Made[] =>
  Array.from({ length: count }, (_, index) => make(index));
const tile = (index: number): Position => ({ x: index % SIDE, y: Math.floor(index / SIDE) });
const id = (index: number): string => `id-${index}`;
const spawn = (index: number): Action => ({ type: "spawnMonster", kind: "orc", id: id(index), position: tile(index) });
const give = (index: number): Action => ({ type: "addItem", item: { type: "torch", id: id(index) }, to: {} });
const lay = (index: number): Action => ({
  type: "addItem",
  item: { type: "torch", id: id(index) },
  to: { position: tile(index) },
});
const remove = (index: number): Action[] => [{ type: "removeItem", itemId: id(index) }];

interface Workload {
  /** What the game holds one of for each round, before the clock starts. */
  readonly prepare?: (index: number) => Action;
  readonly round: (index: number) => Action[];
}

const WORKLOADS: Readonly<Record<string, Workload>> = {
  spawnMonster: { round: (index) => [spawn(index)] },
  "removeMonster and spawnMonster in turn": {
    prepare: spawn,
    round: (index) => [{ type: "removeMonster", monsterId: id(index) }, spawn(index)],
  },
  "addItem to one player": { round: (index) => [give(index)] },
  "removeItem from one player": { prepare: give, round: remove },
  "removeItem from the ground": { prepare: lay, round: remove },
  setRoomLight: { round: (index) => [{ type: "setRoomLight", roomId: id(index), on: false }] },
  setTile: { round: (index) => [{ type: "setTile", position: tile(index), terrain: "wall" }] },
  setLight: { round: (index) => [{ type: "setLight", id: id(index), position: tile(index), radius: 1, intensity: 1 }] },
};

/** How the time of long lists of actions grows. */
export function* runRows(): Generator<Row> {
  for (const [name, workload] of Object.entries(WORKLOADS)) {
    const result = race(running(workload, FEW), running(workload, MANY), 9);
    yield growthRow(`20,000 in one \`run\`: ${name}`, "2,000 (linear is 10×)", result, 15);
  }
  yield growthRow(
    "`recordReplay` of 10,000 spawns, hashed at the end",
    "1,000",
    race(recording(1000), recording(10_000), 9),
    15,
  );
  yield growthRow(
    "a turn of 100 mares among 10,000 monsters",
    "100 spirits",
    race(haunted("spirit"), haunted("mare"), 9),
    1.5,
  );
}

function field(roomCount: number): GameState {
  const rooms = many(roomCount, (index) => ({ id: id(index), ...tile(index), width: 1, height: 1 }));
  const map = createMap(SIDE, SIDE, () => "floor", { rooms });
  return createGame({
    seed: 1,
    map,
    players: [{ position: tile(SIDE * SIDE - 1), sanity: 0 }],
    config: { hunt: { attemptChancePerSecond: 0 } },
  });
}

function running({ prepare, round }: Workload, count: number): Contender {
  const actions = many(count, round).flat();
  const empty = field(actions[0].type === "setRoomLight" ? count : 0);
  const start = prepare ? run(empty, many(count, prepare)).state : empty;
  return () => () => assert.equal(run(start, actions).refusal, undefined);
}

function recording(count: number): Contender {
  const setup = { seed: 1, map: field(0).map };
  const actions = many(count, spawn);
  return () => () => recordReplay(setup, actions, { hashEvery: count });
}

function haunted(kind: string): Contender {
  const entities = many(100, (index): Action => ({ type: "spawnEntity", kind, position: tile(97 * index) }));
  const { state } = run(field(0), [...many(10_000, spawn), ...entities]);
  return () => () => advance(state, { ms: 5000 });
}
