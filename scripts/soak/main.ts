// Plays a million generated actions, or as many as the first argument says. It exits with an error at a broken
// invariant, at any error but a WardlightError for bad input, and if a long game's state keeps growing.
import assert from "node:assert/strict";
import fc from "fast-check";
import {
  type Action,
  type GameState,
  hashState,
  loadGame,
  type Position,
  parseMap,
  type RulesetAction,
  type Step,
  saveGame,
  step,
  terrainAt,
  WardlightError,
} from "wardlight";
import { arbitraryActions, arbitraryConfig, arbitraryGame, checkInvariants } from "wardlight/testing";
import { damaged, flooded, onEdges } from "./damage.js";
import { vigil } from "./ruleset.js";

type VigilAction = RulesetAction<typeof vigil>;

const TOTAL_ACTIONS = Number(process.argv[2] ?? 1_000_000);
const LONG_GAME_SHARE = 0.2;
const UNDER_RULESET_EVERY = 4;
const CLIENTS_ONLY_EVERY = 5;
const DAMAGED_EVERY = 8;
const FLOODED_EVERY = 1000;
const ON_EDGES_EVERY = 5;
const MOST_GROWTH = 1.1;
/** With fewer, the mean sizes differ by more than that through chance alone. */
const LEAST_ACTIONS = 100_000;

const GROUND = ["floor", "litFloor", "openDoor", "hidingSpot"];

const counts = { actions: 0, games: 0, rulesetGames: 0, paced: 0, accepted: 0, refused: 0, rejected: 0, events: 0 };

function roll(): number {
  return Math.imul(counts.actions, 0x9e3779b1) >>> 1;
}

function play(state: GameState, action: VigilAction): GameState {
  counts.actions++;
  const result = state.ruleset ? vigil.step(state, action) : step(state, action as Action);
  checkInvariants(state, result);
  if (action.type === "walkPlayer") checkWalk(state, result);
  if ("paced" in action && action.paced) counts.paced++;
  counts[result.refusal ? "refused" : "accepted"]++;
  counts.events += result.events.length;
  return result.state;
}

/** A body that starts on the ground ends on it. The invariants cannot say so: the host may wall a player in. */
function checkWalk(before: GameState, { events }: Step): void {
  const isGround = (position: Position): boolean => GROUND.includes(terrainAt(before, position) ?? "floor");
  for (const event of events)
    if (event.type === "playerMoved" && isGround(event.from))
      assert.ok(isGround(event.position), "A walk left the ground.");
}

/** The damage may leave an action well formed, and then it must keep the invariants like any other. */
function playDamaged(state: GameState, action: VigilAction): void {
  const spoil = roll() % (FLOODED_EVERY / DAMAGED_EVERY) === 0 ? flooded : damaged;
  try {
    play(state, spoil(action, roll()) as VigilAction);
  } catch (error) {
    if (!(error instanceof WardlightError) || ["invariantBroken", "rulesetFailed"].includes(error.code)) throw error;
    counts.rejected++;
  }
}

function playAll(game: GameState, actions: readonly VigilAction[]): GameState {
  let state = game;
  for (const [index, planned] of actions.entries()) {
    const action = index % ON_EDGES_EVERY === 0 ? onEdges(planned, roll()) : planned;
    try {
      if (index % DAMAGED_EVERY === 0) playDamaged(state, action);
      state = play(state, action);
    } catch (cause) {
      throw new Error(`Failed at ${JSON.stringify(action)}, or a damaged copy, on this save:\n${saveGame(state)}`, {
        cause,
      });
    }
  }
  assert.equal(hashState(loadGame(saveGame(state))), hashState(state));
  return state;
}

/** What only the ruleset can do with a state: show it, and open it as a save of its older version. */
function checkUnderRuleset(state: GameState): void {
  for (const { id } of state.players) assert.deepEqual(vigil.viewFor(state, id).custom, { embers: state.data?.embers });
  const older = JSON.stringify({ ...state, ruleset: { ...state.ruleset, version: 1 } });
  assert.equal(hashState(vigil.loadGame(older)), hashState(state));
}

function one<Value>(arbitrary: fc.Arbitrary<Value>): Value {
  return fc.sample(fc.noBias(arbitrary), { seed: counts.actions, numRuns: 1 })[0];
}

function playShortGames(untilActions: number): void {
  const tries = { min: 50, max: 400 };
  const config = arbitraryConfig();
  const ownConfig = arbitraryConfig({ ruleset: vigil });
  const sorts = [{ config: {} }, {}, { phase: "equipment" }, { map: null }] as const;
  const games = fc.oneof(...sorts.map((sort) => arbitraryGame({ config, ...sort })));
  const ownGames = fc.oneof(...sorts.map((sort) => arbitraryGame({ ruleset: vigil, config: ownConfig, ...sort })));
  for (; counts.actions < untilActions; counts.games++) {
    const actors = counts.games % CLIENTS_ONLY_EVERY === 0 ? "players" : "all";
    if (counts.games % UNDER_RULESET_EVERY === 0) {
      const game = one(ownGames);
      checkUnderRuleset(
        playAll(game, one(arbitraryActions({ ruleset: vigil, game, config: ownConfig, tries, actors }))),
      );
      counts.rulesetGames++;
    } else {
      const game = one(games);
      playAll(game, one(arbitraryActions({ game, config, tries, actors })));
    }
  }
}

/** Returns the size of the state, in characters of JSON, after every two hundred tries. */
function playLongGame(untilActions: number): number[] {
  const map = parseMap(`
    @...#..,
    ....+..,
    .._.#...
    ....=...
  `);
  // As a real host would, this one clears away about as many items as it brings in.
  const weights = { removeItem: 12, removePlayer: 3 };
  const sizes: number[] = [];
  let state = one(arbitraryGame({ map }));
  for (counts.games++; counts.actions < untilActions; sizes.push(JSON.stringify(state).length)) {
    state = playAll(state, one(arbitraryActions({ game: state, weights, tries: 200 })));
  }
  console.log(`The long game ran for ${state.turn} turns.`);
  return sizes;
}

function meanOf(numbers: readonly number[]): number {
  return Math.round(numbers.reduce((sum, number) => sum + number, 0) / numbers.length);
}

assert.ok(
  TOTAL_ACTIONS >= LEAST_ACTIONS,
  `Give a number of actions, at least ${LEAST_ACTIONS}, and not ${process.argv[2]}.`,
);
playShortGames(TOTAL_ACTIONS * (1 - LONG_GAME_SHARE));
const sizes = playLongGame(TOTAL_ACTIONS);
const quarters = [0, 1, 2, 3].map((n) => meanOf(sizes.slice((n * sizes.length) / 4, ((n + 1) * sizes.length) / 4)));
console.log(`Its state's mean size, by quarters: ${quarters.join(", ")} characters.`);
console.table(counts);
// The first quarter is left out: in it the game fills up.
assert.ok(quarters[3] <= quarters[1] * MOST_GROWTH, "The state grew over the long game.");
console.log("No invariant broke, and every error was a WardlightError.");
