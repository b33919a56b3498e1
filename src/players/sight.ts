import { scanField } from "../grid/field-of-view.js";
import { cellOf, type Grid } from "../grid/grid.js";
import { boundsOf } from "../grid/map.js";
import { type Position, tileOf } from "../grid/position.js";
import { overlap, squareAround } from "../grid/region.js";
import { CLEAR, TERRAIN_OF_TRAITS, type Terrain } from "../grid/terrain.js";
import { paintLightMap } from "../light/light-map.js";
import { isDark } from "../light/sources.js";
import type { Color } from "../model/config.js";
import type { GameState } from "../model/state.js";

/** A tile as one player sees it. */
export interface SeenTile {
  readonly position: Position;
  readonly terrain: Terrain;
  /** The light map's, but for a wall or closed door, which shows only the light on the player's side of it. */
  readonly brightness: number;
  readonly color: Color;
}

/** What a player at `eye` sees of the map, row by row. */
export function seenTiles(state: GameState, grid: Grid, eye: Position): SeenTile[] {
  const { sightTiles, minVisibleBrightness } = state.config.players;
  const { x: eyeX, y: eyeY } = tileOf(eye);
  // The tiles beside a player are always seen, the diagonal ones too.
  const squaredRadius = Math.max(2, sightTiles * sightTiles);
  const region = overlap(squareAround(eyeX, eyeY, sightTiles), boundsOf(grid.map));
  const { brightness, rgba } = paintLightMap(state, grid, region);
  const indexOf = (x: number, y: number): number => (y - region.y) * region.width + x - region.x;
  const isClear = (x: number, y: number): boolean => (grid.cells[cellOf(grid, x, y)] & CLEAR) !== 0;
  const inField = new Uint8Array(brightness.length);
  scanField(grid, eyeX, eyeY, squaredRadius, (x, y) => {
    inField[indexOf(x, y)] = 1;
  });

  /** The brightest clear tile in view that touches the opaque tile (x, y) on the eye's side, or -1. */
  function brightestInFront(x: number, y: number): number {
    const frontX = x + Math.sign(eyeX - x);
    const frontY = y + Math.sign(eyeY - y);
    return brighter(brighter(brighter(-1, frontX, y), x, frontY), frontX, frontY);
  }

  function brighter(best: number, x: number, y: number): number {
    const index = indexOf(x, y);
    return inField[index] && isClear(x, y) && (best < 0 || brightness[index] > brightness[best]) ? index : best;
  }

  const dark = isDark(state);
  const tiles: SeenTile[] = [];
  for (let y = region.y; y < region.y + region.height; y++) {
    for (let x = region.x; x < region.x + region.width; x++) {
      if (!inField[indexOf(x, y)]) continue;
      const lit = !dark || isClear(x, y) ? indexOf(x, y) : brightestInFront(x, y);
      const level = lit < 0 ? 0 : brightness[lit];
      if (level < minVisibleBrightness && Math.max(Math.abs(x - eyeX), Math.abs(y - eyeY)) > 1) continue;
      const color: Color = lit < 0 ? [0, 0, 0] : [rgba[4 * lit], rgba[4 * lit + 1], rgba[4 * lit + 2]];
      tiles.push({
        position: { x, y },
        terrain: TERRAIN_OF_TRAITS[grid.cells[cellOf(grid, x, y)]],
        brightness: level,
        color,
      });
    }
  }
  return tiles;
}
