import type { GameState, Position, RulesetAction } from "../index.js";
import { type Play, play } from "./play.js";
import { hasCode, type Rules } from "./rules.js";

// Generated actions as a client sends them: parsed, marked, and held to the player's pace.

/** These bound a walk in a game whose players crawl. */
const MOST_LEGS = 16;
const LONGEST_WAIT_MS = 20_000;

/** What `parsePlayerAction` makes of an action, or nothing if it or a field of it, such as `teleport`, is the host's. */
export function asSent(rules: Rules, action: RulesetAction): RulesetAction | undefined {
  if (!("playerId" in action) || typeof action.playerId !== "string") return undefined;
  try {
    return rules.parsePlayerAction(action, action.playerId);
  } catch (error) {
    if (hasCode(error, "invalidInput")) return undefined;
    throw error;
  }
}

/**
 * A client's straight walk: one move if their pace allows that, and otherwise several with the time that each takes.
 * It ends early where a move is refused or stopped, as at a door.
 */
export function walkAsClient(rules: Rules, start: GameState, playerId: string, to: Position, mayWait: boolean): Play[] {
  const moveTo = (state: GameState, { x, y }: Position): Play =>
    play(rules, state, rules.parsePlayerAction({ type: "movePlayer", to: { x, y } }, playerId));
  const direct = moveTo(start, to);
  if (direct.result?.refusal === undefined) return [direct];
  const player = start.players.find(({ id }) => id === playerId);
  if (direct.result.refusal.code !== "tooFast" || !mayWait || player === undefined) return [];

  const { pace, world } = start.config;
  const { position: from, sneaking } = player;
  const [dx, dy] = [to.x - from.x, to.y - from.y];
  const meters = Math.sqrt(dx * dx + dy * dy) * world.metersPerTile;
  const wholeMs = (1000 * meters) / (sneaking ? pace.sneakMetersPerSecond : pace.walkMetersPerSecond);
  // A player keeps no more time than `burstMs`, or than a step to the next tile takes.
  const legs = Math.ceil(Math.min(wholeMs / pace.burstMs, meters / world.metersPerTile));
  const ms = Math.ceil(wholeMs / legs);
  if (!(legs <= MOST_LEGS && ms <= LONGEST_WAIT_MS)) return [];

  const plays: Play[] = [];
  for (let leg = 1, state = start; leg <= legs; leg++) {
    const wait = play(rules, state, { type: "advance", ms });
    if (wait.failure) return [...plays, wait];
    const end = leg === legs ? to : { x: from.x + (dx * leg) / legs, y: from.y + (dy * leg) / legs };
    const move = moveTo(wait.result.state, end);
    if (move.result?.refusal) break;
    plays.push(wait, move);
    if (move.failure) break;
    state = move.result.state;
    const position = state.players.find(({ id }) => id === playerId)?.position;
    if (position?.x !== end.x || position.y !== end.y) break;
  }
  return plays;
}

/** The play, and if it used up what its player may do once a turn, the same action again, which comes too soon. */
export function withHastyRepeat(rules: Rules, played: Play): Play[] {
  const { action, result } = played;
  if (result === undefined || result.refusal || !("paced" in action)) return [played];
  const player = result.state.players.find(({ id }) => id === action.playerId);
  return player?.pace?.spent?.includes(action.type) ? [played, play(rules, result.state, action)] : [played];
}
