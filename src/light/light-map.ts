import { scanField } from "../grid/field-of-view.js";
import { cellOf, type Grid } from "../grid/grid.js";
import { boundsOf } from "../grid/map.js";
import { CENTRE, COLUMN, COVER, DEPTH, ENTRY_SIZE, LARGEST_TABLE_RADIUS, octantTable } from "../grid/octant-table.js";
import { area, contains, overlap, type Region } from "../grid/region.js";
import { CLEAR } from "../grid/terrain.js";
import type { GameState } from "../model/state.js";
import { ambientLevels } from "./ambient.js";
import { FULL_BRIGHTNESS } from "./brightness.js";
import { type Falloff, falloffOf, packPixel } from "./falloff.js";
import { isDark, type Light, lightsOf } from "./sources.js";

/** The light on a rectangle of tiles, row by row. The arrays are the caller's to keep or change. */
export interface LightMap extends Region {
  /** One byte a tile: the brightest of its lights and its ambient level. */
  readonly brightness: Uint8Array;
  /** Four bytes a tile: the sum of its lights' colours, with alpha 255. It fits `ImageData`. */
  readonly rgba: Uint8ClampedArray<ArrayBuffer>;
}

interface Canvas {
  readonly region: Region;
  /** The part of the region that lies on the map. */
  readonly onMap: Region;
  readonly brightness: Uint8Array;
  readonly pixels: Int32Array;
}

const BLACK = packPixel(0, 0, 0, 255);
const WHITE = packPixel(255, 255, 255, 255);
const FAINTEST_GREY = packPixel(1, 1, 1, 0);

export function paintLightMap(state: GameState, grid: Grid, region: Region): LightMap {
  const brightness = new Uint8Array(area(region));
  const pixels = new Int32Array(area(region));
  if (isDark(state)) {
    const canvas: Canvas = { region, onMap: overlap(region, boundsOf(grid.map)), brightness, pixels };
    pixels.fill(BLACK);
    if (area(canvas.onMap) > 0) {
      paintAmbient(canvas, ambientLevels(state, grid, canvas.onMap));
      for (const light of lightsOf(state)) paintLight(canvas, grid, light);
    }
  } else {
    brightness.fill(FULL_BRIGHTNESS);
    pixels.fill(WHITE);
  }
  const { x, y, width, height } = region;
  return { x, y, width, height, brightness, rgba: new Uint8ClampedArray(pixels.buffer) };
}

function paintAmbient({ region, onMap, brightness, pixels }: Canvas, levels: Uint8Array | null): void {
  if (levels === null) return;
  for (let row = 0; row < onMap.height; row++) {
    const first = (onMap.y + row - region.y) * region.width + onMap.x - region.x;
    for (let column = 0; column < onMap.width; column++) {
      const level = levels[row * onMap.width + column];
      brightness[first + column] = level;
      pixels[first + column] = BLACK | Math.imul(level, FAINTEST_GREY);
    }
  }
}

function paintLight(canvas: Canvas, grid: Grid, light: Light): void {
  const { onMap } = canvas;
  const { radius } = light.style;
  const missesCanvas =
    light.x + radius <= onMap.x ||
    light.y + radius <= onMap.y ||
    light.x - radius >= onMap.x + onMap.width - 1 ||
    light.y - radius >= onMap.y + onMap.height - 1;
  if (missesCanvas) return;
  const falloff = falloffOf(light.style);
  if (radius <= LARGEST_TABLE_RADIUS) {
    paintByTable(canvas, grid, light, falloff);
  } else {
    scanField(grid, light.x, light.y, radius * radius - 1, (x, y) => {
      paintTile(canvas, falloff, x, y, (x - light.x) * (x - light.x) + (y - light.y) * (y - light.y));
    });
  }
}

/** The x and y of one step in depth, then of one step in column. Neighbours in this list share an edge. */
const OCTANTS = [
  [1, 0, 0, 1],
  [0, 1, 1, 0],
  [0, 1, -1, 0],
  [-1, 0, 0, 1],
  [-1, 0, 0, -1],
  [0, -1, -1, 0],
  [0, -1, 1, 0],
  [1, 0, 0, -1],
] as const;

function paintByTable(canvas: Canvas, grid: Grid, light: Light, falloff: Falloff): void {
  const table = octantTable(light.style.radius);
  paintTile(canvas, falloff, light.x, light.y, 0);
  for (let octant = 0; octant < OCTANTS.length; octant++) {
    const [depthX, depthY, columnX, columnY] = OCTANTS[octant];
    let open = -1;
    for (let entry = 0; entry < table.length && open !== 0; entry += ENTRY_SIZE) {
      if ((open & table[entry + COVER]) === 0) continue;
      const depth = table[entry + DEPTH];
      const column = table[entry + COLUMN];
      const x = light.x + depth * depthX + column * columnX;
      const y = light.y + depth * depthY + column * columnY;
      if ((grid.cells[cellOf(grid, x, y)] & CLEAR) === 0) open &= ~table[entry + COVER];
      else if ((open & table[entry + CENTRE]) === 0) continue;
      // Even octants leave their diagonal to the next, and odd ones their axis.
      if (column !== (octant & 1 ? 0 : depth)) paintTile(canvas, falloff, x, y, depth * depth + column * column);
    }
  }
}

function paintTile(canvas: Canvas, falloff: Falloff, x: number, y: number, squaredDistance: number): void {
  const { region, brightness, pixels } = canvas;
  if (!contains(canvas.onMap, x, y)) return;
  const tile = (y - region.y) * region.width + x - region.x;
  brightness[tile] = Math.max(brightness[tile], falloff.brightness[squaredDistance]);
  pixels[tile] = addSaturated(pixels[tile], falloff.colors[squaredDistance]);
}

/** Adds four pairs of bytes at once, each sum stopping at 255. */
function addSaturated(a: number, b: number): number {
  const low = ((a & 0x7f7f7f7f) + (b & 0x7f7f7f7f)) | 0;
  const overflow = ((a & b) | ((a | b) & low)) & 0x80808080;
  return low | ((a | b) & 0x80808080) | Math.imul(overflow >>> 7, 255);
}
