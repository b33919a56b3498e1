import * as z from "zod/mini";
import { tileIs } from "../grid/grid.js";
import { flatPositionOf, type Offset, offsetSchema, type Position, sameTile, shifted } from "../grid/position.js";
import { slideAmong } from "../grid/slide.js";
import { GROUND } from "../grid/terrain.js";
import { isName } from "../kernel/scalars.js";
import { hasOnlyKeys, withFastPath } from "../kernel/validate.js";
import { isRefusal, type Reducer } from "../model/step.js";
import { makeNoise } from "../monsters/alertness.js";
import { moveActor } from "../world/actors.js";
import type { Draft } from "../world/draft.js";
import { findLivingPlayer } from "../world/ids.js";
import { hasMonster } from "../world/occupancy.js";
import { gridOf, requireGrid, swingOpen, terrainOf } from "../world/terrain.js";
import { planWalk, type Walk } from "../world/walk.js";
import { defineReducer } from "./command.js";
import { type MoveInput, move, type PlayerRef, playerRef } from "./inputs.js";

/** The input of `walkPlayer`. */
export interface WalkInput extends PlayerRef {
  /** In tiles. */
  readonly by: Offset;
}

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
    const walk = planWalk(draft, draft.players[index].position, input, (x, y) => hasMonster(draft, x, y));
    if (isRefusal(walk)) return walk;
    arrive(draft, index, walk, input.teleport);
  },
);

/**
 * Moves a player's round body, sliding along walls, corners and monsters, for a game in real time. It opens a closed
 * door that it presses on, and terrain never refuses it. Its events and noise are those of `movePlayer`.
 *
 * @example
 * state = walkPlayer(state, { by: { x: (stick.x * 2 * frameMs) / 1000, y: (stick.y * 2 * frameMs) / 1000 } }).state;
 */
export const walkPlayer: Reducer<WalkInput> = defineReducer(
  "walkPlayer",
  z.strictObject({ ...playerRef, by: offsetSchema }),
  (draft, { playerId, by }) => {
    const index = findLivingPlayer(draft, playerId);
    if (isRefusal(index)) return index;
    arrive(draft, index, planSlide(draft, draft.players[index].position, by));
  },
);

/**
 * A door that the body presses on stays shut until the walk is over,
 * so a client that predicts with `slide` gets the same end.
 */
function planSlide(draft: Draft, from: Position, by: Offset): Walk {
  const grid = gridOf(draft);
  if (grid === null) return { end: shifted(from, by) };
  let door: Position | undefined;
  const isSolid = (x: number, y: number): boolean => !tileIs(grid, x, y, GROUND) || hasMonster(draft, x, y);
  const end = slideAmong(isSolid, from, by, draft.config.players.radiusTiles, (tile) => {
    if (door === undefined && terrainOf(draft, tile) === "closedDoor") door = tile;
  });
  return { end, door };
}

function arrive(draft: Draft, index: number, { end, door }: Walk, teleport = false): void {
  const { position: from, sneaking } = draft.players[index];
  moveActor(draft, "players", index, end, teleport);
  if (door) swingOpen(draft, requireGrid(draft, "A door"), door);
  const { stepVolume } = draft.config.noise;
  if (stepVolume > 0 && !teleport && !sneaking && !sameTile(from, end)) makeNoise(draft, end, stepVolume);
}

/** The fast path for the commonest input of `movePlayer`: a position without a height, and perhaps a player. */
function flatMoveOf(input: unknown): (PlayerRef & MoveInput) | undefined {
  if (!hasOnlyKeys(input, ["playerId", "to"])) return undefined;
  const { playerId } = input;
  const to = flatPositionOf(input.to);
  if (to === undefined) return undefined;
  return isName(playerId) ? { playerId, to } : "playerId" in input ? undefined : { to };
}
