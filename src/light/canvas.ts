import type { Region } from "../grid/region.js";

/** A light map while it is painted. */
export interface Canvas {
  readonly region: Region;
  /** The part of the region that lies on the map. Light falls nowhere else. */
  readonly onMap: Region;
  readonly brightness: Uint8Array;
  /** The four bytes of each tile's colour, as one word. */
  readonly pixels: Int32Array;
}

const word = new Int32Array(1);
const bytes = new Uint8Array(word.buffer);

/** Four bytes as the word that they make in memory, on a machine of either byte order. */
export function packPixel(red: number, green: number, blue: number, alpha: number): number {
  bytes[0] = red;
  bytes[1] = green;
  bytes[2] = blue;
  bytes[3] = alpha;
  return word[0];
}

export function tileIndex({ region }: Canvas, x: number, y: number): number {
  return (y - region.y) * region.width + x - region.x;
}

/** `Math.max` of two bytes without a branch: where pools of light overlap, the processor cannot guess the winner. */
export function larger(a: number, b: number): number {
  return a - ((a - b) & ((a - b) >> 31));
}

/** Adds four pairs of bytes at once, each sum stopping at 255. */
export function addSaturated(a: number, b: number): number {
  const low = ((a & 0x7f7f7f7f) + (b & 0x7f7f7f7f)) | 0;
  const high = (a | b) & ~0x7f7f7f7f;
  const overflow = high & ((a & b) | low);
  return low | high | (overflow - (overflow >>> 7));
}
