import type { GameEvent, GameMap, GameState, Player, Position, Step } from "../../index.js";
import { openStream, rollFraction } from "../../kernel/random.js";
import type { PlayerOutcome } from "./metrics.js";
import type { Opening } from "./opening.js";
import type { AnyAction } from "./rules.js";
import type { Stage } from "./stage.js";

/** A player's part in a run. */
export interface Seat extends Mutable<PlayerOutcome> {
  readonly steering: Stage["bots"][number];
  readonly random: () => number;
  /** For each type of action that is allowed once in a turn, the turn in which it was last done. */
  readonly lastTurns: Map<string, number>;
  memory: unknown;
  /** Whether the player stands on an exit, and the ruleset would not let them leave. */
  waitsAtExit: boolean;
}

type Mutable<Fields> = { -readonly [Key in keyof Fields]: Fields[Key] };

export interface Death {
  readonly atMs: number;
  /** Only on the scenario's map. */
  readonly position?: Position;
}

/** A run in progress. Only the runner holds one, and writes it freely. */
export interface Game {
  readonly stage: Stage;
  readonly seed: number | string;
  readonly seats: readonly Seat[];
  readonly events: GameEvent[];
  /** All that changed the state: enough for a replay. */
  readonly actions: AnyAction[];
  readonly deaths: Death[];
  state: GameState;
  /** 0 for as long as it is on the scenario's map. */
  floorsEntered: number;
  endedBy: GameEvent | undefined;
  /** Whose code runs now, for the message if it throws or hangs. */
  running: Seat | string | undefined;
}

export function startGame(stage: Stage, seed: number | string, { state, events, actions, playerIds }: Opening): Game {
  const seats = playerIds.map((id, index): Seat => {
    const roller = { random: openStream(state.seed, "bot", index) };
    const steering = stage.bots[index];
    return {
      id,
      bot: steering.name,
      fate: "alive",
      timeAliveMs: 0,
      timeInLightMs: 0,
      steering,
      random: () => rollFraction(roller),
      lastTurns: new Map(),
      memory: undefined,
      waitsAtExit: false,
    };
  });
  const game: Game = {
    stage,
    seed,
    seats,
    events: [],
    actions,
    deaths: [],
    state,
    // The events of a game's creation are not told, so only the map shows that `onFloor` has gone on.
    floorsEntered: isSameFloor(stage.scenario.map, state.map) ? 0 : 1,
    endedBy: undefined,
    running: undefined,
  };
  for (const event of events) note(game, event);
  return game;
}

function isSameFloor({ rows }: GameMap, other: GameMap | null): boolean {
  return other?.rows.length === rows.length && other.rows.every((row, y) => row === rows[y]);
}

export function perform(game: Game, action: AnyAction): Step {
  const result = game.stage.rules.step(game.state, action);
  if (result.refusal === undefined) keep(game, action, result);
  return result;
}

/** Stops at the time of an event that ends the run, so that nobody dies after the game is won. */
export function advance(game: Game, ms: number): void {
  const { stage, state } = game;
  const action = { type: "advance", ms } as const;
  const result = stage.rules.step(state, action);
  const ending = result.events.find(stage.isEnding);
  if (ending === undefined) keep(game, action, result);
  else perform(game, { type: "advance", ms: ending.atMs - state.timeMs });
}

function keep(game: Game, action: AnyAction, { state, events }: Step): void {
  game.state = state;
  game.actions.push(action);
  for (const event of events) note(game, event);
}

/** Fates and floors are read from events, since under a ruleset any action may change them. */
function note(game: Game, event: GameEvent): void {
  game.events.push(event);
  if (game.stage.isEnding(event)) game.endedBy ??= event;
  if (event.type === "floorEntered") {
    game.floorsEntered++;
    // All that a built-in bot remembers is of the floor that it has left.
    for (const seat of game.seats) if (seat.steering.isBuiltIn) seat.memory = undefined;
  } else if (event.type === "playerDied" || event.type === "playerRemoved") {
    const { type, playerId, atMs, position } = event;
    const seat = game.seats.find(({ id, fate }) => id === playerId && fate === "alive");
    if (seat === undefined) return;
    seat.fate = type === "playerDied" ? "died" : "escaped";
    seat.timeAliveMs = atMs;
    if (seat.fate === "died") game.deaths.push(game.floorsEntered === 0 ? { atMs, position } : { atMs });
  }
}

/** Whether the player is still there to act. */
export function isPlaying({ endedBy }: Game, { fate }: Seat): boolean {
  return fate === "alive" && endedBy === undefined;
}

/** For a seat whose player is alive. */
export function playerIn({ state }: Game, seat: Seat): Player {
  return state.players.find(({ id }) => id === seat.id) as Player;
}
