import { type Cone, isInCone } from "../grid/cone.js";
import type { LightStyle } from "../model/config.js";
import { packPixel } from "./canvas.js";

/** All that decides what a light gives the tiles round it. */
export interface Beam extends LightStyle {
  readonly cone?: Cone;
}

/** What a light gives the tile at an offset from it, if no shadow falls there. */
export function brightnessAtOffset({ radius, intensity, cone }: Beam, dx: number, dy: number): number {
  const squared = dx * dx + dy * dy;
  if (squared >= radius * radius || (cone !== undefined && !isInCone(cone, dx, dy))) return 0;
  return brightnessAtSquared(radius, intensity, squared);
}

/** intensity × (1 − d²/r²)², rounded half up. All terms are whole numbers far below 2⁵³, so it is exact. */
function brightnessAtSquared(radius: number, intensity: number, squaredDistance: number): number {
  const squaredRadius = radius * radius;
  const left = squaredRadius - squaredDistance;
  const scale = squaredRadius * squaredRadius;
  return Math.floor((2 * intensity * left * left + scale) / (2 * scale));
}

/** At 16 kB for the largest radius, they take 4 MB at most. */
const MOST_TABLES = 256;
const tables = new Map<number, Int32Array>();
/** Most lights look like the one before, and their key is too large a number for V8 to look up quickly. */
let last: { readonly look: number; readonly radius: number; readonly table: Int32Array } | undefined;

/**
 * By squared distance, the colour that a light adds to a tile, with the brightness that it gives in place of alpha.
 * Tables are kept by value, since a light that moves is a new object each time.
 */
export function falloffTable({ radius, intensity, color }: LightStyle): Int32Array {
  const look = packPixel(color[0], color[1], color[2], intensity);
  if (last?.look === look && last.radius === radius) return last.table;
  const key = look * 128 + radius;
  let table = tables.get(key);
  if (table === undefined) {
    table = new Int32Array(radius * radius);
    for (let squared = 0; squared < table.length; squared++) {
      const level = brightnessAtSquared(radius, intensity, squared);
      table[squared] = packPixel((level * color[0]) / 255, (level * color[1]) / 255, (level * color[2]) / 255, level);
    }
    if (tables.size === MOST_TABLES) tables.clear();
    tables.set(key, table);
  }
  last = { look, radius, table };
  return table;
}
