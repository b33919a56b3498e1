import { type Cone, isInCone } from "../grid/cone.js";
import type { LightStyle } from "../model/config.js";
import { packPixel } from "./canvas.js";

/** All that decides what a light gives the tiles round it. */
export interface Beam extends LightStyle {
  readonly cone?: Cone;
}

/**
 * What a light gives the tile at an offset from it, if no shadow falls there. Every use of light asks this one function.
 * It is intensity × (1 − d²/r²)², rounded half up. All terms are whole numbers far below 2⁵³, so it is exact.
 */
export function brightnessAtOffset({ radius, intensity, cone }: Beam, dx: number, dy: number): number {
  const squaredRadius = radius * radius;
  const left = squaredRadius - dx * dx - dy * dy;
  if (left <= 0 || (cone !== undefined && !isInCone(cone, dx, dy))) return 0;
  const scale = squaredRadius * squaredRadius;
  return Math.floor((2 * intensity * left * left + scale) / (2 * scale));
}

/** What a light adds to the colour of a tile that it gives `brightness`, as a pixel with no alpha. */
export function colorAtBrightness({ color: [red, green, blue] }: LightStyle, brightness: number): number {
  const share = (channel: number): number => Math.floor((brightness * channel) / 255);
  return packPixel(share(red), share(green), share(blue), 0);
}
