import * as ROT from "rot-js";
import { defaultConfig, type Position } from "wardlight";
import type { Floor } from "./floors.js";

export interface Picture {
  readonly brightness: Uint8Array;
  readonly rgba: Uint8ClampedArray;
}

export type Painter = (lights: readonly Position[], picture: Picture) => void;

export const TORCH = defaultConfig.lighting.carriedTorch;
export type LightStyle = typeof TORCH;
const OPAQUE_BLACK = new Uint32Array(Uint8Array.of(0, 0, 0, 255).buffer)[0];

/** rot.js reaches to just short of one tile past the range that it is given. */
function rangeOf(radius: number): number {
  return radius - 1;
}

export function blankPicture({ map }: Floor): Picture {
  const tiles = map.width * map.height;
  return {
    brightness: new Uint8Array(tiles),
    rgba: new Uint8ClampedArray(new Uint32Array(tiles).fill(OPAQUE_BLACK).buffer),
  };
}

export function clearPicture({ brightness, rgba }: Picture): void {
  brightness.fill(0);
  new Uint32Array(rgba.buffer).fill(OPAQUE_BLACK);
}

/** rot.js's quickest field of view, feeding typed arrays through falloff tables, with its closures built once. */
export function shadowcastingPainter({ map: { width, height }, isOpen }: Floor, style: LightStyle): Painter {
  const { radius, intensity, color } = style;
  const range = rangeOf(radius);
  const levels = Uint8Array.from({ length: radius ** 2 }, (_, squared) =>
    Math.round(intensity * (1 - squared / radius ** 2) ** 2),
  );
  const [reds, greens, blues] = color.map((channel) => levels.map((level) => (level * channel) / 255));
  const view = new ROT.FOV.RecursiveShadowcasting(isOpen);
  // The edges of its octants come twice, and must add their colour once.
  const lastLitBy = new Uint32Array(width * height);
  let serial = 0;
  let originX = 0;
  let originY = 0;
  let { brightness, rgba }: Picture = { brightness: new Uint8Array(), rgba: new Uint8ClampedArray() };

  const accumulate = (x: number, y: number): void => {
    if (x < 0 || y < 0 || x >= width || y >= height) return;
    const tile = y * width + x;
    if (lastLitBy[tile] === serial) return;
    lastLitBy[tile] = serial;
    const squared = (x - originX) * (x - originX) + (y - originY) * (y - originY);
    if (levels[squared] > brightness[tile]) brightness[tile] = levels[squared];
    rgba[4 * tile] += reds[squared];
    rgba[4 * tile + 1] += greens[squared];
    rgba[4 * tile + 2] += blues[squared];
  };
  return (lights, picture) => {
    ({ brightness, rgba } = picture);
    for (const { x, y } of lights) {
      serial++;
      originX = x;
      originY = y;
      view.compute(x, y, range, accumulate);
    }
  };
}

/** rot.js's own lighting, in one pass with no reflection, made afresh since its cache would hide moved lights' cost. */
export function lightingPainter({ map: { width, height }, isOpen }: Floor): Painter {
  const view = new ROT.FOV.RecursiveShadowcasting(isOpen);
  return (torches, { brightness, rgba }) => {
    const lighting = new ROT.Lighting(() => 0, { range: rangeOf(TORCH.radius), passes: 1 }).setFOV(view);
    for (const { x, y } of torches) lighting.setLight(x, y, [...TORCH.color]);
    lighting.compute((x, y, [red, green, blue]) => {
      if (x < 0 || y < 0 || x >= width || y >= height) return;
      const tile = y * width + x;
      brightness[tile] = Math.min(255, red);
      rgba[4 * tile] = red;
      rgba[4 * tile + 1] = green;
      rgba[4 * tile + 2] = blue;
    });
  };
}
