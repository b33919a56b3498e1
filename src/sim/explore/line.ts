import type { Entity, GameState, Monster } from "../../index.js";
import { describeMove, type Move } from "../../moves/index.js";
import { isOver } from "../play/play.js";
import { branchOf, type Run } from "../play/run.js";
import { isRulesetFailure } from "../scenario/rules.js";
import type { Features } from "./facts.js";

/** A move, and the index in the scenario's list of the player who makes it. */
export interface PlayerMove {
  readonly player: number;
  readonly move: Move;
}

/**
 * A line of play: the moves from the start of a run, and the state that they led to. A line is immutable, so many
 * longer lines can branch from it.
 */
export interface Line {
  /** If the line ends in a crash, this is the run as it stood just before the crash. */
  readonly run: Run;
  readonly length: number;
  /** The last move, with the type of the last action that it `sent` and the line that it continued `from`. */
  readonly last?: PlayerMove & { readonly sent: string; readonly from: Line };
  readonly features: Features;
  /** A hash that is equal for lines whose states the explorer treats as the same. */
  readonly key: number;
  /** Whether the line is played in the calm game (see `calmed`) rather than in the real one. */
  readonly isCalm: boolean;
  readonly crash?: Crash;
}

export interface Crash {
  readonly subject: string;
  readonly message: string;
}

/** A run without a deadline still ends after this many times the scenario's `end.afterMs`, so that every walk ends. */
const DEADLINE_FACTOR = 100;
/** Players walk this many times as fast in the calm game. That saves most ticks, and beats a ruleset's own deadline. */
const CALM_SPEED_FACTOR = 30;

/** Describes a failure of the ruleset as a crash. Any other error is thrown again. */
export function crashOf(error: unknown): Crash {
  if (!isRulesetFailure(error)) throw error;
  const { message } = error;
  return { subject: /: (\S+) failed\b/.exec(message)?.[1] ?? "ruleset", message };
}

export function hasEnded({ run, crash }: Line): boolean {
  return crash !== undefined || isOver(run);
}

/** Every prefix of the line, indexed by its length: from the line with no moves to the line itself. */
export function prefixesOf(line: Line): Line[] {
  const lines = [];
  for (let each: Line | undefined = line; each !== undefined; each = each.last?.from) lines.push(each);
  return lines.reverse();
}

/** The moves of the line, leaving out the first `since` of them. */
export function movesOf(line: Line, since = 0): PlayerMove[] {
  return prefixesOf(line)
    .slice(since + 1)
    .flatMap(({ last }) => (last ? { player: last.player, move: last.move } : []));
}

export function healthOf({ run }: Line): number {
  return run.state.players.reduce((sum, { hp }) => sum + hp, 0);
}

export function timeOf({ run }: Line): number {
  return run.state.timeMs;
}

export function describeMoves({ run: { players } }: Line, moves: readonly PlayerMove[]): string[] {
  return moves.map(({ player, move }) => (players.length > 1 ? `${players[player].id}: ` : "") + describeMove(move));
}

/** The same line, in a run that may go on past the scenario's `end.afterMs`. */
export function withoutDeadline(line: Line): Line {
  const { prepared } = line.run;
  const { scenario } = prepared;
  const end = { ...scenario.end, afterMs: scenario.end.afterMs * DEADLINE_FACTOR };
  return { ...line, run: { ...branchOf(line.run), prepared: { ...prepared, scenario: { ...scenario, end } } } };
}

/**
 * The same line, continued in the calm game: there is no deadline, walks are quick, monsters and entities stand still,
 * and players are healed after every round. Only the game's own logic, such as a locked door, can prevent a win.
 */
export function calmed(line: Line): Line {
  if (line.isCalm) return line;
  const { run } = withoutDeadline(line);
  const { config } = run.state;
  const pace = {
    ...config.pace,
    walkMetersPerSecond: config.pace.walkMetersPerSecond * CALM_SPEED_FACTOR,
    sneakMetersPerSecond: config.pace.sneakMetersPerSecond * CALM_SPEED_FACTOR,
  };
  run.state = { ...pacified(run), config: { ...config, pace } };
  return { ...line, run, isCalm: true };
}

/** Heals the players and stops every monster and entity. Monsters are not removed, because one may carry a key. */
export function pacified({ state, opening }: Run): GameState {
  const still = <Actor extends Monster | Entity>(actor: Actor): Actor =>
    actor.control === "host" ? actor : { ...actor, control: "host" };
  const players = state.players.map((player) => {
    const { hp, sanity } = opening.state.players.find(({ id }) => id === player.id) ?? player;
    return player.alive ? { ...player, hp: Math.max(hp, player.hp), sanity: Math.max(sanity, player.sanity) } : player;
  });
  return { ...state, players, monsters: state.monsters.map(still), entities: state.entities.map(still) };
}
