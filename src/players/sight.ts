import { scanField } from "../grid/field-of-view.js";
import { cellOf, type Grid } from "../grid/grid.js";
import { boundsOf } from "../grid/map.js";
import { type Position, tileOf } from "../grid/position.js";
import { area, grow, overlap, type Region, squareAround } from "../grid/region.js";
import { CLEAR, TERRAIN_OF_TRAITS, type Terrain } from "../grid/terrain.js";
import { type Canvas, tileIndex } from "../light/canvas.js";
import { paintCanvas } from "../light/light-map.js";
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

/** Working arrays for the tiles round a player: their light, and which are in line of sight. */
interface Scratch extends Pick<Canvas, "brightness" | "pixels"> {
  /** 0 for a tile out of sight, and else its traits with `IN_SIGHT`. */
  readonly inField: Uint8Array;
}

/** A bit that no trait of terrain uses. */
const IN_SIGHT = 128;

/** Making typed arrays costs more than filling them, so every call shares these. The widest sight needs 1.6 MB. */
let scratch: Scratch | undefined;

function emptyScratch(tiles: number): Scratch {
  if (scratch === undefined || scratch.pixels.length < tiles)
    scratch = { brightness: new Uint8Array(tiles), pixels: new Int32Array(tiles), inField: new Uint8Array(tiles) };
  scratch.brightness.fill(0, 0, tiles);
  scratch.inField.fill(0, 0, tiles);
  return scratch;
}

/** What a player at `eye` sees of the map, row by row. */
export function seenTiles(state: GameState, grid: Grid, eye: Position): SeenTile[] {
  const { sightTiles, minVisibleBrightness } = state.config.players;
  const { x: eyeX, y: eyeY } = tileOf(eye);
  const region = overlap(squareAround(eyeX, eyeY, sightTiles), boundsOf(grid.map));
  const { width } = region;
  const { brightness, pixels, inField } = emptyScratch(area(region));
  const canvas: Canvas = { region, onMap: region, brightness, pixels };
  paintCanvas(state, grid, canvas);

  // The tiles beside a player are always seen, the diagonal ones too.
  const squaredRadius = Math.max(2, sightTiles * sightTiles);
  // Only the lit part needs a scan. One tile of margin takes in those neighbours, and the walls that face the light.
  const part = overlap(grow(litPart(canvas, minVisibleBrightness, eyeX, eyeY), 1), region);
  const mark = (x: number, y: number): void => {
    inField[tileIndex(canvas, x, y)] = grid.cells[cellOf(grid, x, y)] | IN_SIGHT;
  };
  scanField(grid, eyeX, eyeY, squaredRadius, mark, part);

  const dark = isDark(state);
  const tiles: SeenTile[] = [];
  for (let y = part.y; y < part.y + part.height; y++) {
    for (let x = part.x, index = tileIndex(canvas, x, y); x < part.x + part.width; x++, index++) {
      const traits = inField[index];
      if (traits === 0) continue;
      const lit =
        !dark || traits & CLEAR
          ? index
          : brightestInFront(brightness, inField, index, Math.sign(eyeX - x), Math.sign(eyeY - y) * width);
      const level = lit < 0 ? 0 : brightness[lit];
      if (level < minVisibleBrightness && Math.max(Math.abs(x - eyeX), Math.abs(y - eyeY)) > 1) continue;
      const pixel = lit < 0 ? 0 : pixels[lit];
      tiles.push({
        position: { x, y },
        terrain: TERRAIN_OF_TRAITS[traits - IN_SIGHT],
        brightness: level,
        color: [pixel & 255, (pixel >> 8) & 255, (pixel >> 16) & 255],
      });
    }
  }
  return tiles;
}

/** The smallest region that holds the eye and every tile that is bright enough. In the dark it is a few tiles. */
function litPart({ region, brightness }: Canvas, leastBrightness: number, eyeX: number, eyeY: number): Region {
  let left = eyeX;
  let right = eyeX;
  let top = eyeY;
  let bottom = eyeY;
  for (let y = region.y, index = 0; y < region.y + region.height; y++) {
    for (let x = region.x; x < region.x + region.width; x++, index++) {
      if (brightness[index] < leastBrightness) continue;
      left = Math.min(left, x);
      right = Math.max(right, x);
      top = Math.min(top, y);
      bottom = Math.max(bottom, y);
    }
  }
  return { x: left, y: top, width: right - left + 1, height: bottom - top + 1 };
}

/**
 * A wall shows the light of the tile in front of it. This is the index of the brightest clear tile in view that touches
 * the wall on the side of the eye, or -1. Adding `stepX` or `stepY` to an index goes one tile towards the eye.
 */
function brightestInFront(
  brightness: Uint8Array,
  inField: Uint8Array,
  index: number,
  stepX: number,
  stepY: number,
): number {
  let best = -1;
  for (let side = 1; side <= 3; side++) {
    const front = index + (side & 1 ? stepX : 0) + (side & 2 ? stepY : 0);
    if (inField[front] & CLEAR && (best < 0 || brightness[front] > brightness[best])) best = front;
  }
  return best;
}
