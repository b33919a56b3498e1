import type * as z from "zod/v4/core";
import { type Action, type CustomAction, copyAction, type Paced, type Simplify } from "../game/action.js";
import { createGameUnder, type GameSetup } from "../game/create.js";
import { type PlayerAction, parsePlayerActionUnder } from "../game/player-action.js";
import {
  loadReplayUnder,
  type RecordOptions,
  type Replay,
  type ReplayVerdict,
  recordReplayUnder,
  verifyReplayUnder,
} from "../game/replay.js";
import { createReducerUnder, type RunOptions, runUnder, type StoreReducer, stepUnder } from "../game/run.js";
import type { PlayerView } from "../game/view.js";
import type { ViewOptions } from "../game/vision.js";
import type { Data } from "../kernel/data.js";
import type { GameState, RulesetId } from "../model/state.js";
import type { Step } from "../model/step.js";
import { checkDefinition } from "./checked-definition.js";
import { compile } from "./compile.js";
import type { KeepLiterals, PropertyOf, RulesetDefinition, RulesetState, SchemaInput } from "./definition.js";
import { choicesUnder, viewUnder } from "./queries.js";

/**
 * A game of your own, from `defineRuleset`. Its functions are the plain ones of the same names, under its rules.
 * `Own` are its actions, `Sendable` those of them that players may send, and `View` what its `view` gives.
 */
export interface Ruleset<OwnData = Data, Knobs = Data, Own = CustomAction, Sendable = CustomAction, View = unknown>
  extends RulesetId {
  /** The definition's `knobs`. `z.toJSONSchema` gives their ranges, for sliders. */
  readonly knobsSchema: z.$ZodObject;
  readonly actions: readonly RulesetActionInfo[];
  createGame(setup: GameSetup): RulesetState<OwnData, Knobs>;
  step(state: GameState, action: Action | Own): Step<RulesetState<OwnData, Knobs>>;
  run(state: GameState, actions: readonly (Action | Own)[], options?: RunOptions): Step<RulesetState<OwnData, Knobs>>;
  createReducer(initialState: GameState): StoreReducer<RulesetState<OwnData, Knobs>>;
  parseConfig(input?: unknown): RulesetState<OwnData, Knobs>["config"];
  parseAction(action: unknown): Action | Own;
  parsePlayerAction(action: unknown, playerId: string): PlayerAction | Sendable;
  viewFor(state: GameState, playerId?: string, options?: ViewOptions): PlayerView & { readonly custom: View };
  /** The actions that the definition's `choices` offer for one player, whether or not they would be refused: all, or those of one type. */
  choices(state: GameState, playerId?: string, type?: string): Own[];
  loadGame(textOrObject: unknown): RulesetState<OwnData, Knobs>;
  recordReplay(
    start: GameSetup | GameState,
    actions: readonly (Action | Own)[],
    options?: RecordOptions,
  ): Replay<Action | Own>;
  loadReplay(textOrObject: unknown): Replay<Action | Own>;
  verifyReplay(
    replay: Replay<Action | CustomAction> | string,
  ): ReplayVerdict<RulesetState<OwnData, Knobs>, Action | Own>;
}

/** What tools need to know of one of a ruleset's actions. */
export interface RulesetActionInfo {
  readonly type: CustomAction["type"];
  readonly byPlayers: boolean;
  readonly oncePerTurn: boolean;
  readonly hasChoices: boolean;
}

/** A library action, or a ruleset's. `RulesetAction<typeof heist>` is exactly what `heist.step` takes. */
export type RulesetAction<Of extends Pick<Ruleset, "parseAction"> = Ruleset> = ReturnType<Of["parseAction"]>;

/** The actions that a ruleset defines, of those whose `byPlayers` fits `Wanted`. `defineRuleset` infers it. */
export type DefinedAction<Name extends string, ActionName extends string, Inputs, Senders, Wanted> = {
  [Each in ActionName]: PropertyOf<Senders, Each> extends Wanted
    ? Simplify<
        { readonly type: `${Name}/${Each}` } & SchemaInput<PropertyOf<Inputs, Each>> &
          (PropertyOf<Senders, Each> extends true ? { readonly playerId?: string } & Paced : unknown)
      >
    : never;
}[ActionName];

/**
 * Makes a game of your own from pure functions that read a state and answer with actions. Saves, replays, views, the
 * testing kit and the lab all work on it.
 *
 * @example
 * const heist = defineRuleset({
 *   name: "heist",
 *   data: z.object({ gold: z._default(z.int(), 0) }),
 *   on: { monsterDied: ({ data }) => [{ type: "setData", data: { gold: data.gold + 5 } }] },
 * });
 */
export function defineRuleset<
  Name extends string,
  OwnData extends z.$ZodObject = z.$ZodObject,
  Knobs extends z.$ZodObject = z.$ZodObject,
  ActionName extends string = never,
  Inputs = object,
  const Senders = object,
  View extends KeepLiterals<""> = undefined,
>(
  definition: RulesetDefinition<Name, OwnData, Knobs, ActionName, Inputs, Senders, View>,
): Ruleset<
  z.output<OwnData>,
  z.output<Knobs>,
  DefinedAction<Name, ActionName, Inputs, Senders, unknown>,
  DefinedAction<Name, ActionName, Inputs, Senders, true>,
  View
>;
export function defineRuleset(definition: unknown): object {
  const rules = compile(checkDefinition(definition));
  const { name, version, knobs, actions } = rules.definition;
  return Object.freeze({
    name,
    version,
    knobsSchema: knobs,
    actions: Object.entries(actions).map(([key, { byPlayers = false, oncePerTurn = false, choices }]) => ({
      type: `${name}/${key}`,
      byPlayers,
      oncePerTurn,
      hasChoices: choices !== undefined,
    })),
    createGame: (setup: unknown) => createGameUnder(setup, rules),
    step: (state: GameState, action: unknown) => stepUnder(state, action, rules),
    run: (state: GameState, list: unknown, options?: RunOptions) => runUnder(state, list, options, rules),
    createReducer: (initialState: GameState) => createReducerUnder(initialState, rules),
    parseConfig: rules.parseConfig,
    parseAction: (action: unknown) => copyAction(action, "action", rules),
    parsePlayerAction: (action: unknown, playerId: string) => parsePlayerActionUnder(action, playerId, rules),
    viewFor: (state: GameState, playerId?: string, options?: ViewOptions) => viewUnder(rules, state, playerId, options),
    choices: (state: GameState, playerId?: string, type?: string) => choicesUnder(rules, state, playerId, type),
    loadGame: (textOrObject: unknown) => rules.loadGame(textOrObject, "save"),
    recordReplay: (start: unknown, list: unknown, options?: RecordOptions) =>
      recordReplayUnder(start, list, options, rules),
    loadReplay: (textOrObject: unknown) => loadReplayUnder(textOrObject, rules),
    verifyReplay: (replay: unknown) => verifyReplayUnder(replay, rules),
  } satisfies Record<keyof Ruleset, unknown>);
}
