import { type PlayerView, watchedTiles } from "wardlight";
import type { QueryContext } from "./schema.js";
import { canDouse, sconcesOf } from "./sconces.js";
import { tilesBetween } from "./tiles.js";

/** As a monster faces until it first turns. */
const EAST = { x: 1, y: 0 };

/** What a thief knows beyond the library's view. A bot and a screen get nothing else. */
export function view(context: QueryContext, { self, markers, monsters }: PlayerView) {
  const { state, data, knobs } = context;
  const guards = state.monsters.filter(
    ({ id, kind, position }) =>
      kind === "guard" &&
      (monsters.some((seen) => seen.id === id) || tilesBetween(self.position, position) <= knobs.earshotTiles),
  );
  // From behind, its wall is in sight and its flame is not.
  const sconces = sconcesOf(state).filter(
    ({ position }) =>
      self.position.y > position.y && markers.some((seen) => tilesBetween(seen.position, position) === 0),
  );
  return {
    floor: data.floor,
    floors: knobs.floors,
    alarms: data.alarms,
    escaped: data.escaped,
    throwTiles: knobs.throwTiles,
    canDouse: sconces.some((sconce) => canDouse(context, self.position, sconce)),
    /** A thief has studied the building, though not the guards' rounds. */
    plan: state.map && { ...state.map, markers: state.map.markers.filter(({ name }) => name !== "post") },
    /** Those in sight. */
    sconces: sconces.map(({ position, on }) => ({ position, lit: on === true })),
    /** Those in sight or earshot, each with the tiles on which it would see the thief. */
    guards: guards.map(({ id, position, facing = EAST, alerted }) => ({
      id,
      position,
      facing,
      alerted,
      watched: watchedTiles(state, id),
    })),
  };
}
