import type { Region } from "../grid/region.js";

/** A light map while it is painted. Its arrays may be longer than the region needs. */
export interface Canvas {
  readonly region: Region;
  /** The part of the region that lies on the map. Light falls nowhere else. */
  readonly onMap: Region;
  readonly brightness: Uint8Array;
  /** The four bytes of each tile's colour, as one word. */
  readonly pixels: Int32Array;
}

/** Four bytes as one word, with red lowest. Fractions are cut off. */
export function packPixel(red: number, green: number, blue: number, alpha: number): number {
  return red | (green << 8) | (blue << 16) | (alpha << 24);
}

export function tileIndex({ region }: Canvas, x: number, y: number): number {
  return (y - region.y) * region.width + x - region.x;
}

/** Adds the colour of `given` to a tile, and raises the tile's brightness to the alpha byte of `given`. */
export function paintTile(brightness: Uint8Array, pixels: Int32Array, index: number, given: number): void {
  // `Math.max` without a branch: where pools of light overlap, the processor cannot guess the winner.
  const level = brightness[index];
  const lead = level - (given >>> 24);
  brightness[index] = level - (lead & (lead >> 31));

  // A saturating add of all four bytes at once: each sum stops at 255, so the tile's alpha stays there.
  const pixel = pixels[index];
  const low = ((pixel & 0x7f7f7f7f) + (given & 0x7f7f7f7f)) | 0;
  const high = (pixel | given) & ~0x7f7f7f7f;
  const overflow = high & ((pixel & given) | low);
  pixels[index] = low | high | (overflow - (overflow >>> 7));
}
