import * as z from "zod/mini";
import { positionSchema } from "../grid/position.js";
import { createEntity, type SpawnEntityInput } from "../hunt/arrival.js";
import { relocateEntity } from "../hunt/movement.js";
import { attempt, kill, stopHunting } from "../hunt/phases.js";
import { nameSchema } from "../kernel/scalars.js";
import { show } from "../kernel/text.js";
import type { Entity } from "../model/actors.js";
import { kindNamed } from "../model/parse-config.js";
import { isRefusal, type Reducer, type Refusal, refuse } from "../model/step.js";
import { editEntity, emit, listIn, removeAt } from "../world/draft.js";
import { refuseTakenId } from "../world/ids.js";
import { expectRoom, NOBODY } from "../world/list-draft.js";
import { findEntity, findLivingPlayer, indexOfId } from "../world/lookup.js";
import { refuseOutsidePhase } from "../world/phase.js";
import { refuseOutsideMap, refuseUnlessGround, requireGrid } from "../world/terrain.js";
import { defineReducer } from "./command.js";
import {
  type ByPlayer,
  brightnessSchema,
  byPlayer,
  controlSchema,
  type Move,
  move,
  optionalFlag,
  optionalId,
} from "./inputs.js";

export interface ByEntity {
  readonly entityId: string;
}

const byEntity = { entityId: nameSchema };

/** Adds an idle entity. Sage that was burned before it came holds it too. */
export const spawnEntity: Reducer<SpawnEntityInput> = defineReducer(
  "spawnEntity",
  z.strictObject({ kind: nameSchema, position: positionSchema, id: optionalId, control: z.optional(controlSchema) }),
  (draft, input) => {
    const walks = input.control !== "host";
    kindNamed(draft.config.entities, input.kind, "spawnEntity");
    if (walks)
      requireGrid(draft, "An entity that moves by itself", 'Pass control: "host", or pass a map to createGame.');
    expectRoom(listIn(draft, "entities"));
    const refusal =
      refuseTakenId(input.id, (id) => indexOfId(draft.entities, id) !== NOBODY) ??
      (walks ? refuseUnlessGround(draft, input.position) : refuseOutsideMap(draft, input.position));
    if (refusal) return refusal;
    createEntity(draft, input);
  },
);

/** Sets the brightness where an entity stands, for a host with its own lighting. `null` is the map's. */
export const updateEntity: Reducer<ByEntity & { readonly brightness?: number | null }> = defineReducer(
  "updateEntity",
  z.strictObject({ ...byEntity, brightness: z.optional(brightnessSchema) }),
  (draft, { entityId, brightness }) => {
    const index = findEntity(draft, entityId);
    if (isRefusal(index)) return index;
    if (brightness !== undefined && brightness !== draft.entities[index].brightness)
      editEntity(draft, index).brightness = brightness;
  },
);

/** Takes an entity out of the game, and its hunt with it. */
export const removeEntity: Reducer<ByEntity> = defineReducer(
  "removeEntity",
  z.strictObject(byEntity),
  (draft, { entityId }) => {
    const index = findEntity(draft, entityId);
    if (isRefusal(index)) return index;
    const { position } = draft.entities[index];
    removeAt(draft, "entities", index);
    emit(draft, { type: "entityRemoved", atMs: draft.timeMs, entityId, position });
  },
);

/** Moves an entity along a straight line, through walls. The whole line is tested against salt. */
export const moveEntity: Reducer<ByEntity & Move> = defineReducer(
  "moveEntity",
  z.strictObject({ ...byEntity, ...move }),
  (draft, { entityId, to, teleport = false }) => {
    const index = findEntity(draft, entityId);
    if (isRefusal(index)) return index;
    const refusal = refuseOutsideMap(draft, to);
    if (refusal) return refusal;
    const entity = editEntity(draft, index);
    entity.errand = null;
    relocateEntity(draft, entity, to, teleport);
  },
);

/**
 * Makes an idle entity attempt a hunt, whatever the sanity and its kind's condition; with `force`, one in cooldown
 * too. Sage and crucifixes still meet the attempt.
 */
export const attemptHunt: Reducer<ByEntity & { readonly force?: boolean }> = defineReducer(
  "attemptHunt",
  z.strictObject({ ...byEntity, force: optionalFlag }),
  (draft, { entityId, force }) => {
    const index = findEntity(draft, entityId);
    if (isRefusal(index)) return index;
    const tooEarly = refuseOutsidePhase(draft, "investigation");
    if (tooEarly) return tooEarly;
    const { huntPhase } = draft.entities[index];
    if (huntPhase !== "idle" && !(force && huntPhase === "cooldown")) {
      return refuse("notIdle", `The entity ${show(entityId)} is not idle: its phase is ${huntPhase}.`);
    }
    attempt(draft, editEntity(draft, index));
  },
);

/** Ends a hunt, or its warning, early. The cooldown follows. */
export const endHunt: Reducer<ByEntity> = defineReducer("endHunt", z.strictObject(byEntity), (draft, { entityId }) => {
  const index = findEntity(draft, entityId);
  if (isRefusal(index)) return index;
  const entity = draft.entities[index];
  if (entity.huntPhase !== "hunting" && entity.huntPhase !== "warning") return refuseNotHunting(entity);
  stopHunting(draft, editEntity(draft, index));
});

/** A kill that the host has judged by its own physics. It is refused unless the entity is hunting and not blind. */
export const catchPlayer: Reducer<ByEntity & ByPlayer> = defineReducer(
  "catchPlayer",
  z.strictObject({ ...byEntity, ...byPlayer }),
  (draft, { entityId, playerId }) => {
    const index = findEntity(draft, entityId);
    if (isRefusal(index)) return index;
    const playerIndex = findLivingPlayer(draft, playerId);
    if (isRefusal(playerIndex)) return playerIndex;
    const entity = draft.entities[index];
    if (entity.huntPhase !== "hunting") return refuseNotHunting(entity);
    if (entity.blindUntilMs !== null) return refuse("blinded", `Sage blinds the entity ${show(entityId)}.`);
    kill(draft, editEntity(draft, index), playerIndex);
  },
);

function refuseNotHunting({ id, huntPhase }: Entity): Refusal {
  return refuse("notHunting", `The entity ${show(id)} is not hunting: its phase is ${huntPhase}.`);
}
