import { scanField } from "../grid/field-of-view.js";
import type { Grid } from "../grid/grid.js";
import { boundsOf } from "../grid/map.js";
import { area, contains, overlap, type Region } from "../grid/region.js";
import { LARGEST_TABLE_RADIUS } from "../grid/sector-table.js";
import type { GameState } from "../model/state.js";
import { ambientLevels } from "./ambient.js";
import { FULL_BRIGHTNESS } from "./brightness.js";
import { addSaturated, type Canvas, larger, packPixel, tileIndex } from "./canvas.js";
import { brightnessAtOffset, colorAtBrightness } from "./falloff.js";
import { isDark, type Light, lightsOf } from "./sources.js";
import { stampLight } from "./stamp.js";

/** The light on a rectangle of tiles, row by row. The arrays are the caller's to keep or change. */
export interface LightMap extends Region {
  /** One byte a tile: the brightest of its lights and its ambient level. */
  readonly brightness: Uint8Array;
  /** Four bytes a tile: the sum of its lights' colours, with alpha 255. It fits `ImageData`. */
  readonly rgba: Uint8ClampedArray<ArrayBuffer>;
}

const BLACK = packPixel(0, 0, 0, 255);
const WHITE = packPixel(255, 255, 255, 255);
const FAINTEST_GREY = packPixel(1, 1, 1, 0);

export function paintLightMap(state: GameState, grid: Grid, region: Region, lights = lightsOf): LightMap {
  const brightness = new Uint8Array(area(region));
  const pixels = new Int32Array(area(region));
  if (isDark(state)) {
    const canvas: Canvas = { region, onMap: overlap(region, boundsOf(grid.map)), brightness, pixels };
    pixels.fill(BLACK);
    if (area(canvas.onMap) > 0) {
      paintAmbient(canvas, ambientLevels(state, grid, canvas.onMap));
      for (const light of lights(state)) paintLight(canvas, grid, light);
    }
  } else {
    brightness.fill(FULL_BRIGHTNESS);
    pixels.fill(WHITE);
  }
  const { x, y, width, height } = region;
  return { x, y, width, height, brightness, rgba: new Uint8ClampedArray(pixels.buffer) };
}

function paintAmbient(canvas: Canvas, levels: Uint8Array | null): void {
  if (levels === null) return;
  const { onMap, brightness, pixels } = canvas;
  for (let row = 0; row < onMap.height; row++) {
    const first = tileIndex(canvas, onMap.x, onMap.y + row);
    for (let column = 0; column < onMap.width; column++) {
      const level = levels[row * onMap.width + column];
      brightness[first + column] = level;
      pixels[first + column] = BLACK | Math.imul(level, FAINTEST_GREY);
    }
  }
}

function paintLight(canvas: Canvas, grid: Grid, light: Light): void {
  const { onMap } = canvas;
  const { radius, cone } = light.beam;
  const missesCanvas =
    light.x + radius <= onMap.x ||
    light.y + radius <= onMap.y ||
    light.x - radius >= onMap.x + onMap.width - 1 ||
    light.y - radius >= onMap.y + onMap.height - 1;
  if (missesCanvas) return;
  // A stamp takes longer to make than a scan, and a cone would need a new one each time that it turns.
  if (radius <= LARGEST_TABLE_RADIUS && cone === undefined) stampLight(canvas, grid, light);
  else scanLight(canvas, grid, light);
}

function scanLight(canvas: Canvas, grid: Grid, { x: lightX, y: lightY, beam }: Light): void {
  const { onMap, brightness, pixels } = canvas;
  scanField(grid, lightX, lightY, beam.radius * beam.radius - 1, (x, y) => {
    if (!contains(onMap, x, y)) return;
    const index = tileIndex(canvas, x, y);
    const level = brightnessAtOffset(beam, x - lightX, y - lightY);
    brightness[index] = larger(brightness[index], level);
    pixels[index] = addSaturated(pixels[index], colorAtBrightness(beam, level));
  });
}
