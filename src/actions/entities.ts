import * as z from "zod/mini";
import { type Position, positionSchema } from "../grid/position.js";
import { relocateEntity } from "../hunt/movement.js";
import { attemptToHunt, kill, stopHunting } from "../hunt/phases.js";
import { createEntity, type SpawnEntityInput } from "../hunt/spawn.js";
import { listOf } from "../kernel/collections.js";
import { withData } from "../kernel/data.js";
import { limits } from "../kernel/limits.js";
import { nameSchema } from "../kernel/scalars.js";
import { show } from "../kernel/text.js";
import type { Control, Entity } from "../model/actors.js";
import { kindNamed } from "../model/parse-config.js";
import type { GameState } from "../model/state.js";
import { isRefusal, type Reducer, type Refusal, refuse, refuseOutsidePhase } from "../model/step.js";
import { removeActor } from "../world/actors.js";
import { setOptional, wouldChange } from "../world/copies.js";
import { editEntity, emit, listIn } from "../world/draft.js";
import { findEntity, findLivingPlayer, findPlayer, indexOfId, refuseTakenId, refuseUnknownRoom } from "../world/ids.js";
import { expectRoom, NOT_FOUND } from "../world/list-draft.js";
import { refuseAnyOutsideMap, refuseOutsideMap, refuseUnlessGround, requireGrid } from "../world/terrain.js";
import { defineReducer } from "./command.js";
import {
  brightnessSchema,
  clearable,
  controlSchema,
  type EntityRef,
  entityRef,
  type MoveInput,
  move,
  optionalFlag,
  optionalId,
  type PlayerRef,
  playerRef,
  speedFactorSchema,
} from "./inputs.js";

/** The input of `updateEntity`. */
export interface UpdateEntityInput extends EntityRef {
  /** The light where it stands, for a host with its own lighting. `null` is the map's. */
  readonly brightness?: number | null;
  readonly control?: Control;
  /** The centre of its roaming and searching. */
  readonly home?: Position;
  /** Keeps its roaming to this room of the map. */
  readonly roomId?: string | null;
  /** Multiplies its speeds, together with salt's factor. */
  readonly speedFactor?: number | null;
  /** With `false`, no player sees it or the lights that it holds. */
  readonly visible?: boolean | null;
  /** The players in its sight and range, by the host's judgement. Hiding and sage still count. */
  readonly detects?: readonly string[] | null;
}

/** Adds an idle entity. Sage that was burned before it came holds it too. */
export const spawnEntity: Reducer<SpawnEntityInput> = defineReducer(
  "spawnEntity",
  z.strictObject({
    kind: nameSchema,
    position: positionSchema,
    id: optionalId,
    control: z.optional(controlSchema),
    ...withData,
  }),
  (draft, input) => {
    const walks = input.control !== "host";
    kindNamed(draft.config.entities, input.kind, "spawnEntity");
    if (walks) requireMapToWalk(draft);
    expectRoom(listIn(draft, "entities"));
    const refusal =
      refuseTakenId(input.id, (id) => indexOfId(draft.entities, id) !== NOT_FOUND) ??
      (walks ? refuseUnlessGround(draft, input.position) : refuseOutsideMap(draft, input.position));
    if (refusal) return refusal;
    createEntity(draft, input);
  },
);

