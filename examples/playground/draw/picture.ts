import { type GameState, lightSources, type PlayerView, type Terrain, terrainAt } from "wardlight";
import { mapOf, tilesOf } from "../game/map.js";
import type { Moment } from "../game/moment.js";
import type { Rules } from "../game/rules.js";

/** What one frame shows. */
export interface Picture extends PlayerView, Pick<Moment, "memory"> {
  /** For the config and the outlines of shadows only: all that is drawn comes from the view. */
  readonly state: GameState;
  /** Row by row: as last seen, or else as on the floor plan. */
  readonly terrain: readonly Terrain[];
  readonly isRevealed: boolean;
}

export function playersPicture({ state, memory }: Moment, view: PlayerView): Picture {
  // The map has each door as it was drawn, so it does not give away which ones the monsters have opened.
  const plan = mapOf(state);
  const terrain = tilesOf(plan).map((tile) => terrainAt(memory, tile) ?? terrainAt(plan, tile));
  return { ...view, state, memory, terrain, isRevealed: false };
}

/** The whole floor, as a spectator or a level editor sees it. */
export function revealedPicture(rules: Rules, { state, memory }: Moment): Picture {
  return {
    ...rules.viewFor(state, undefined, { canSee: () => true }),
    state,
    memory,
    lights: lightSources(state),
    footprints: state.footprints,
    terrain: tilesOf(mapOf(state)).map((tile) => terrainAt(state, tile)),
    isRevealed: true,
  };
}
