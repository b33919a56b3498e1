import type { Fault } from "../kernel/errors.js";
import { isRecord } from "../kernel/json.js";
import { nameSchema } from "../kernel/scalars.js";
import { show } from "../kernel/text.js";
import { check, faultsError, firstFaults, unknownKey } from "../kernel/validate.js";
import { type Action, actionTypes, copyAction, inputKeysOf, wrongType } from "./action.js";
import type { Rules } from "./rules.js";

/** What a player may do of their own accord. Any other action, and any other field of these, is the host's. */
export type PlayerAction =
  | Pick<Action<"movePlayer">, "type" | "playerId" | "to">
  | Pick<Action<"attackMonster">, "type" | "playerId" | "monsterId">
  | Pick<Action<"applyProtection">, "type" | "playerId" | "itemType" | "itemId" | "position" | "lineEnd">
  | Pick<Action<"lightTorch">, "type" | "playerId" | "itemId">
  | Pick<Action<"douseTorch">, "type" | "playerId" | "itemId">
  | Pick<Action<"dropItem">, "type" | "playerId" | "itemId">
  | Pick<Action<"pickUpItem">, "type" | "playerId" | "itemId">
  | Pick<Action<"selectLoadout">, "type" | "playerId" | "loadout">
  | Pick<Action<"updatePlayer">, "type" | "playerId" | "sneaking" | "uvLight" | "electronics" | "speaking" | "facing">
  | Pick<Action<"closeDoor">, "type" | "playerId" | "position">;

/** The same fields, for the check. The compiler holds the two equal. */
const CLIENT_FIELDS: {
  readonly [Each in PlayerAction as Each["type"]]: Record<Exclude<keyof Each, "type" | "playerId">, true>;
} = {
  movePlayer: { to: true },
  attackMonster: { monsterId: true },
  applyProtection: { itemType: true, itemId: true, position: true, lineEnd: true },
  lightTorch: { itemId: true },
  douseTorch: { itemId: true },
  dropItem: { itemId: true },
  pickUpItem: { itemId: true },
  selectLoadout: { loadout: true },
  updatePlayer: { sneaking: true, uvLight: true, electronics: true, speaking: true, facing: true },
  closeDoor: { position: true },
};

const CLIENT_KEYS = new Map(Object.entries(CLIENT_FIELDS).map(([type, fields]) => [type, Object.keys(fields)]));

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
    CLIENT_KEYS.get(type) ?? rules?.actions.get(type)?.clientKeys;
  const allowed = isRecord(action) && typeof action.type === "string" && keysFor(action.type);
  if (!allowed) throw wrongType(action, actionTypes(rules).filter(keysFor), SUBJECT);
  const faults = firstFaults(forbiddenFields(action, playerId, ["playerId", ...allowed]));
  if (faults.length > 0) throw faultsError("invalidInput", SUBJECT, faults);
  return copyAction({ ...action, playerId }, SUBJECT, rules) as PlayerAction;
}

function* forbiddenFields(
  action: Record<string, unknown>,
  playerId: string,
  allowed: readonly string[],
): Generator<Fault> {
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
