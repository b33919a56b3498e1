import type { GameEvent, GameMap, GameState, Player, Position, Step } from "../../index.js";
import { openStream, rollFraction } from "../../kernel/random.js";
import type { Teammate } from "../bots/bot.js";
import type { PlayerOutcome } from "../scenario/metrics.js";
import type { AnyAction } from "../scenario/rules.js";
import { objectivesOf } from "../scenario/scenario.js";
import { isNovice, type Steering } from "./line-up.js";
import type { Opening } from "./opening.js";
import type { Prepared } from "./prepare.js";
import { noteStep, startTracking, type Tracker } from "./progress.js";

/** A player's part in a run. */
export interface BotPlayer extends Mutable<PlayerOutcome> {
  readonly steering: Steering;
  readonly random: () => number;
  memory: unknown;
  /** For the others, until this player's next thought is due. */
  lastThought: Teammate | undefined;
  /** Whether the player stands on an exit, and the ruleset would not let them leave. */
  waitsAtExit: boolean;
  killer: Killer | undefined;
}

type Mutable<Fields> = { -readonly [Key in keyof Fields]: Fields[Key] };

/** What killed a player, when and where. */
export interface Killer {
  /** The `by` of the event: an actor's id, or a name that a ruleset gave. `null` if there was none. */
  readonly by: string | null;
  /** That of the monster or entity, if it was one. */
  readonly kind: string | null;
  readonly atMs: number;
  readonly position: Position;
}

export interface Death {
  readonly atMs: number;
  /** Only on the scenario's map. */
  readonly position?: Position;
}

/** A run in progress. Only the runner holds one, and writes it freely. */
export interface Game {
  readonly prepared: Prepared;
  readonly seed: number | string;
  readonly opening: Opening;
  readonly players: readonly BotPlayer[];
  readonly events: GameEvent[];
  /** All that changed the state: enough for a replay. */
  readonly actions: AnyAction[];
  readonly deaths: Death[];
  /** Novices without an objective need none. */
  readonly tracker: Tracker | undefined;
  /** With only built-in bots, no view needs guarding, nor making before it is read. */
  readonly hasOwnBot: boolean;
  state: GameState;
  /** 0 for as long as it is on the scenario's map. */
  floorsEntered: number;
  endedBy: GameEvent | undefined;
  /** Whose code runs now, for the message if it throws or hangs. */
  running: BotPlayer | string | undefined;
}

export function startGame(prepared: Prepared, seed: number | string, opening: Opening): Game {
  const { state, events, actions, playerIds, map } = opening;
  const objectives = objectivesOf(prepared.scenario);
  const players = playerIds.map((id, index): BotPlayer => {
    const roller = { random: openStream(state.seed, "bot", index) };
    const steering = prepared.bots[index];
    return {
      id,
      bot: steering.name,
      fate: "alive",
      timeAliveMs: 0,
      timeInLightMs: 0,
      won: objectives.length === 0 ? undefined : false,
      steering,
      random: () => rollFraction(roller),
      memory: undefined,
      lastThought: undefined,
      waitsAtExit: false,
      killer: undefined,
    };
  });
  const game: Game = {
    prepared,
    seed,
    opening,
    players,
    events: [],
    actions,
    deaths: [],
    tracker: objectives.length === 0 && prepared.bots.every(isNovice) ? undefined : startTracking(objectives, state),
    hasOwnBot: prepared.bots.some(({ builtInName }) => builtInName === undefined),
    state,
    // The events of a game's creation are not told, so only the map shows that `onFloor` has gone on.
    floorsEntered: isSameFloor(map, state.map) ? 0 : 1,
    endedBy: undefined,
    running: undefined,
  };
  for (const event of events) note(game, event, state);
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

function keep(game: Game, action: AnyAction, step: Step): void {
  const before = game.state;
  game.state = step.state;
  game.actions.push(action);
  if (game.tracker) noteStep(game.tracker, before, step);
  for (const event of step.events) note(game, event, before);
}

/** Fates and floors are read from events, since under a ruleset any action may change them. */
function note(game: Game, event: GameEvent, before: GameState): void {
  game.events.push(event);
  if (game.prepared.isEnding(event)) game.endedBy ??= event;
  if (event.type === "floorEntered") {
    game.floorsEntered++;
    for (const player of game.players) {
      player.lastThought = undefined;
      // All that a built-in bot remembers is of the floor that it has left.
      if (player.steering.builtInName !== undefined) player.memory = undefined;
    }
  } else if (event.type === "playerDied" || event.type === "playerRemoved") {
    settleFate(game, event, before);
  }
}

function settleFate(game: Game, event: GameEvent<"playerDied" | "playerRemoved">, before: GameState): void {
  const { playerId, atMs, position } = event;
  const player = game.players.find(({ id, fate }) => id === playerId && fate === "alive");
  if (player === undefined) return;
  player.timeAliveMs = atMs;
  if (event.type === "playerRemoved") {
    player.fate = "escaped";
    if (player.won !== undefined) player.won = game.tracker?.progress.met;
    return;
  }
  const { by = null } = event;
  const actors = [before, game.state].flatMap(({ entities, monsters }) => [...entities, ...monsters]);
  player.fate = "died";
  player.killer = { by, kind: actors.find(({ id }) => id === by)?.kind ?? null, atMs, position };
  game.deaths.push(game.floorsEntered === 0 ? { atMs, position } : { atMs });
}

/** Whether the player is still there to act. */
export function isPlaying({ endedBy }: Game, { fate }: BotPlayer): boolean {
  return fate === "alive" && endedBy === undefined;
}

/** The record of one who is alive. */
export function playerIn({ state }: Game, player: BotPlayer): Player {
  return state.players.find(({ id }) => id === player.id) as Player;
}
