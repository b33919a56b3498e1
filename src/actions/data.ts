import * as z from "zod/mini";
import { type Position, positionSchema } from "../grid/position.js";
import { listOf } from "../kernel/collections.js";
import { type Data, jsonValueSchema, withData } from "../kernel/data.js";
import { own, sameJson } from "../kernel/json.js";
import { limits } from "../kernel/limits.js";
import { nameSchema } from "../kernel/scalars.js";
import type { Audience } from "../model/events.js";
import { isRefusal, type Reducer, refuse } from "../model/step.js";
import { setOptional } from "../world/copies.js";
import { countAfter, type DataOwner, findDataOwner, writeData } from "../world/data.js";
import { emit, NOTES } from "../world/draft.js";
import { findPlayer } from "../world/ids.js";
import { defineReducer } from "./command.js";
import { oneIdOf, playerRef } from "./inputs.js";

/** The input of `setData`. */
export interface SetDataInput {
  /** The keys to set. Each replaces the whole of its old value. */
  readonly data?: Data;
  readonly remove?: readonly string[];
  /** Whose data. The game's by default. */
  readonly of?: DataOwner;
}

/** The input of `announce`. */
export interface AnnounceInput {
  readonly name: string;
  /** Any JSON. */
  readonly data?: unknown;
  readonly position?: Position;
  readonly playerId?: string;
  /** Whom `eventsFor` tells: `"nobody"` by default. */
  readonly audience?: Audience;
}

const NO_DATA: Data = Object.freeze({});

const keysSchema: z.ZodMiniType<readonly string[]> = listOf(z.string());

/**
 * Sets and removes keys of your own on the game, or on an actor, an item or a light. It emits no event.
 *
 * @example
 * setData(state, { of: { monsterId: "guard" }, data: { suspicion: 3 } });
 */
export const setData: Reducer<SetDataInput> = defineReducer(
  "setData",
  z.strictObject({
    ...withData,
    remove: z.optional(keysSchema),
    of: z.optional(oneIdOf<DataOwner>("thing", ["playerId", "monsterId", "entityId", "itemId", "lightId"])),
  }),
  (draft, { data, remove = [], of }) => {
    const owner = findDataOwner(draft, of);
    if (isRefusal(owner)) return owner;
    const before = owner.data ?? NO_DATA;
    const change = new Map(Object.entries(data ?? {}));
    for (const key of remove) change.set(key, undefined);
    for (const [key, value] of change) if (sameJson(value, own(before, key))) change.delete(key);
    if (change.size === 0) return;

    const count = countAfter(before, change);
    if (count > limits.dataValues)
      return refuse("invalidData", `data: holds more than ${limits.dataValues} values. Use fewer.`);
    const hooks = of ? undefined : draft[NOTES].hooks;
    const refusal = hooks?.refuseData(before, change);
    if (refusal) return refusal;
    // Data without a key is left out, except that a ruleset's game always has data.
    setOptional(owner.edit(), { data: hooks || count > 1 ? writeData(draft, before, change, count) : null });
  },
);

/**
 * Emits an event of your own, of the type `announced`.
 *
 * @example
 * announce(state, { name: "alarm", position: { x: 4, y: 2 }, audience: "witnesses" });
 */
export const announce: Reducer<AnnounceInput> = defineReducer(
  "announce",
  z.strictObject({
    name: nameSchema,
    data: z.optional(jsonValueSchema),
    position: z.optional(positionSchema),
    ...playerRef,
    audience: z.optional(z.enum(["nobody", "player", "witnesses", "everyone"])),
  }),
  (draft, { name, data, position, playerId, audience = "nobody" }) => {
    const needsPlayer = audience === "player" || (audience === "witnesses" && position === undefined);
    const index = needsPlayer || playerId !== undefined ? findPlayer(draft, playerId) : undefined;
    if (isRefusal(index)) return index;
    emit(draft, {
      type: "announced",
      atMs: draft.timeMs,
      name,
      ...(data !== undefined && { data }),
      ...(position && { position }),
      ...(index !== undefined && { playerId: draft.players[index].id }),
      audience,
    });
  },
);
