import type { RulesetAction } from "../index.js";
import { type Play, play } from "./play.js";
import { hasCode, type Rules } from "./rules.js";

// Generated actions as a client sends them: parsed, marked, and held to the player's pace.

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

/** The play, and if it used up what its player may do once a turn, the same action again, which comes too soon. */
export function withHastyRepeat(rules: Rules, played: Play): Play[] {
  const { action, result } = played;
  if (result === undefined || result.refusal || !("paced" in action)) return [played];
  const player = result.state.players.find(({ id }) => id === action.playerId);
  return player?.pace?.spent?.includes(action.type) ? [played, play(rules, result.state, action)] : [played];
}
