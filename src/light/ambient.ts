import { cellOf, type Grid, tileIs } from "../grid/grid.js";
import { boundsOf } from "../grid/map.js";
import { contains, grow, overlap, type Region } from "../grid/region.js";
import { FLOOR, GLOWING } from "../grid/terrain.js";
import type { GameState } from "../model/state.js";
import { type Canvas, packPixel, tileIndex } from "./canvas.js";

/** The light that a tile has without any torch or lamp: from being lit floor, or from a room that is switched on. */
export function ambientAt(state: GameState, grid: Grid, x: number, y: number): number {
  let brightest = 0;
  forEachAmbientSource(state, grid, { x, y, width: 1, height: 1 }, (source, trait, level) => {
    if (level > brightest && reaches(grid, source, trait, x, y)) brightest = level;
  });
  return brightest;
}

/** Paints `ambientAt` in grey, on a canvas that holds no other light yet. */
export function paintAmbient(state: GameState, grid: Grid, canvas: Canvas): void {
  const { onMap, brightness, pixels } = canvas;
  forEachAmbientSource(state, grid, onMap, (source, trait, level) => {
    const { x: left, y: top, width, height } = overlap(grow(source, 1), onMap);
    for (let y = top; y < top + height; y++) {
      for (let x = left, index = tileIndex(canvas, x, y); x < left + width; x++, index++) {
        if (level <= brightness[index] || !reaches(grid, source, trait, x, y)) continue;
        brightness[index] = level;
        pixels[index] = packPixel(level, level, level, 255);
      }
    }
  });
}

/**
 * Visits each source of ambient light near a region: the lit floor of the whole map, and each room that is switched on.
 * A source gives `level` to those tiles of the rectangle `source` that have `trait`.
 */
function forEachAmbientSource(
  { config: { lighting }, switchedOffRoomIds }: GameState,
  { map, glowingTiles }: Grid,
  { x, y, width, height }: Region,
  visit: (source: Region, trait: number, level: number) => void,
): void {
  if (glowingTiles > 0) visit(boundsOf(map), GLOWING, lighting.litFloorBrightness);
  for (const room of map.rooms) {
    const touches =
      room.x <= x + width && room.y <= y + height && x <= room.x + room.width && y <= room.y + room.height;
    if (touches && !switchedOffRoomIds.includes(room.id)) visit(room, FLOOR, room.ambient ?? lighting.roomBrightness);
  }
}

/** Whether a source lights a tile. A door, window or hiding spot is lit when the floor beside it is. */
function reaches(grid: Grid, source: Region, trait: number, x: number, y: number): boolean {
  const traits = grid.cells[cellOf(grid, x, y)];
  if (traits & FLOOR) return (traits & trait) !== 0 && contains(source, x, y);
  return traits !== 0 && isBeside(grid, source, trait, x, y);
}

function isBeside(grid: Grid, source: Region, trait: number, x: number, y: number): boolean {
  const glows = (dx: number, dy: number): boolean =>
    contains(source, x + dx, y + dy) && tileIs(grid, x + dx, y + dy, trait);
  return glows(-1, 0) || glows(1, 0) || glows(0, -1) || glows(0, 1);
}
