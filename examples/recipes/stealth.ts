// A thief slips past a guard who patrols with a lantern, unlocks the vault, and takes the stairs.
import assert from "node:assert/strict";
import {
  type Action,
  createGame,
  findPath,
  type GameState,
  lightAt,
  type Position,
  parseMap,
  parsePlayerAction,
  run,
} from "wardlight";

const map = parseMap(`
  #################
  #...............#
  #@..,,,,,,,,,..*>
  #...............#
  #.#.#.#.#.#.#.#.#
  #...............#
  #################
`);
const VAULT_DOOR = { x: 15, y: 2 };
const BEFORE_VAULT = { x: 14, y: 2 };

const config = {
  monsters: { guard: { sightDegrees: 120, darkSightTiles: 1, flanks: true, speed: 0.5 } },
};

let state: GameState = createGame({ seed: 7, map, config, players: [{ id: "thief", sneaking: true }] });

function play(...actions: Action[]): string[] {
  const step = run(state, actions, { onRefusal: "stop" });
  assert.equal(step.refusal, undefined);
  state = step.state;
  return step.events.map(({ type }) => type);
}

/** The thief's own actions are held to the pace: a sneaking player gets one step in a turn. */
const stepTo = (to: Position): Action => parsePlayerAction({ type: "movePlayer", to }, "thief");

const patrol = [
  { x: 4, y: 1 },
  { x: 12, y: 1 },
];
play(
  { type: "spawnMonster", id: "guard", kind: "guard", position: patrol[1], patrol, pocketConsumable: null },
  {
    type: "setLight",
    id: "lantern",
    holder: { monsterId: "guard" },
    radius: 5,
    intensity: 220,
    coneDegrees: 70,
    flickers: true,
  },
);

/** Walks to `goal`, one tile a turn, by a way that is planned anew each time. True if the guard noticed. */
function isNoticedOnTheWay(goal: Position, costOfLight: number): boolean {
  const extraCost = (tile: Position): number => (lightAt(state, tile) > 0 ? costOfLight : 0);
  for (let turn = 0; turn < 50; turn++) {
    const to = findPath(state, state.players[0].position, goal, { extraCost })?.tiles[1];
    if (to === undefined) return false;
    if (play(stepTo(to), { type: "endTurn" }).includes("monsterAlerted")) return true;
  }
  throw new Error("The thief never arrived.");
}

assert.equal(run(state, [stepTo(BEFORE_VAULT)]).refusal?.code, "tooFast");

const start = state;
assert.equal(isNoticedOnTheWay(BEFORE_VAULT, 0), true);
console.log(`Straight down the lit hall, the thief is seen on turn ${state.turn}.`);

state = start;
assert.equal(isNoticedOnTheWay(BEFORE_VAULT, 10), false);
console.log(`Keeping to the dark, the thief reaches the vault unseen on turn ${state.turn}.`);

assert.equal(run(state, [stepTo(VAULT_DOOR)]).refusal?.code, "blocked");
const events = play(
  { type: "setTile", position: VAULT_DOOR, terrain: "closedDoor" },
  { type: "openDoor", position: VAULT_DOOR },
  { type: "walkPlayer", by: { x: 2, y: 0 } },
  { type: "closeDoor", position: VAULT_DOOR },
  { type: "enterFloor", map: parseMap("#@...#") },
);
console.log(`With the door unlocked: ${events.join(", ")}. The depth is now ${state.depth}.`);
assert.deepEqual([state.depth, state.monsters, state.lights], [5, [], []]);
