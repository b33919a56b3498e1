import type { Entity, GameState, Monster } from "../../index.js";
import { describeMove, type Move } from "../../moves/index.js";
import { isOver } from "../play/play.js";
import { branchOf, type Run } from "../play/run.js";
import { isRulesetFailure } from "../scenario/rules.js";
import type { Reading } from "./facts.js";

/** A move, and who makes it: a place in the scenario's list of players. */
export interface PlayerMove {
  readonly player: number;
  readonly move: Move;
}

/** Moves from the start of a run, and where they led. It never changes, so many lines can go on from one. */
export interface Line {
  /** After a crash, as it stood just before. */
  readonly run: Run;
  readonly length: number;
  /** The last move, the type of the action that it came to, and the line that it went on from. */
  readonly last?: PlayerMove & { readonly sent: string; readonly from: Line };
  readonly reading: Reading;
  /** Equal for lines that lead to the same state, as far as the explorer tells states apart. */
  readonly key: number;
  /** Whether it is played without danger or haste, and so is not the real game. */
  readonly isCalm: boolean;
  readonly crash?: Crash;
}

export interface Crash {
  readonly subject: string;
  readonly message: string;
}

/** A line that is let past the scenario's `end.afterMs` gets so many times as long, which still bounds every walk. */
const DEADLINES_GRANTED = 100;
/** In the calm game players walk so many times as fast, which spares the search most ticks and a ruleset's deadline. */
const CALM_STRIDE = 30;

/** Any other error is not the ruleset's, and is thrown on. */
export function crashOf(error: unknown): Crash {
  if (!isRulesetFailure(error)) throw error;
  const { message } = error;
  return { subject: /: (\S+) failed\b/.exec(message)?.[1] ?? "ruleset", message };
}

export function hasEnded({ run, crash }: Line): boolean {
  return crash !== undefined || isOver(run);
}

/** Every beginning of the line, by its length: from no move at all to the whole. */
export function beginningsOf(line: Line): Line[] {
  const lines = [];
  for (let each: Line | undefined = line; each !== undefined; each = each.last?.from) lines.push(each);
  return lines.reverse();
}

export function movesOf(line: Line, since = 0): PlayerMove[] {
  return beginningsOf(line)
    .slice(since + 1)
    .flatMap(({ last }) => (last ? { player: last.player, move: last.move } : []));
}

export function healthOf({ run }: Line): number {
  return run.state.players.reduce((sum, { hp }) => sum + hp, 0);
}

export function timeOf({ run }: Line): number {
  return run.state.timeMs;
}

export function wordsOf({ run: { players } }: Line, moves: readonly PlayerMove[]): string[] {
  return moves.map(({ player, move }) => (players.length > 1 ? `${players[player].id}: ` : "") + describeMove(move));
}

/** The same line, in a run that the scenario's clock does not stop. */
export function unhurried(line: Line): Line {
  const { prepared } = line.run;
  const { scenario } = prepared;
  const end = { ...scenario.end, afterMs: scenario.end.afterMs * DEADLINES_GRANTED };
  return { ...line, run: { ...branchOf(line.run), prepared: { ...prepared, scenario: { ...scenario, end } } } };
}

/** The same line, going on without haste, with nothing hostile, and with health restored all the time. */
export function calmed(line: Line): Line {
  if (line.isCalm) return line;
  const { run } = unhurried(line);
  const { config } = run.state;
  const pace = {
    ...config.pace,
    walkMetersPerSecond: config.pace.walkMetersPerSecond * CALM_STRIDE,
    sneakMetersPerSecond: config.pace.sneakMetersPerSecond * CALM_STRIDE,
  };
  run.state = { ...pacified(run), config: { ...config, pace } };
  return { ...line, run, isCalm: true };
}

/** Monsters are made to stand still and are not taken out, since one may carry the key. */
export function pacified({ state, opening }: Run): GameState {
  const still = <Actor extends Monster | Entity>(actor: Actor): Actor =>
    actor.control === "host" ? actor : { ...actor, control: "host" };
  const players = state.players.map((player) => {
    const { hp, sanity } = opening.state.players.find(({ id }) => id === player.id) ?? player;
    return player.alive ? { ...player, hp: Math.max(hp, player.hp), sanity: Math.max(sanity, player.sanity) } : player;
  });
  return { ...state, players, monsters: state.monsters.map(still), entities: state.entities.map(still) };
}
