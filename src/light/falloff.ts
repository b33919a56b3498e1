import type { LightStyle } from "../model/config.js";
import { packPixel } from "./canvas.js";

/** intensity × (1 − d²/r²)², rounded half up. All terms are whole numbers far below 2⁵³, so it is exact. */
export function brightnessAtDistance({ radius, intensity }: LightStyle, squaredDistance: number): number {
  const squaredRadius = radius * radius;
  const left = Math.max(0, squaredRadius - squaredDistance);
  const scale = squaredRadius * squaredRadius;
  return Math.floor((2 * intensity * left * left + scale) / (2 * scale));
}

/** What a light adds to the colour of a tile that it gives `brightness`, as a pixel with no alpha. */
export function colorAtBrightness({ color: [red, green, blue] }: LightStyle, brightness: number): number {
  const share = (channel: number): number => Math.floor((brightness * channel) / 255);
  return packPixel(share(red), share(green), share(blue), 0);
}
