import { computeLightMap, type GameState, type PlayerView, type SeenTile, type Terrain, terrainAt } from "wardlight";
import type { Moment } from "../game/moment.js";
import type { Rules } from "../game/rules.js";

/** What one frame shows. */
export interface Picture extends PlayerView, Pick<Moment, "remembered"> {
  /** For the config and `flickerAt` only: all that is drawn comes from the view. */
  readonly state: GameState;
  /** Row by row: as last seen, or else as on the floor plan. */
  readonly terrain: readonly Terrain[];
}

export function playersPicture({ state, remembered }: Moment, view: PlayerView, plan: readonly Terrain[]): Picture {
  return { ...view, state, remembered, terrain: remembered.map((terrain, index) => terrain ?? plan[index]) };
}

/** The whole floor, as a spectator or a level editor sees it. */
export function revealedPicture(rules: Rules, { state, remembered }: Moment): Picture {
  const { width, brightness, rgba } = computeLightMap(state);
  const tiles = Array.from(brightness, (level, index): SeenTile => {
    const position = { x: index % width, y: Math.floor(index / width) };
    const color = [rgba[4 * index], rgba[4 * index + 1], rgba[4 * index + 2]] as const;
    return { position, terrain: terrainAt(state, position), brightness: level, color };
  });
  const view = rules.viewFor(state, undefined, { canSee: () => true });
  return {
    ...view,
    state,
    remembered,
    tiles,
    footprints: state.footprints,
    terrain: tiles.map((tile) => tile.terrain),
  };
}
