import type { GameMap } from "./map.js";
import type { Position } from "./position.js";

/**
 * Which members of a list stand on which tile.
 * Several may share a tile, so each tile has a linked list of their indexes.
 */
export interface TileIndex {
  readonly width: number;
  /** By tile: the index of its first member, plus `offset`. A smaller number is left over from an earlier index. */
  readonly firsts: Float64Array;
  readonly offset: number;
  /** By member: the next on its tile. */
  readonly next: number[];
  /** It turns false when a later index of the same map takes over the array `firsts`. */
  isValid: boolean;
}

const NONE = -1;

const indexes = new WeakMap<GameMap, TileIndex>();

/**
 * A map has one array for all its indexes.
 * Raising the offset empties that in constant time, whatever the size of the map.
 */
export function emptyTileIndex(map: GameMap): TileIndex {
  const last = indexes.get(map);
  const firsts = last?.firsts ?? new Float64Array(map.width * map.height);
  const index = {
    width: map.width,
    firsts,
    offset: last ? last.offset + last.next.length : 1,
    next: [],
    isValid: true,
  };
  if (last) last.isValid = false;
  indexes.set(map, index);
  return index;
}

/** The first member on a tile of the map, or -1. */
export function firstOn({ width, firsts, offset }: TileIndex, x: number, y: number): number {
  return Math.max(NONE, firsts[y * width + x] - offset) | 0;
}

export function link(index: TileIndex, { x, y }: Position, member: number): void {
  index.next[member] = firstOn(index, x, y);
  index.firsts[y * index.width + x] = index.offset + member;
}

export function unlink(index: TileIndex, { x, y }: Position, member: number): void {
  const { next } = index;
  let previous = firstOn(index, x, y);
  if (previous === member) {
    index.firsts[y * index.width + x] = index.offset + next[member];
    return;
  }
  while (next[previous] !== member) previous = next[previous];
  next[previous] = next[member];
}
