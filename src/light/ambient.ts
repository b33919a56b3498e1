import { cellOf, type Grid } from "../grid/grid.js";
import { boundsOf } from "../grid/map.js";
import { area, grow, overlap, type Region } from "../grid/region.js";
import { FLOOR, GLOWING } from "../grid/terrain.js";
import type { GameState } from "../model/state.js";

/** The ambient level of each tile of `region`, which lies on the map, row by row. `null` if all are 0. */
export function ambientLevels(state: GameState, grid: Grid, region: Region): Uint8Array | null {
  if (grid.glowingTiles === 0 && grid.map.rooms.length === 0) return null;
  const rim = grow(region, 1);
  const floors = floorLevels(state, grid, rim);
  const levels = new Uint8Array(area(region));
  for (let row = 0; row < region.height; row++) {
    const firstCell = cellOf(grid, region.x, region.y + row);
    for (let column = 0; column < region.width; column++) {
      const traits = grid.cells[firstCell + column];
      if (traits === 0) continue;
      const here = (row + 1) * rim.width + column + 1;
      // A door, window or hiding spot has no level of its own, and takes that of the floor beside it.
      levels[row * region.width + column] =
        traits & FLOOR
          ? floors[here]
          : Math.max(floors[here - 1], floors[here + 1], floors[here - rim.width], floors[here + rim.width]);
    }
  }
  return levels;
}

/** The level of each floor tile of `region`, from its rooms and its own glow. Every other tile is 0. */
function floorLevels(state: GameState, grid: Grid, region: Region): Uint8Array {
  const { roomBrightness, litFloorBrightness } = state.config.lighting;
  const levels = new Uint8Array(area(region));
  const raise = (part: Region, trait: number, level: number): void => {
    for (let y = part.y; y < part.y + part.height; y++) {
      const firstCell = cellOf(grid, part.x, y);
      const first = (y - region.y) * region.width + part.x - region.x;
      for (let column = 0; column < part.width; column++) {
        if (grid.cells[firstCell + column] & trait && levels[first + column] < level) levels[first + column] = level;
      }
    }
  };
  const onMap = overlap(region, boundsOf(grid.map));
  if (grid.glowingTiles > 0) raise(onMap, GLOWING, litFloorBrightness);
  for (const room of grid.map.rooms) {
    const part = overlap(room, onMap);
    if (area(part) > 0 && !state.switchedOffRoomIds.includes(room.id))
      raise(part, FLOOR, room.ambient ?? roomBrightness);
  }
  return levels;
}
