import type * as z from "zod/v4/core";
import type { Action, ActionType, CustomAction } from "../game/action.js";
import type { PlayerView } from "../game/view.js";
import type { Data } from "../kernel/data.js";
import type { Config, ConfigInput } from "../model/config.js";
import type { EventType, GameEvent } from "../model/events.js";
import type { GameState, RulesetStamp } from "../model/state.js";
import type { Refusal } from "../model/step.js";

// The public types of a ruleset: what its functions get, what they give back, and the definition that holds them.

/** What a zod schema parses to. Any other type stands for itself. */
export type SchemaValue<Schema> = Readonly<Schema extends z.$ZodType ? z.output<Schema> : Schema>;

/** The state of a ruleset's game. Each parameter is the type of a schema, or of its values. */
export interface RulesetState<OwnData = Data, Knobs = Data> extends Omit<GameState, "config" | "data"> {
  readonly config: Omit<Config, "custom"> & { readonly custom: SchemaValue<Knobs> };
  readonly data: SchemaValue<OwnData>;
  readonly ruleset: RulesetStamp;
}

/** What `view` and `choices` get. They may not draw, since they are called any number of times. */
export interface RulesetQueryContext<OwnData = Data, Knobs = Data> {
  /** A finished state, which any query takes. Its `carryMs` is 0. */
  readonly state: RulesetState<OwnData, Knobs>;
  readonly data: SchemaValue<OwnData>;
  readonly knobs: SchemaValue<Knobs>;
}

/**
 * What a ruleset's functions get first.
 *
 * @example
 * function pay({ data, knobs }: RulesetContext<typeof dataSchema, typeof knobsSchema>): RulesetAction {
 *   return { type: "setData", data: { gold: data.gold + knobs.bounty } };
 * }
 */
export interface RulesetContext<OwnData = Data, Knobs = Data> extends RulesetQueryContext<OwnData, Knobs> {
  /** From 0 up to, but not including, 1. It draws from the ruleset's own stream in the state. */
  readonly random: () => number;
}

/** What the functions of `on` get. */
export interface RulesetEventContext<OwnData = Data, Knobs = Data> extends RulesetContext<OwnData, Knobs> {
  /** The state before the action, timers, tick or turn that made the event, where the dead still stand. */
  readonly before: RulesetState<OwnData, Knobs>;
}

/** Actions, in lists that may nest. `false` and `undefined` stand for none. */
// biome-ignore lint/suspicious/noConfusingVoidType: a function without a return statement returns void.
export type RulesetAnswer = readonly (Action | CustomAction | RulesetAnswer)[] | false | undefined | void;

/**
 * The argument of `defineRuleset`. All its parameters are inferred: `Inputs` and `Senders` hold each action's `input`
 * and `byPlayers`.
 */
