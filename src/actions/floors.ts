import * as z from "zod/mini";
import { gridFor } from "../grid/grid.js";
import { adoptMap, type GameMap } from "../grid/map.js";
import { DEEPEST_FLOOR } from "../model/knobs/world.js";
import type { Reducer } from "../model/step.js";
import { startingPosition } from "../players/join.js";
import { placeActor } from "../world/actors.js";
import { emit, NOTES, replaceList } from "../world/draft.js";
import { LISTS, type ListName, membersOf } from "../world/lists.js";
import { refuseUnlessGround } from "../world/terrain.js";
import { defineReducer } from "./command.js";
import { depthSchema } from "./inputs.js";

/** The input of `enterFloor`. */
export interface EnterFloorInput {
  /** With `null`, the open world of a game without a map. */
  readonly map: GameMap | null;
  /** One more than the present depth by default. */
  readonly depth?: number;
}

const mapSchema = z.pipe(
  z.custom((map) => map !== undefined, "got nothing. Use a map, or null."),
  z.transform((map) => (map === null ? null : adoptMap(map, "enterFloor: map"))),
);

/**
 * Goes on to another map. The players start at its markers, with all that they carry and the lights that they hold.
 * The clock, the config and the game's data stay, and everything else is left behind.
 */
export const enterFloor: Reducer<EnterFloorInput> = defineReducer(
  "enterFloor",
  z.strictObject({ map: mapSchema, depth: z.optional(depthSchema) }),
  (draft, { map, depth = Math.min(draft.depth + 1, DEEPEST_FLOOR) }) => {
    const starts = draft.players.map((_, index) => startingPosition(map && gridFor(map, []), index));
    const refusal = starts
      .map((start) => refuseUnlessGround({ ...draft, map, terrainChanges: [] }, start))
      .find(Boolean);
    if (refusal) return refusal;

    const held = membersOf(draft.lights).filter(({ holder }) => holder !== undefined && "playerId" in holder);
    for (const name of Object.keys(LISTS) as ListName[])
      if (name !== "players") replaceList(draft, name, name === "lights" ? held : []);
    Object.assign(draft, { map, depth, lastSage: null, floorsEntered: (draft.floorsEntered ?? 0) + 1 });
    for (const [index, position] of starts.entries()) placeActor(draft, "players", index, position);
    emit(draft, { type: "floorEntered", atMs: draft.timeMs, depth });
    draft[NOTES].hooks?.call("onFloor");
  },
);
