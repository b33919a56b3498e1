import * as z from "zod";
import {
  type Action,
  type Config,
  createGame,
  type GameSetup,
  type GameState,
  parseAction,
  parseConfig,
  parsePlayerAction,
  type Ruleset,
  type RulesetAction,
  type RulesetActionInfo,
  type RunOptions,
  run,
  type Step,
  step,
  WardlightError,
} from "../index.js";
import { isRecord } from "../kernel/json.js";
import { expecting } from "../kernel/scalars.js";
import { show } from "../kernel/text.js";

/** The states of a ruleset's games, or without one those of the stock game. */
export type StateOf<Of> = Of extends Ruleset ? ReturnType<Of["createGame"]> : GameState;

/** The actions of a ruleset's games, or without one those of the stock game. */
export type ActionOf<Of> = Of extends Ruleset ? RulesetAction<Of> : Action;

/** What the kit needs of a ruleset. The stock game fits it too, so both are played by the same code. */
export interface Rules {
  readonly name?: string;
  readonly knobsSchema?: z.core.$ZodObject;
  readonly actions: readonly RulesetActionInfo[];
  createGame(setup: GameSetup): GameState;
  step(state: GameState, action: RulesetAction): Step;
  run(state: GameState, actions: readonly RulesetAction[], options?: RunOptions): Step;
  parseConfig(input?: unknown): Config;
  parseAction(action: unknown): RulesetAction;
  parsePlayerAction(action: unknown, playerId: string): RulesetAction;
  choices(state: GameState, playerId: string): RulesetAction[];
}

export const STOCK: Rules = {
  actions: [],
  createGame,
  step,
  run,
  parseConfig,
  parseAction,
  parsePlayerAction,
  choices: () => [],
};

/** The option `ruleset`. */
export const rulesSchema = z
  .custom<Rules>(
    (given) => isRecord(given) && typeof given.step === "function" && Array.isArray(given.actions),
    expecting("what defineRuleset returns"),
  )
  .optional()
  .transform((given) => given ?? STOCK);

/** A state that these rules play. `fix` is for a value that is no state at all. */
export function expectGame(game: GameState, rules: Rules, subject: string, fix: string): GameState {
  if (game?.formatVersion === undefined)
    throw new WardlightError("invalidInput", `${subject}: expected a game state, and got ${show(game)}. ${fix}`);
  const owner = game.ruleset?.name;
  if (owner === rules.name) return game;
  if (owner === undefined) {
    const fix = `Make it with the createGame of ${show(rules.name)}, or give arbitraryGame that ruleset too.`;
    throw new WardlightError("invalidInput", `${subject}: this state belongs to no ruleset. ${fix}`);
  }
  const message = `${subject}: this state belongs to the ruleset ${show(owner)}. Pass that as the option ruleset.`;
  throw new WardlightError("rulesetRequired", message);
}

export function hasCode(error: unknown, code: WardlightError["code"]): error is WardlightError {
  return error instanceof WardlightError && error.code === code;
}

/** Whether an action of `onFloor` was refused. That says that the floor does not suit it; any other error is a fault. */
export function isRefusedFloor(error: unknown): error is WardlightError {
  return (
    hasCode(error, "rulesetFailed") &&
    hasCode(error.cause, "invalidInput") &&
    /^action \d+ \(.*\) was refused: /.test(error.cause.message)
  );
}

/** The config, unless the knobs are invalid. Those that are valid alone may not be together: a `min` can pass its `max`. */
export function configOrNone(rules: Rules, knobs: unknown): Config | undefined {
  try {
    return rules.parseConfig(knobs);
  } catch (error) {
    if (hasCode(error, "invalidConfig")) return undefined;
    throw error;
  }
}