export interface RulesetDefinition<Name, OwnData, Knobs, ActionName extends string, Inputs, Senders, View> {
  /** Saves and replays name it, and it begins the type of each of its actions. */
  readonly name: Name;
  /** 1 by default. Raise it when older saves need `migrate`. */
  readonly version?: number;
  /** Laid over the library's defaults, and under the caller's config. */
  readonly config?: ConfigInput;
  /** A zod object with a default for each knob. They stand in the config under `custom`. */
  readonly knobs?: Knobs;
  /** A zod object that the game's `data` always fits. */
  readonly data?: OwnData;
  /** Each is performed whole or not at all. */
  readonly actions?: {
    readonly [Each in ActionName]: {
      readonly apply: (...given: never) => RulesetAnswer | Refusal;
      // This loose type is for a `choices` without parameters, which TypeScript checks before it has inferred `input`.
      readonly choices?: (...given: never) => readonly KeepLiterals<"" | 0 | boolean | readonly []>[];
    };
  } & {
    readonly [Each in keyof Inputs]: { readonly input?: Inputs[Each] };
  } & { readonly [Each in keyof Senders]: { readonly byPlayers?: Senders[Each] } } & NoInfer<{
      readonly [Each in ActionName]: RulesetActionDefinition<
        OwnData,
        Knobs,
        PropertyOf<Inputs, Each>,
        PropertyOf<Senders, Each>
      >;
    }>;
  /**
   * Each replaces a library action that comes from outside the ruleset. If it returns nothing, the action passes,
   * which is the only way for `endTurn`. It is not called for a player who is unknown or dead.
   */
  readonly instead?: NoInfer<{
    readonly [Type in Exclude<ActionType, "advance">]?: (
      context: RulesetContext<OwnData, Knobs>,
      action: InterceptedAction<Type>,
    ) => RulesetAnswer | Refusal;
  }>;
  /** Each is called for every event of its type, once what made the event is over. */
  readonly on?: NoInfer<{
    readonly [Type in EventType]?: (
      context: RulesetEventContext<OwnData, Knobs>,
      event: GameEvent<Type>,
    ) => RulesetAnswer;
  }>;
  /** At the end of `createGame` and of `enterFloor`. A refusal of one of its actions is an error. */
  readonly onFloor?: NoInfer<(context: RulesetContext<OwnData, Knobs>) => RulesetAnswer>;
  /** After each tick. */
  readonly onTick?: NoInfer<(context: RulesetContext<OwnData, Knobs>) => RulesetAnswer>;
  /** In each turn, before the monsters act. */
  readonly onTurn?: NoInfer<(context: RulesetContext<OwnData, Knobs>) => RulesetAnswer>;
  /** Gives a view's `custom`, as plain JSON. `stock.self` is the player who looks. */
  readonly view?: (context: NoInfer<RulesetQueryContext<OwnData, Knobs>>, stock: PlayerView) => View;
  /** Turns a copy of a state that an older `version` saved into one of this version. */
  readonly migrate?: (stored: GameState, fromVersion: number) => GameState;
}

/** One of a ruleset's `actions`. */
export interface RulesetActionDefinition<OwnData, Knobs, Input, ByPlayers> {
  /** A zod object, without `type` or `playerId`. */
  readonly input?: z.$ZodObject;
  /** Clients and bots may send it. The library fills in `playerId`, and refuses an unknown or dead player. */
  readonly byPlayers?: boolean;
  /** The pace lets each client or bot do it once in a turn, as with `attackMonster`. */
  readonly oncePerTurn?: boolean;
  readonly apply: (
    context: RulesetContext<OwnData, Knobs>,
    input: (Input extends z.$ZodType ? z.output<Input> : unknown) &
      (ByPlayers extends true ? { readonly playerId: string } : unknown),
  ) => RulesetAnswer | Refusal;
  /** The inputs that are worth trying now. The testing kit draws from these. */
  readonly choices?: (context: RulesetQueryContext<OwnData, Knobs>, playerId: string) => readonly SchemaInput<Input>[];
}

/** What a caller gives for a ruleset's action whose `input` is this zod schema. */
export type SchemaInput<Input> = Input extends z.$ZodType ? z.input<Input> : object;

/**
 * Any value. Where a function is to return one, TypeScript keeps the literals of the same sorts as `Samples` at any
 * depth, so that `"gold"` does not become `string`.
 */
export type KeepLiterals<Samples> =
  | Samples
  | readonly KeepLiterals<Samples>[]
  | { readonly [key: string]: KeepLiterals<Samples> }
  | NonNullable<unknown>
  | null
  | undefined;

/** `Record[Key]`, or `unknown` where nothing was inferred. */
export type PropertyOf<Record, Key> = Key extends keyof Record ? Record[Key] : unknown;

/** A library action as `instead` gets it: with its `playerId` filled in. */
export type InterceptedAction<Type extends ActionType> = Type extends "announce"
  ? Action<Type>
  : Action<Type> & ("playerId" extends keyof Action<Type> ? { readonly playerId: string } : unknown);
