import * as z from "zod/mini";
import { dataSchema } from "../kernel/data.js";
import { cloneJson, isRecord } from "../kernel/json.js";
import { show, suggest } from "../kernel/text.js";
import { check, faultsError, keysOf } from "../kernel/validate.js";
import { checkConfigChange } from "../model/parse-config.js";
import { COMMANDS, type Reducers } from "./reducers.js";
import type { CheckedAction, OwnAction, RulesetRuntime } from "./ruleset-runtime.js";

/** The name of a reducer, which is also the `type` of its action. */
export type ActionType = keyof Reducers;

/** A reducer's name and input as one plain object. `Action<"movePlayer">` is the action of one type. */
export type Action<Type extends ActionType = ActionType> = {
  [Each in Type]: Simplify<
    { readonly type: Each } & NonNullable<Parameters<Reducers[Each]>[1]> &
      ("playerId" extends keyof NonNullable<Parameters<Reducers[Each]>[1]> ? Paced : unknown)
  >;
}[Type];

/** The mark that `parsePlayerAction` puts on a client's action. */
export interface Paced {
  /** `step` and `run` hold the action to its player's pace, and keep secrets out of its refusal. */
  readonly paced?: true;
}

/** One object type in place of an intersection: it reads well in an editor, and Redux takes it as an action. */
export type Simplify<Fields> = { readonly [Key in keyof Fields]: Fields[Key] };

/** An action of a ruleset's own, whose type is the ruleset's name, a slash and the action's. */
export interface CustomAction {
  readonly type: `${string}/${string}`;
  readonly [key: string]: unknown;
}

export function isKnownAction(action: unknown, rules?: RulesetRuntime): action is Action {
  return isRecord(action) && (COMMANDS.has(action.type) || rules?.actions.has(action.type) === true);
}

/** The keys of a library action's input. Any other type has none. */
export function inputKeysOf(type: unknown): string[] {
  return keysOf(COMMANDS.get(type)?.schema);
}

export function actionTypes(rules?: RulesetRuntime): string[] {
  return [...(rules?.actions.keys() ?? []), ...COMMANDS.keys()] as string[];
}

export function checkAction(action: unknown, subject: string, rules?: RulesetRuntime): CheckedAction {
  if (!isKnownAction(action, rules)) throw wrongType(action, actionTypes(rules), subject);
  const { type, paced, ...input } = action as Action & Paced;
  const place = `${subject} (${type})`;
  const command = COMMANDS.get(type);
  if (command) {
    checkPacedFlag(paced, TYPES_WITH_A_PLAYER.has(type), place);
    const oncePerTurn = type === "attackMonster";
    return { type, input: check(command.schema, input, place), apply: command.apply, paced, oncePerTurn };
  }
  const own = rules?.actions.get(type) as OwnAction;
  checkPacedFlag(paced, own.clientKeys !== undefined, place);
  return { type, input: own.check(input, place), apply: own.apply, paced, oncePerTurn: own.oncePerTurn };
}

const TYPES_WITH_A_PLAYER = new Set([...COMMANDS.keys()].filter((type) => inputKeysOf(type).includes("playerId")));

function checkPacedFlag(paced: unknown, isPlayers: boolean, place: string): void {
  if (paced === undefined || (paced === true && isPlayers)) return;
  const message = isPlayers
    ? `got ${show(paced)}. Use true, or leave it out.`
    : "only a player's action has a pace. Remove it.";
  throw faultsError("invalidInput", place, [{ path: ["paced"], message }]);
}

/** Checks an action that was stored or received, and returns a clean copy. For a client's, use `parsePlayerAction`. */
export function parseAction(action: unknown): Action {
  return copyAction(action, "action");
}

export function copyAction(action: unknown, subject: string, rules?: RulesetRuntime): Action {
  const { type, input, paced } = checkAction(action, subject, rules);
  const copy = { type, ...input, ...(paced && { paced }) } as Action;
  if (copy.type !== "setConfig") return copy;
  // A ruleset's knobs are checked when they are laid over the game's.
  const { custom, ...stock } = copy.config;
  checkConfigChange(rules ? stock : copy.config);
  check(z.optional(dataSchema), custom, "config: custom", "invalidConfig");
  return cloneJson(copy);
}

export function wrongType(action: unknown, types: readonly string[], subject: string): Error {
  const fault = isRecord(action)
    ? {
        path: ["type"],
        message: `got ${show(action.type)}. ${suggest(action.type, types)}`,
      }
    : { path: [], message: `got ${show(action)}. Use an object with a type, such as { type: "lightTorch" }.` };
  return faultsError("invalidInput", subject, [fault]);
}
