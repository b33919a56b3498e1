import * as z from "zod/mini";
import type { Facing } from "../grid/cone.js";
import { flatPositionOf, samePosition, sameTile } from "../grid/position.js";
import { forgetPlayer } from "../hunt/detection.js";
import { isName } from "../kernel/scalars.js";
import { hasOnlyKeys, withFastPath } from "../kernel/validate.js";
import type { Player } from "../model/actors.js";
import { isRefusal, type OptionalInputReducer, type Reducer } from "../model/step.js";
import { makeNoise } from "../monsters/hearing.js";
import { killPlayer } from "../players/harm.js";
import { idsBroughtBy, joinPlayer, type PlayerInput } from "../players/join.js";
import { setOptional, wouldChange } from "../world/copies.js";
import { editPlayer, emit, removeAt } from "../world/draft.js";
import { carryLights, pointLights, removeHeldLights } from "../world/held-lights.js";
import { findLivingPlayer, findPlayer } from "../world/lookup.js";
import { hasMonster } from "../world/occupancy.js";
import { openDoor, requireGrid } from "../world/terrain.js";
import { planWalk } from "../world/walk.js";
import { defineReducer } from "./command.js";
import { type MoveInput, move, type PlayerRef, playerInputSchema, playerRef, playerStatus } from "./inputs.js";

/** What `updatePlayer` sets. */
export type PlayerStatus = Partial<
  Pick<Player, "sneaking" | "uvLight" | "electronics" | "speaking" | "hp" | "sanity" | "brightness" | "hidden">
> & { readonly facing?: Facing | null };

/**
 * Adds a new player, or a whole one from another state. An item whose id is taken here gets a new id.
 *
 * @example
 * below = addPlayer(below, { player: { ...above.players[0], position: stairs } }).state;
 */
export const addPlayer: Reducer<{ readonly player: PlayerInput }> = defineReducer(
  "addPlayer",
  z.strictObject({ player: playerInputSchema }),
  (draft, { player }) => joinPlayer(draft, player, idsBroughtBy([player])),
);

/** Takes a player out of the game together with all that they carry. */
export const removePlayer: OptionalInputReducer<PlayerRef> = defineReducer(
  "removePlayer",
  z.strictObject(playerRef),
  (draft, { playerId }) => {
    const index = findPlayer(draft, playerId);
    if (isRefusal(index)) return index;
    const { id, position } = draft.players[index];
    removeAt(draft, "players", index);
    forgetPlayer(draft, id);
    emit(draft, { type: "playerRemoved", atMs: draft.timeMs, playerId: id, position });
    removeHeldLights(draft, { playerId: id });
  },
);

/** Sets any of a living player's switches and figures, or turns them. An `hp` of 0 kills; a `brightness` of `null` is the map's. */
export const updatePlayer: Reducer<PlayerRef & PlayerStatus> = defineReducer(
  "updatePlayer",
  z.strictObject({ ...playerRef, ...playerStatus }),
  (draft, { playerId, ...status }) => {
    const index = findLivingPlayer(draft, playerId);
    if (isRefusal(index)) return index;
    const before = draft.players[index];
    if (!wouldChange<Player>(before, status)) return;
    const player = editPlayer(draft, index);
    const { brightness = before.brightness, ...others } = status;
    player.brightness = brightness;
    setOptional<Player>(player, others);
    emit(draft, { type: "playerUpdated", atMs: draft.timeMs, playerId: before.id, position: before.position });
    if (status.hp === 0) killPlayer(draft, index);
  },
);

/**
 * Walks a player along a straight line of any length. A wall, window, cut corner or monster on it refuses the move.
 * At a closed door the player opens it and stops before it. Ending in a new tile makes noise, unless they sneak.
 */
export const movePlayer: Reducer<PlayerRef & MoveInput> = defineReducer(
  "movePlayer",
  withFastPath(z.strictObject({ ...playerRef, ...move }), flatMoveOf),
  (draft, input) => {
    const index = findLivingPlayer(draft, input.playerId);
    if (isRefusal(index)) return index;
    const { id: playerId, position: from, sneaking, facing } = draft.players[index];
    const walk = planWalk(draft, from, input, (x, y) => hasMonster(draft, x, y));
    if (isRefusal(walk)) return walk;

    if (!samePosition(from, walk.end)) {
      editPlayer(draft, index).position = walk.end;
      carryLights(draft, { playerId }, walk.end);
      if (!input.teleport && facing === undefined) pointLights(draft, { playerId }, from, walk.end);
      emit(draft, { type: "playerMoved", atMs: draft.timeMs, playerId, position: walk.end, from });
    }
    if (walk.door) openDoor(draft, requireGrid(draft, "A door"), walk.door);
    const { stepVolume } = draft.config.noise;
    if (stepVolume > 0 && !input.teleport && !sneaking && !sameTile(from, walk.end))
      makeNoise(draft, walk.end, stepVolume);
  },
);

function flatMoveOf(input: unknown): (PlayerRef & MoveInput) | undefined {
  if (!hasOnlyKeys(input, ["playerId", "to"])) return undefined;
  const { playerId } = input;
  const to = flatPositionOf(input.to);
  if (to === undefined) return undefined;
  return isName(playerId) ? { playerId, to } : "playerId" in input ? undefined : { to };
}
