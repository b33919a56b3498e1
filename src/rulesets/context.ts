import type * as z from "zod/v4/core";
import type { Action, CustomAction } from "../game/action.js";
import type { Data } from "../kernel/data.js";
import type { Config } from "../model/config.js";
import type { GameState, RulesetStamp } from "../model/state.js";

// What a ruleset's functions get, and what they give back.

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
