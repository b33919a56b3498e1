import type { LightStyle } from "../model/config.js";

/** What one style of light gives a tile, by squared distance below the squared radius. */
export interface Falloff {
  readonly brightness: Uint8Array;
  /** Packed as `packPixel` does, with no alpha. */
  readonly colors: Int32Array;
}

const pixel = new Int32Array(1);
const pixelBytes = new Uint8Array(pixel.buffer);

/** Four bytes as the word that they make in memory, on a machine of either byte order. */
export function packPixel(red: number, green: number, blue: number, alpha: number): number {
  pixelBytes[0] = red;
  pixelBytes[1] = green;
  pixelBytes[2] = blue;
  pixelBytes[3] = alpha;
  return pixel[0];
}

/** intensity × (1 − d²/r²)², rounded half up. All terms are whole numbers far below 2⁵³, so it is exact. */
export function brightnessAtDistance({ radius, intensity }: LightStyle, squaredDistance: number): number {
  const squaredRadius = radius * radius;
  const left = Math.max(0, squaredRadius - squaredDistance);
  const scale = squaredRadius * squaredRadius;
  return Math.floor((2 * intensity * left * left + scale) / (2 * scale));
}

const falloffs = new WeakMap<LightStyle, Falloff>();

export function falloffOf(style: LightStyle): Falloff {
  let falloff = falloffs.get(style);
  if (falloff === undefined) {
    falloff = tabulate(style);
    falloffs.set(style, falloff);
  }
  return falloff;
}

function tabulate(style: LightStyle): Falloff {
  const [red, green, blue] = style.color;
  const brightness = new Uint8Array(style.radius * style.radius);
  const colors = new Int32Array(brightness.length);
  for (let squaredDistance = 0; squaredDistance < brightness.length; squaredDistance++) {
    const level = brightnessAtDistance(style, squaredDistance);
    const share = (channel: number): number => Math.floor((level * channel) / 255);
    brightness[squaredDistance] = level;
    colors[squaredDistance] = packPixel(share(red), share(green), share(blue), 0);
  }
  return { brightness, colors };
}
