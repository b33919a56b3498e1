import * as z from "zod/mini";
import type { Facing } from "../grid/cone.js";
import type { Position } from "../grid/position.js";
import { dataOf, type WithData, withData } from "../kernel/data.js";
import { sameJson } from "../kernel/json.js";
import { nameSchema } from "../kernel/scalars.js";
import type { ActorId } from "../model/actors.js";
import type { Color } from "../model/config.js";
import type { HostLight } from "../model/state.js";
import { isRefusal, type Reducer } from "../model/step.js";
import { type Editable, setOptional } from "../world/copies.js";
import { append, emit, indexIn, removeAt } from "../world/draft.js";
import { putLight, removeLightAt } from "../world/host-lights.js";
import { findLight, findLivingActor, refuseUnknownRoom } from "../world/ids.js";
import { NOT_FOUND } from "../world/list-draft.js";
import { refuseOutsideMap } from "../world/terrain.js";
import { defineReducer } from "./command.js";
import { actorIdSchema, lightShape, optionalFlag } from "./inputs.js";

/** A light that stands in one place. */
export interface SetLightInput extends WithData {
  readonly id: string;
  readonly position: Position;
  /** In whole tiles, 1 to 64. */
  readonly radius: number;
  /** The brightness on its own tile, 0 to 255. */
  readonly intensity: number;
  /** White by default. */
  readonly color?: Color;
  /** The light moves and turns with this actor, whatever `position` says, and goes when it dies or leaves. */
  readonly holder?: ActorId;
  /** Makes it a cone with this whole angle, 1 to 360. */
  readonly coneDegrees?: number;
  /** Where a cone points. By default the way that its holder faces, or else last walked with it, or else east. */
  readonly facing?: Facing;
  /** Whether `flickerAt` treats it as a flame. */
  readonly flickers?: boolean;
  /** With `false` it stays in the state, and gives no light. */
  readonly on?: boolean;
}

/** A light that an actor holds, and that so needs no position. */
export interface SetHeldLightInput extends Omit<SetLightInput, "position"> {
  readonly holder: ActorId;
  readonly position?: Position;
}

const lightInputSchema = z
  .strictObject({
    id: nameSchema,
    ...lightShape,
    position: z.optional(lightShape.position),
    color: z.optional(lightShape.color),
    holder: z.optional(actorIdSchema),
    on: optionalFlag,
    ...withData,
  })
  .check(
    z.refine(({ position, holder }) => (position ?? holder) !== undefined, {
      path: ["position"],
      error: "got nothing. Give a position, or a holder.",
    }),
  );

/**
 * Makes a light of the host's own, or replaces the one with this id. A light keeps its `data` unless you give another.
 *
 * @example
 * setLight(state, { id: "flashlight", holder: { playerId }, radius: 9, intensity: 255, coneDegrees: 60 });
 */
export const setLight: Reducer<SetLightInput | SetHeldLightInput> = defineReducer(
  "setLight",
  lightInputSchema,
  (draft, { id, radius, intensity, color, holder, coneDegrees, facing, flickers, on, ...others }) => {
    const bearer = holder === undefined ? (others as { position: Position }) : findLivingActor(draft, holder);
    if (isRefusal(bearer)) return bearer;
    const { position } = bearer;
    const refusal = refuseOutsideMap(draft, position);
    if (refusal) return refusal;
    const light: Editable<HostLight> = { id, position, radius, intensity, color: color ?? [255, 255, 255] };
    const index = indexIn(draft, "lights", id);
    const old = index === NOT_FOUND ? undefined : draft.lights[index];
    // A light that is set again for the same holder keeps its heading,
    // so a flashlight that is dimmed points where it did.
    const heading = sameJson(old?.holder, holder) ? old?.heading : undefined;
    const data = dataOf({ data: others.data ?? old?.data });
    setOptional<HostLight>(light, { coneDegrees, facing, flickers, holder, on, heading, ...data });
    putLight(draft, light);
    emit(draft, { type: "lightSet", atMs: draft.timeMs, lightId: id, position });
  },
);

/** Removes a light that `setLight` made. */
export const removeLight: Reducer<{ readonly id: string }> = defineReducer(
  "removeLight",
  z.strictObject({ id: nameSchema }),
  (draft, { id }) => {
    const index = findLight(draft, id);
    if (isRefusal(index)) return index;
    removeLightAt(draft, index);
  },
);

/** Flips the switch of one of the map's rooms. */
export const setRoomLight: Reducer<{ readonly roomId: string; readonly on: boolean }> = defineReducer(
  "setRoomLight",
  z.strictObject({ roomId: nameSchema, on: z.boolean() }),
  (draft, { roomId, on }) => {
    const refusal = refuseUnknownRoom(draft, roomId);
    if (refusal) return refusal;
    const index = indexIn(draft, "switchedOffRoomIds", roomId);
    if (on === (index === NOT_FOUND)) return;
    if (on) removeAt(draft, "switchedOffRoomIds", index);
    else append(draft, "switchedOffRoomIds", roomId);
    emit(draft, { type: "roomLightChanged", atMs: draft.timeMs, roomId, on });
  },
);
