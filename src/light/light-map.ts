import { castShadows } from "../grid/field-of-view.js";
import type { Grid } from "../grid/grid.js";
import { boundsOf } from "../grid/map.js";
import { area, overlap, type Region } from "../grid/region.js";
import type { GameState } from "../model/state.js";
import { paintAmbient } from "./ambient.js";
import { FULL_BRIGHTNESS } from "./brightness.js";
import { type Canvas, packPixel, paintTile, tileIndex } from "./canvas.js";
import { falloffTable } from "./falloff.js";
import { isDark, lightsOf, type PointLight } from "./sources.js";
import { LARGEST_STAMP_RADIUS, stampLight } from "./stamp.js";

/** The light on a rectangle of tiles, row by row. The arrays are the caller's to keep or change. */
export interface LightMap extends Region {
  /** One byte a tile: the brightest of its lights and its ambient level. */
  readonly brightness: Uint8Array;
  /** Four bytes a tile: the sum of its lights' colours, with alpha 255. It fits `ImageData`. */
  readonly rgba: Uint8ClampedArray<ArrayBuffer>;
}

const BLACK = packPixel(0, 0, 0, 255);
const WHITE = packPixel(255, 255, 255, 255);
const IS_BIG_ENDIAN = new Uint8Array(Int32Array.of(1).buffer)[0] === 0;

export function paintLightMap(state: GameState, grid: Grid, region: Region, lights = lightsOf): LightMap {
  const brightness = new Uint8Array(area(region));
  const pixels = new Int32Array(area(region));
  paintCanvas(state, grid, { region, onMap: overlap(region, boundsOf(grid.map)), brightness, pixels }, lights);
  const rgba = new Uint8ClampedArray(pixels.buffer);
  // Reversing the words and then all the bytes puts red first in each word.
  if (IS_BIG_ENDIAN) {
    pixels.reverse();
    rgba.reverse();
  }
  const { x, y, width, height } = region;
  return { x, y, width, height, brightness, rgba };
}

/** Paints ambient light and then every light. The canvas's `brightness` must be all 0 at the start. */
export function paintCanvas(state: GameState, grid: Grid, canvas: Canvas, lights = lightsOf): void {
  const tiles = area(canvas.region);
  const dark = isDark(state);
  fillWords(canvas.pixels, tiles, dark ? BLACK : WHITE);
  if (!dark) canvas.brightness.fill(FULL_BRIGHTNESS, 0, tiles);
  else if (area(canvas.onMap) > 0) {
    paintAmbient(state, grid, canvas);
    for (const light of lights(state)) paintLight(canvas, grid, light);
  }
}

/** `words.fill` by doubling. V8's own writes one word at a time, and takes over twice as long. */
function fillWords(words: Int32Array, count: number, word: number): void {
  words.fill(word, 0, 512);
  for (let filled = 512; filled < count; filled *= 2) words.copyWithin(filled, 0, filled);
}

function paintLight(canvas: Canvas, grid: Grid, light: PointLight): void {
  const { onMap, brightness, pixels } = canvas;
  const { x, y, beam } = light;
  const { radius, cone } = beam;
  // The tiles between the light and the nearest edge of the canvas: negative if it stands outside.
  const margin = Math.min(x - onMap.x, y - onMap.y, onMap.x + onMap.width - 1 - x, onMap.y + onMap.height - 1 - y);
  if (margin <= -radius) return;
  const falloff = falloffTable(beam);
  if (radius <= LARGEST_STAMP_RADIUS && cone === undefined) {
    stampLight(canvas, grid, light, falloff);
    return;
  }
  const { width } = canvas.region;
  const origin = tileIndex(canvas, x, y);
  castShadows(grid, { x, y, squaredRadius: radius * radius - 1, region: onMap, cone }, (across, from, to, isColumn) => {
    const middle = origin + (isColumn ? across : across * width);
    paintRun(brightness, pixels, falloff, middle, isColumn ? width : 1, across * across, from, to);
  });
}

/** Paints a straight run of tiles. It is no closure, since V8 checks a captured variable on every use. */
function paintRun(
  brightness: Uint8Array,
  pixels: Int32Array,
  falloff: Int32Array,
  middle: number,
  step: number,
  squaredDepth: number,
  from: number,
  to: number,
): void {
  for (let along = from; along <= to; along++) {
    const given = falloff[squaredDepth + Math.imul(along, along)];
    paintTile(brightness, pixels, (middle + Math.imul(along, step)) | 0, given);
  }
}
