import type { GameState, RulesetAction, Step, WardlightError } from "../index.js";
import { hasCode, type Rules } from "./rules.js";

/** What generated actions are played by, and what they may be. */
export interface PlayOptions {
  readonly rules: Rules;
  readonly actors: "all" | "players";
  /** A walk that leads up to an action uses `movePlayer`, `advance` and `pickUpItem` only if they are among these. */
  readonly types: readonly RulesetAction["type"][];
}

/** One action, with the state that it met and what came of it: a step, or the error of a ruleset's function. */
export type Play = { readonly before: GameState; readonly action: RulesetAction } & (
  | { readonly result: Step; readonly failure?: undefined }
  | { readonly result?: undefined; readonly failure: WardlightError }
);

export function play(rules: Rules, before: GameState, action: RulesetAction): Play {
  try {
    return { before, action, result: rules.step(before, action) };
  } catch (error) {
    if (hasCode(error, "rulesetFailed")) return { before, action, failure: error };
    throw error;
  }
}

export function* playActions(game: GameState, actions: readonly RulesetAction[], rules: Rules): Generator<Play> {
  let state = game;
  for (const action of actions) {
    const played = play(rules, state, action);
    yield played;
    if (played.failure) return;
    state = played.result.state;
  }
}
