import {
  type Action,
  type Config,
  type CustomAction,
  createGame,
  type GameSetup,
  type GameState,
  loadReplay,
  type PlayerAction,
  type PlayerView,
  parseConfig,
  parsePlayerAction,
  type Replay,
  type ReplayVerdict,
  type Ruleset,
  type RulesetActionInfo,
  recordReplay,
  run,
  type Step,
  step,
  verifyReplay,
  viewFor,
  WardlightError,
} from "../../index.js";
import { PLAYER_ACTION_TYPES } from "../../moves/player-actions.js";

export type AnyAction = Action | CustomAction;

/** The functions that the lab plays a game with: those of the core, or those of a ruleset. */
export interface Rules {
  /** The ruleset's name. The stock game has none. */
  readonly name?: string;
  /** Each type of action that a player may send. */
  readonly actionTypes: readonly string[];
  /** The player actions that the ruleset defines. */
  readonly ownActions: readonly RulesetActionInfo[];
  /** The actions of one type that the ruleset offers a player, including any that would be refused. */
  choices(state: GameState, playerId: string, type: string): CustomAction[];
  parseConfig(input?: unknown): Config;
  createGame(setup: GameSetup): GameState;
  step(state: GameState, action: AnyAction): Step;
  run(state: GameState, actions: readonly AnyAction[]): Step;
  parsePlayerAction(action: unknown, playerId: string): PlayerAction | CustomAction;
  viewFor(state: GameState, playerId: string): PlayerView;
  recordReplay(setup: GameSetup, actions: readonly AnyAction[]): Replay<AnyAction>;
  loadReplay(replay: Replay<AnyAction> | string): Replay<AnyAction>;
  verifyReplay(replay: Replay<AnyAction> | string): ReplayVerdict<GameState, AnyAction>;
}

export const STOCK_RULES: Rules = {
  actionTypes: PLAYER_ACTION_TYPES,
  ownActions: [],
  choices: () => [],
  parseConfig,
  createGame,
  step,
  run,
  parsePlayerAction,
  viewFor,
  recordReplay,
  loadReplay,
  verifyReplay,
};

export function rulesOf(ruleset: Ruleset | undefined): Rules {
  if (ruleset === undefined) return STOCK_RULES;
  const ownActions = ruleset.actions.filter(({ byPlayers }) => byPlayers);
  return {
    name: ruleset.name,
    actionTypes: [...STOCK_RULES.actionTypes, ...ownActions.map(({ type }) => type)],
    ownActions,
    choices: withOurErrors(ruleset.choices),
    parseConfig: withOurErrors(ruleset.parseConfig),
    createGame: withOurErrors(ruleset.createGame),
    step: withOurErrors(ruleset.step),
    run: withOurErrors(ruleset.run),
    parsePlayerAction: withOurErrors(ruleset.parsePlayerAction),
    viewFor: withOurErrors(ruleset.viewFor),
    recordReplay: withOurErrors(ruleset.recordReplay),
    loadReplay: withOurErrors(ruleset.loadReplay),
    verifyReplay: withOurErrors(ruleset.verifyReplay),
  };
}

/** Whether these are the stock rules, with no ruleset on top. */
export function isStock(rules: Rules): boolean {
  return rules.name === undefined;
}

/** Whether an error came from one of a ruleset's own functions. Its message then names the function. */
export function isRulesetFailure(error: unknown): error is WardlightError & { code: "rulesetFailed" } {
  return error instanceof WardlightError && error.code === "rulesetFailed";
}

/**
 * Rethrows errors as our `WardlightError`, since a ruleset may come from another copy of Wardlight with its own class.
 */
function withOurErrors<Inputs extends unknown[], Result>(
  work: (...inputs: Inputs) => Result,
): (...inputs: Inputs) => Result {
  return (...inputs) => {
    try {
      return work(...inputs);
    } catch (error) {
      const { name, code, message, faults, cause } = Object(error) as WardlightError;
      if (error instanceof WardlightError || name !== "WardlightError") throw error;
      throw new WardlightError(code, message, faults, { cause });
    }
  };
}
