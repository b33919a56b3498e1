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

/** The type of a ruleset's states, or `GameState` without a ruleset. */
export type StateOf<Of> = Of extends Ruleset ? ReturnType<Of["createGame"]> : GameState;

/** The type of a ruleset's actions, including the library's, or `Action` without a ruleset. */
export type ActionOf<Of> = Of extends Ruleset ? RulesetAction<Of> : Action;

/** What the testing kit needs of a ruleset. The stock game fits this type too, so the same code plays both. */
export interface RulesetOrStock {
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

export const STOCK: RulesetOrStock = {
  actions: [],
  createGame,
  step,
  run,
  parseConfig,
  parseAction,
  parsePlayerAction,
  choices: () => [],
};

/** The schema of the option `ruleset`, which defaults to the stock game. */
export const rulesetSchema = z
  .custom<RulesetOrStock>(
    (given) => isRecord(given) && typeof given.step === "function" && Array.isArray(given.actions),
    expecting("what defineRuleset returns"),
  )
  .optional()
  .transform((given) => given ?? STOCK);

/** Throws unless the game belongs to these rules. `fix` is the advice for a value that is not a state at all. */
export function expectGame(game: GameState, rules: RulesetOrStock, subject: string, fix: string): GameState {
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

/**
 * Whether the error is the refusal of an action of `onFloor`. That means only that the floor does not suit the ruleset,
 * whereas any other error is a bug in the ruleset.
 */
export function isOnFloorRefusal(error: unknown): error is WardlightError {
  return (
    hasCode(error, "rulesetFailed") &&
    hasCode(error.cause, "invalidInput") &&
    /^action \d+ \(.*\) was refused: /.test(error.cause.message)
  );
}

/**
 * The parsed config, or `undefined` if it is invalid. Knobs that are valid alone may clash, as a `min` above its `max`
 * does.
 */
export function configOrNone(rules: RulesetOrStock, knobs: unknown): Config | undefined {
  try {
    return rules.parseConfig(knobs);
  } catch (error) {
    if (hasCode(error, "invalidConfig")) return undefined;
    throw error;
  }
}

/** The rules that generated actions are played under, and the limits on which actions are generated. */
export interface PlayOptions {
  readonly rules: RulesetOrStock;
  readonly actors: "all" | "players";
  /** The types that may be generated. A walk uses `movePlayer`, `advance` and `pickUpItem` only if they are listed. */
  readonly types: readonly RulesetAction["type"][];
}

/** An action that was played, with the state before it and its outcome: a step, or a failure of the ruleset. */
export type Play = { readonly before: GameState; readonly action: RulesetAction } & (
  | { readonly result: Step; readonly failure?: undefined }
  | { readonly result?: undefined; readonly failure: WardlightError }
);

export function play(rules: RulesetOrStock, before: GameState, action: RulesetAction): Play {
  try {
    return { before, action, result: rules.step(before, action) };
  } catch (error) {
    if (hasCode(error, "rulesetFailed")) return { before, action, failure: error };
    throw error;
  }
}

/** Plays the actions in order, and stops after the first failure of the ruleset. */
export function* playActions(
  game: GameState,
  actions: readonly RulesetAction[],
  rules: RulesetOrStock,
): Generator<Play> {
  let state = game;
  for (const action of actions) {
    const played = play(rules, state, action);
    yield played;
    if (played.failure) return;
    state = played.result.state;
  }
}
