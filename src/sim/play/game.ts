import type { GameEvent, GameMap, GameState, Player, Position, Step } from "../../index.js";
import { openStream, rollFraction } from "../../kernel/random.js";
import type { PlayerOutcome } from "../scenario/metrics.js";
import type { AnyAction } from "../scenario/rules.js";
import type { Opening } from "./opening.js";
import type { Prepared } from "./prepare.js";

/** A player's part in a run. */
export interface BotPlayer extends Mutable<PlayerOutcome> {
  readonly steering: Prepared["bots"][number];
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
  readonly prepared: Prepared;
  readonly seed: number | string;
  readonly players: readonly BotPlayer[];
  readonly events: GameEvent[];
  /** All that changed the state: enough for a replay. */
  readonly actions: AnyAction[];
  readonly deaths: Death[];
  state: GameState;
  /** 0 for as long as it is on the scenario's map. */
  floorsEntered: number;
  endedBy: GameEvent | undefined;
  /** Whose code runs now, for the message if it throws or hangs. */
  running: BotPlayer | string | undefined;
}

export function startGame(
  prepared: Prepared,
  seed: number | string,
  { state, events, actions, playerIds }: Opening,
): Game {
  const players = playerIds.map((id, index): BotPlayer => {
    const roller = { random: openStream(state.seed, "bot", index) };
    const steering = prepared.bots[index];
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
    prepared,
    seed,
    players,
    events: [],
    actions,
    deaths: [],
    state,
    // The events of a game's creation are not told, so only the map shows that `onFloor` has gone on.
    floorsEntered: isSameFloor(prepared.scenario.map, state.map) ? 0 : 1,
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
  const result = game.prepared.rules.step(game.state, action);
  if (result.refusal === undefined) keep(game, action, result);
  return result;
}

/** Stops at the time of an event that ends the run, so that nobody dies after the game is won. */
export function advance(game: Game, ms: number): void {
  const { prepared, state } = game;
  const action = { type: "advance", ms } as const;
  const result = prepared.rules.step(state, action);
  const ending = result.events.find(prepared.isEnding);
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
  if (game.prepared.isEnding(event)) game.endedBy ??= event;
  if (event.type === "floorEntered") {
    game.floorsEntered++;
    // All that a built-in bot remembers is of the floor that it has left.
    for (const player of game.players) if (player.steering.isBuiltIn) player.memory = undefined;
  } else if (event.type === "playerDied" || event.type === "playerRemoved") {
    const { type, playerId, atMs, position } = event;
    const player = game.players.find(({ id, fate }) => id === playerId && fate === "alive");
    if (player === undefined) return;
    player.fate = type === "playerDied" ? "died" : "escaped";
    player.timeAliveMs = atMs;
    if (player.fate === "died") game.deaths.push(game.floorsEntered === 0 ? { atMs, position } : { atMs });
  }
}

/** Whether the player is still there to act. */
export function isPlaying({ endedBy }: Game, { fate }: BotPlayer): boolean {
  return fate === "alive" && endedBy === undefined;
}

/** For a player whose player is alive. */
export function playerIn({ state }: Game, player: BotPlayer): Player {
  return state.players.find(({ id }) => id === player.id) as Player;
}