/** Sets any of these on one entity. `null` clears one. No player is told, and no clue to its kind is voided. */
export const updateEntity: Reducer<UpdateEntityInput> = defineReducer(
  "updateEntity",
  z.strictObject({
    ...entityRef,
    brightness: z.optional(brightnessSchema),
    control: z.optional(controlSchema),
    home: z.optional(positionSchema),
    roomId: clearable(nameSchema),
    speedFactor: clearable(speedFactorSchema),
    visible: clearable(z.boolean()),
    detects: clearable<readonly string[]>(listOf(nameSchema, limits.players)),
  }),
  (draft, { entityId, brightness, control, home, roomId, ...traits }) => {
    const index = findEntity(draft, entityId);
    if (isRefusal(index)) return index;
    if (control === "auto") requireMapToWalk(draft);
    const refusal =
      refuseAnyOutsideMap(draft, [home]) ??
      (roomId ? refuseUnknownRoom(draft, roomId) : undefined) ??
      traits.detects?.map((playerId) => findPlayer(draft, playerId)).find(isRefusal);
    if (refusal) return refusal;
    const before = draft.entities[index];
    if (!wouldChange<Entity>(before, { brightness, control, home, roomId, ...traits })) return;

    // A new home or room ends a stroll, but not a chase.
    const isSentElsewhere = wouldChange<Entity>(
      before,
      before.errand?.purpose === "chase" ? { control } : { control, home, roomId },
    );
    const entity = editEntity(draft, index);
    if (isSentElsewhere) entity.errand = null;
    if (brightness !== undefined) entity.brightness = brightness;
    setOptional<Entity>(entity, { control, home, roomId, ...traits });
  },
);

/** Takes an entity out of the game, and its hunt with it. */
export const removeEntity: Reducer<EntityRef> = defineReducer(
  "removeEntity",
  z.strictObject(entityRef),
  (draft, { entityId }) => {
    const index = findEntity(draft, entityId);
    if (isRefusal(index)) return index;
    const { position } = draft.entities[index];
    emit(draft, { type: "entityRemoved", atMs: draft.timeMs, entityId, position });
    removeActor(draft, "entities", index);
  },
);

/** Moves an entity along a straight line, through walls. The whole line is tested against salt. */
export const moveEntity: Reducer<EntityRef & MoveInput> = defineReducer(
  "moveEntity",
  z.strictObject({ ...entityRef, ...move }),
  (draft, { entityId, to, teleport = false }) => {
    const index = findEntity(draft, entityId);
    if (isRefusal(index)) return index;
    const refusal = refuseOutsideMap(draft, to);
    if (refusal) return refusal;
    editEntity(draft, index).errand = null;
    relocateEntity(draft, index, to, teleport);
  },
);

/**
 * Makes an idle entity attempt a hunt, whatever the sanity and its kind's condition; with `force`, one in cooldown
 * too. Sage and crucifixes still meet the attempt.
 */
export const attemptHunt: Reducer<EntityRef & { readonly force?: boolean }> = defineReducer(
  "attemptHunt",
  z.strictObject({ ...entityRef, force: optionalFlag }),
  (draft, { entityId, force }) => {
    const index = findEntity(draft, entityId);
    if (isRefusal(index)) return index;
    const tooEarly = refuseOutsidePhase(draft, "investigation");
    if (tooEarly) return tooEarly;
    const { huntPhase } = draft.entities[index];
    if (huntPhase !== "idle" && !(force && huntPhase === "cooldown")) {
      return refuse("notIdle", `The entity ${show(entityId)} is not idle: its phase is ${huntPhase}.`);
    }
    attemptToHunt(draft, editEntity(draft, index));
  },
);

/** Ends a hunt, or its warning, early. The cooldown follows. */
export const endHunt: Reducer<EntityRef> = defineReducer(
  "endHunt",
  z.strictObject(entityRef),
  (draft, { entityId }) => {
    const index = findEntity(draft, entityId);
    if (isRefusal(index)) return index;
    const entity = draft.entities[index];
    if (entity.huntPhase !== "hunting" && entity.huntPhase !== "warning") return refuseNotHunting(entity);
    stopHunting(draft, editEntity(draft, index));
  },
);

/** A kill that the host has judged by its own physics. It is refused unless the entity is hunting and not blind. */
export const catchPlayer: Reducer<EntityRef & PlayerRef> = defineReducer(
  "catchPlayer",
  z.strictObject({ ...entityRef, ...playerRef }),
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

function requireMapToWalk(state: GameState): void {
  requireGrid(state, "An entity that moves by itself", 'Pass control: "host", or pass a map to createGame.');
}

function refuseNotHunting({ id, huntPhase }: Entity): Refusal {
  return refuse("notHunting", `The entity ${show(id)} is not hunting: its phase is ${huntPhase}.`);
}
