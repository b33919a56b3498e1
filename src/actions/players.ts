import * as z from "zod/mini";
import type { Facing } from "../grid/cone.js";
import { forgetPlayer } from "../hunt/detection.js";
import type { Player } from "../model/actors.js";
import { isRefusal, type OptionalInputReducer, type Reducer } from "../model/step.js";
import { killPlayer } from "../players/harm.js";
import { idsBroughtBy, joinPlayer, type PlayerInput } from "../players/join.js";
import { removeActor } from "../world/actors.js";
import { setOptional, wouldChange } from "../world/copies.js";
import { editPlayer, emit } from "../world/draft.js";
import { findLivingPlayer, findPlayer } from "../world/ids.js";
import { defineReducer } from "./command.js";
import { type PlayerRef, playerInputSchema, playerRef, playerStatus } from "./inputs.js";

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
    forgetPlayer(draft, id);
    emit(draft, { type: "playerRemoved", atMs: draft.timeMs, playerId: id, position });
    removeActor(draft, "players", index);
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
