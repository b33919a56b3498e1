import type { Fault } from "../kernel/errors.js";
import { isRecord } from "../kernel/json.js";
import { limits } from "../kernel/limits.js";
import { nameSchema } from "../kernel/scalars.js";
import { show } from "../kernel/text.js";
import { check, faultsError, firstFaults, unknownKey } from "../kernel/validate.js";
import { type Action, actionTypes, copyAction, inputKeysOf, wrongType } from "./action.js";
import type { RulesetRuntime } from "./ruleset-runtime.js";

/** What a player may do of their own accord. Any other action, and any other field of these, is the host's. */
export type PlayerAction =
  | Pick<Action<"movePlayer">, "type" | "playerId" | "paced" | "to">
  | Pick<Action<"walkPlayer">, "type" | "playerId" | "paced" | "by">
  | Pick<Action<"attackMonster">, "type" | "playerId" | "paced" | "monsterId">
  | Pick<Action<"applyProtection">, "type" | "playerId" | "paced" | "itemType" | "itemId" | "position" | "lineEnd">
  | Pick<Action<"lightTorch">, "type" | "playerId" | "paced" | "itemId">
  | Pick<Action<"douseTorch">, "type" | "playerId" | "paced" | "itemId">
  | Pick<Action<"dropItem">, "type" | "playerId" | "paced" | "itemId">
  | Pick<Action<"pickUpItem">, "type" | "playerId" | "paced" | "itemId">
  | Pick<Action<"selectLoadout">, "type" | "playerId" | "paced" | "loadout">
  | Pick<
      Action<"updatePlayer">,
      "type" | "playerId" | "paced" | "sneaking" | "uvLight" | "electronics" | "speaking" | "facing"
    >
  | Pick<Action<"openDoor">, "type" | "playerId" | "paced" | "position">
  | Pick<Action<"closeDoor">, "type" | "playerId" | "paced" | "position">;

/** The same fields, for the check. The compiler holds the two equal. */
const CLIENT_FIELDS: {
  readonly [Each in PlayerAction as Each["type"]]: Record<Exclude<keyof Each, "type" | "playerId" | "paced">, true>;
} = {
  movePlayer: { to: true },
  walkPlayer: { by: true },
  attackMonster: { monsterId: true },
  applyProtection: { itemType: true, itemId: true, position: true, lineEnd: true },
  lightTorch: { itemId: true },
  douseTorch: { itemId: true },
  dropItem: { itemId: true },
  pickUpItem: { itemId: true },
  selectLoadout: { loadout: true },
  updatePlayer: { sneaking: true, uvLight: true, electronics: true, speaking: true, facing: true },
  openDoor: { position: true },
  closeDoor: { position: true },
};

const CLIENT_KEYS = new Map(Object.entries(CLIENT_FIELDS).map(([type, fields]) => [type, Object.keys(fields)]));

const SUBJECT = "player action";

/**
 * Checks an action from a client, and makes it that player's. It throws for anything that only a host may do.
 * The result is marked `paced`, so `step` and `run` hold it to the player's pace, and its refusal is safe to send back.
 */
export function parsePlayerAction(action: unknown, playerId: string): PlayerAction {
  return parsePlayerActionUnder(action, playerId);
}

export function parsePlayerActionUnder(action: unknown, playerId: string, rules?: RulesetRuntime): PlayerAction {
  check(nameSchema, playerId, "parsePlayerAction: playerId");
  const keysFor = (type: string): readonly string[] | undefined =>
    CLIENT_KEYS.get(type) ?? rules?.actions.get(type)?.clientKeys;
  const allowed = isRecord(action) && typeof action.type === "string" && keysFor(action.type);
  if (!allowed) throw wrongType(action, actionTypes(rules).filter(keysFor), SUBJECT);
  const faults = firstFaults(forbiddenFields(action, playerId, ["playerId", ...allowed]));
  if (faults.length > 0) throw faultsError("invalidInput", SUBJECT, faults);
  const copy = copyAction({ ...action, playerId, paced: true }, SUBJECT, rules);
  if (!CLIENT_KEYS.has(copy.type)) expectShort(copy);
  return copy as PlayerAction;
}

/** The library's schemas bound every string, but a ruleset's may not, and a client could then make a game too large to save. */
function expectShort(action: Action): void {
  const { length } = JSON.stringify(action);
  if (length <= limits.playerActionCharacters) return;
  const message = `is ${length} characters long as JSON. Send at most ${limits.playerActionCharacters}.`;
  throw faultsError("invalidInput", `${SUBJECT} (${action.type})`, [{ path: [], message }]);
}

function* forbiddenFields(
  action: Record<string, unknown>,
  playerId: string,
  allowed: readonly string[],
): Generator<Fault> {
  for (const key of Object.keys(action)) {
    // An action that was parsed once may be parsed again.
    if (key === "type" || allowed.includes(key) || (key === "paced" && action.paced === true)) continue;
    if (key !== "paced" && !inputKeysOf(action.type).includes(key))
      yield { path: [key], message: unknownKey(key, action[key], allowed) };
    else if (action[key] !== undefined)
      yield { path: [key], message: `got ${show(action[key])}, but only the host may set this. Remove it.` };
  }
  if (action.playerId !== undefined && action.playerId !== playerId) {
    const message = `got ${show(action.playerId)}, but the sender is ${show(playerId)}. Leave it out.`;
    yield { path: ["playerId"], message };
  }
}
