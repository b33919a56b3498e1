import type { GameEvent, GameMap, GameState, Player, Position, Step } from "../../index.js";
import { openStream, rollFraction } from "../../kernel/random.js";
import type { RefusedAction, Teammate } from "../bots/bot.js";
import type { PlayerOutcome } from "../scenario/metrics.js";
import type { AnyAction } from "../scenario/rules.js";
import type { Tracker } from "./game.js";
import type { BotSetup } from "./line-up.js";
import type { Opening } from "./opening.js";
import type { Prepared } from "./prepare.js";

/** A player's part in a run. */
export interface BotPlayer extends Mutable<PlayerOutcome> {
  readonly botSetup: BotSetup;
  readonly random: () => number;
  memory: unknown;
  /** The refusals of the last thought. */
  refusals: RefusedAction[];
  /** What teammates are shown, until this player's next thought is due. */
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
  /** The killer's kind, if the killer was a monster or an entity. */
  readonly kind: string | null;
  readonly atMs: number;
  readonly position: Position;
}

export interface Death {
  readonly atMs: number;
  /** Absent for a death on another floor than the scenario's map. */
  readonly position?: Position;
}

/** A run in progress. Only the runner holds one, so it is changed in place. */
export interface Run {
  readonly prepared: Prepared;
  readonly seed: number | string;
  readonly opening: Opening;
  readonly players: readonly BotPlayer[];
  readonly events: GameEvent[];
  /** Every action that was accepted, which is enough for a replay. */
  readonly actions: AnyAction[];
  readonly refusals: RefusedAction[];
  readonly deaths: Death[];
  tracker: Tracker | undefined;
  /** Whether any player lacks a built-in bot. Only a team of built-in bots gets `LazyView`, which shares the state. */
  readonly hasUsersBot: boolean;
  state: GameState;
  /** 0 while the run is on the scenario's map. */
  floorsEntered: number;
  endedBy: GameEvent | undefined;
  /** The player whose bot is running, or the name of the running metric. An error blames it if it throws or hangs. */
  running: BotPlayer | string | undefined;
}

export function startRun(prepared: Prepared, seed: number | string, opening: Opening): Run {
  const { state, events, actions, playerIds, map } = opening;
  const players = playerIds.map((id, index): BotPlayer => {
    const roller = { random: openStream(state.seed, "bot", index) };
    const botSetup = prepared.bots[index];
    return {
      id,
      bot: botSetup.name,
      fate: "alive",
      timeAliveMs: 0,
      timeInLightMs: 0,
      won: prepared.scenario.objective === undefined ? undefined : false,
      botSetup,
      random: () => rollFraction(roller),
      memory: undefined,
      refusals: [],
      lastThought: undefined,
      waitsAtExit: false,
      killer: undefined,
    };
  });
  const run: Run = {
    prepared,
    seed,
    opening,
    players,
    events: [],
    actions,
    refusals: [],
    deaths: [],
    tracker: prepared.game.track(prepared, state),
    hasUsersBot: prepared.bots.some(({ builtInName }) => builtInName === undefined),
    state,
    // `createGame` returns no events, so only the map shows that a ruleset's `onFloor` has entered another floor.
    floorsEntered: isSameFloor(map, state.map) ? 0 : 1,
    endedBy: undefined,
    running: undefined,
  };
  for (const event of events) recordEvent(run, event, state);
  return run;
}

/**
 * Copies a run, so that the copy can go on while the original stays as it is. The copy shares the bots' random streams,
 * so it must be played without bots.
 */
export function branchOf(run: Run): Run {
  return {
    ...run,
    players: run.players.map((player) => ({ ...player })),
    events: [...run.events],
    actions: [...run.actions],
    refusals: [...run.refusals],
    deaths: [...run.deaths],
  };
}

function isSameFloor({ rows }: GameMap, other: GameMap | null): boolean {
  return other?.rows.length === rows.length && other.rows.every((row, y) => row === rows[y]);
}

export function perform(run: Run, action: AnyAction): Step {
  const result = run.prepared.rules.step(run.state, action);
  if (result.refusal === undefined) applyStep(run, action, result);
  return result;
}

/** Lets time pass, but only up to an event that ends the run, so that nobody dies after the game is won. */
export function advance(run: Run, ms: number): void {
  const { prepared, state } = run;
  const action = { type: "advance", ms } as const;
  const result = prepared.rules.step(state, action);
  const ending = result.events.find(prepared.isEnding);
  if (ending === undefined) applyStep(run, action, result);
  else perform(run, { type: "advance", ms: ending.atMs - state.timeMs });
}

function applyStep(run: Run, action: AnyAction, step: Step): void {
  const before = run.state;
  run.state = step.state;
  run.actions.push(action);
  run.tracker = run.tracker?.afterStep(before, step);
  for (const event of step.events) recordEvent(run, event, before);
}

/** Fates and floors are read from events, since under a ruleset any action may change them. */
function recordEvent(run: Run, event: GameEvent, before: GameState): void {
  run.events.push(event);
  if (run.prepared.isEnding(event)) run.endedBy ??= event;
  if (event.type === "floorEntered") {
    run.floorsEntered++;
    for (const player of run.players) {
      player.lastThought = undefined;
      // A built-in bot's memory is all about the floor that it has left.
      if (player.botSetup.builtInName !== undefined) player.memory = undefined;
    }
  } else if (event.type === "playerDied" || event.type === "playerRemoved") {
    settleFate(run, event, before);
  }
}

function settleFate(run: Run, event: GameEvent<"playerDied" | "playerRemoved">, before: GameState): void {
  const { playerId, atMs, position } = event;
  const player = run.players.find(({ id, fate }) => id === playerId && fate === "alive");
  if (player === undefined) return;
  player.timeAliveMs = atMs;
  if (event.type === "playerRemoved") {
    player.fate = "escaped";
    if (player.won !== undefined) player.won = run.tracker?.progress.met;
    return;
  }
  const { by = null } = event;
  const actors = [before, run.state].flatMap(({ entities, monsters }) => [...entities, ...monsters]);
  player.fate = "died";
  player.killer = { by, kind: actors.find(({ id }) => id === by)?.kind ?? null, atMs, position };
  run.deaths.push(run.floorsEntered === 0 ? { atMs, position } : { atMs });
}

/** Whether the player is still there to act. */
export function isPlaying({ endedBy }: Run, { fate }: BotPlayer): boolean {
  return fate === "alive" && endedBy === undefined;
}

/** The state's record of a player, who must still be alive. */
export function playerIn({ state }: Run, player: BotPlayer): Player {
  return state.players.find(({ id }) => id === player.id) as Player;
}
