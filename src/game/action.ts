import { type Command, commandOf } from "../actions/command.js";
import { isRecord } from "../kernel/json.js";
import { nameSchema } from "../kernel/scalars.js";
import { show, suggest } from "../kernel/text.js";
import { check, faultsError } from "../kernel/validate.js";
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

const PLAYER_ACTION_TYPES = [
  "movePlayer",
  "attackMonster",
  "applyProtection",
  "lightTorch",
  "douseTorch",
  "dropItem",
  "pickUpItem",
  "selectLoadout",
  "updatePlayer",
] as const;
const HOST_ONLY_KEYS = ["teleport", "hp", "sanity", "brightness"] as const;

type WithoutHostKeys<Each> = Each extends unknown ? Omit<Each, (typeof HOST_ONLY_KEYS)[number]> : never;

/** What a player may do of their own accord. */
export type PlayerAction = WithoutHostKeys<Action<(typeof PLAYER_ACTION_TYPES)[number]>>;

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

/**
 * Checks an action from a client, and makes it that player's. It throws for anything that only a host may do.
 * How far and how often a player moves is still for the host to judge.
 */
export function parsePlayerAction(action: unknown, playerId: string): PlayerAction {
  const subject = "player action";
  check(nameSchema, playerId, "parsePlayerAction: playerId");
  if (!isRecord(action) || !PLAYER_ACTION_TYPES.some((type) => type === action.type)) {
    throw wrongType(action, PLAYER_ACTION_TYPES, subject);
  }
  const faults = HOST_ONLY_KEYS.filter((key) => action[key] !== undefined).map((key) => ({
    path: [key as string],
    message: `got ${show(action[key])}, but only the host may set this. Remove it.`,
  }));
  if (action.playerId !== undefined && action.playerId !== playerId) {
    faults.push({
      path: ["playerId"],
      message: `got ${show(action.playerId)}, but the sender is ${show(playerId)}. Leave it out.`,
    });
  }
  if (faults.length > 0) throw faultsError("invalidInput", subject, faults);
  return copyAction({ ...action, playerId }, subject) as PlayerAction;
}

function wrongType(action: unknown, types: readonly string[], subject: string): Error {
  const fault = isRecord(action)
    ? {
        path: ["type"],
        message: `got ${show(action.type)}. ${suggest(typeof action.type === "string" ? action.type : "", types)}`,
      }
    : { path: [], message: `got ${show(action)}. Use an object with a type, such as { type: "lightTorch" }.` };
  return faultsError("invalidInput", subject, [fault]);
}
