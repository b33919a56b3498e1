import type { Config, GameState, PlayerView, Ruleset, RulesetAction, Step, ViewOptions } from "wardlight";
import { loadGame, parseConfig, parsePlayerAction, run, viewFor } from "wardlight";

/** The functions that play a scene. A ruleset has them all, and so has the library, for its stock game. */
export interface Rules<View extends PlayerView = PlayerView> extends Partial<Pick<Ruleset, "knobsSchema">> {
  run(state: GameState, actions: readonly RulesetAction[]): Step;
  viewFor(state: GameState, playerId?: string, options?: ViewOptions): View;
  parseConfig(input: unknown): Config;
  parsePlayerAction(action: unknown, playerId: string): RulesetAction;
  loadGame(save: unknown): GameState;
}

export const STOCK_RULES: Rules = { run, viewFor, parseConfig, parsePlayerAction, loadGame };
