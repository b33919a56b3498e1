import { type Command, commandOf } from "../actions/command.js";
import { isRecord } from "../kernel/json.js";
import { show, suggest } from "../kernel/text.js";
import { check, faultsError, keysOf } from "../kernel/validate.js";
import { checkConfigChange } from "../model/parse-config.js";
import * as reducers from "./reducers.js";

type Reducers = typeof reducers;

export type ActionType = keyof Reducers;

/** A reducer's name and input as one plain object. `Action<"movePlayer">` is the action of one type. */
export type Action<Type extends ActionType = ActionType> = {
  [Each in Type]: Flat<{ readonly type: Each } & NonNullable<Parameters<Reducers[Each]>[1]>>;
}[Type];

/** One object type in place of an intersection: it reads well in an editor, and Redux takes it as an action. */
type Flat<Fields> = { readonly [Key in keyof Fields]: Fields[Key] };

const COMMANDS: ReadonlyMap<unknown, Command> = new Map(
  Object.entries(reducers).map(([type, reducer]) => [type, commandOf(reducer)]),
);

export interface CheckedAction {
  readonly type: ActionType;
  readonly command: Command;
  readonly input: object;
}

export function isKnownAction(action: unknown): action is Action {
  return isRecord(action) && COMMANDS.has(action.type);
}

export function inputKeysOf(type: ActionType): string[] {
  return keysOf((COMMANDS.get(type) as Command).schema);
}

export function checkAction(action: unknown, subject: string): CheckedAction {
  if (!isKnownAction(action)) throw wrongType(action, Object.keys(reducers), subject);
  const { type, ...input } = action;
  const command = COMMANDS.get(type) as Command;
  return { type, command, input: check(command.schema, input, `${subject} (${type})`) };
}

/** Checks an action that was stored or received, and returns a clean copy. For a client's, use `parsePlayerAction`. */
export function parseAction(action: unknown): Action {
  return copyAction(action, "action");
}

export function copyAction(action: unknown, subject: string): Action {
  const { type, input } = checkAction(action, subject);
  const copy = { type, ...input } as Action;
  if (copy.type !== "setConfig") return copy;
  checkConfigChange(copy.config);
  return JSON.parse(JSON.stringify(copy));
}

export function wrongType(action: unknown, types: readonly string[], subject: string): Error {
  const fault = isRecord(action)
    ? {
        path: ["type"],
        message: `got ${show(action.type)}. ${suggest(typeof action.type === "string" ? action.type : "", types)}`,
      }
    : { path: [], message: `got ${show(action)}. Use an object with a type, such as { type: "lightTorch" }.` };
  return faultsError("invalidInput", subject, [fault]);
}
