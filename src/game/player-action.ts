import type { Fault } from "../kernel/errors.js";
import { isRecord, own } from "../kernel/json.js";
import { nameSchema } from "../kernel/scalars.js";
import { show } from "../kernel/text.js";
import { check, faultsError, firstFaults, unknownKey } from "../kernel/validate.js";
import { type Action, type ActionType, actionTypes, copyAction, inputKeysOf, wrongType } from "./action.js";
import type { Rules } from "./rules.js";

/** All that a client may send, besides `type` and its own `playerId`. Whatever is not listed here is the host's. */
const CLIENT_KEYS = {
  movePlayer: ["to"],
  attackMonster: ["monsterId"],
  applyProtection: ["itemType", "itemId", "position", "lineEnd"],
  lightTorch: ["itemId"],
  douseTorch: ["itemId"],
  dropItem: ["itemId"],
  pickUpItem: ["itemId"],
  selectLoadout: ["loadout"],
  updatePlayer: ["sneaking", "uvLight", "electronics", "speaking", "facing"],
  closeDoor: ["position"],
} as const satisfies { readonly [Type in ActionType]?: readonly (keyof Action<Type>)[] };

type ClientKeys = typeof CLIENT_KEYS;

/** What a player may do of their own accord. */
export type PlayerAction = {
  [Type in keyof ClientKeys]: Pick<Action<Type>, ("type" | "playerId" | ClientKeys[Type][number]) & keyof Action<Type>>;
}[keyof ClientKeys];

const SUBJECT = "player action";

/**
 * Checks an action from a client, and makes it that player's. It throws for anything that only a host may do.
 * How far and how often a player moves is still for the host to judge.
 */
export function parsePlayerAction(action: unknown, playerId: string): PlayerAction {
  return parsePlayerActionUnder(action, playerId);
}

export function parsePlayerActionUnder(action: unknown, playerId: string, rules?: Rules): PlayerAction {
  check(nameSchema, playerId, "parsePlayerAction: playerId");
  const keysFor = (type: string): readonly string[] | undefined =>
    own<readonly string[]>(CLIENT_KEYS, type) ?? rules?.actions.get(type)?.clientKeys;
  const allowed = isRecord(action) && typeof action.type === "string" && keysFor(action.type);
  if (!allowed) throw wrongType(action, actionTypes(rules).filter(keysFor), SUBJECT);
  const faults = firstFaults(oversteps(action, playerId, ["playerId", ...allowed]));
  if (faults.length > 0) throw faultsError("invalidInput", SUBJECT, faults);
  return copyAction({ ...action, playerId }, SUBJECT, rules) as PlayerAction;
}

function* oversteps(action: Record<string, unknown>, playerId: string, allowed: readonly string[]): Generator<Fault> {
  for (const key of Object.keys(action)) {
    if (key === "type" || allowed.includes(key)) continue;
    if (!inputKeysOf(action.type).includes(key)) yield { path: [key], message: unknownKey(key, action[key], allowed) };
    else if (action[key] !== undefined)
      yield { path: [key], message: `got ${show(action[key])}, but only the host may set this. Remove it.` };
  }
  if (action.playerId !== undefined && action.playerId !== playerId) {
    const message = `got ${show(action.playerId)}, but the sender is ${show(playerId)}. Leave it out.`;
    yield { path: ["playerId"], message };
  }
}
