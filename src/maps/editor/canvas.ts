import type { Region, Terrain } from "../../index.js";

/**
 * Where several things share a tile, the last in this list wins. The order of layers says how art is stacked, and
 * nothing about where a body can go: a door counts over its wall, and a wall over its floor, whichever is on top.
 */
const RANKS: Readonly<Record<Terrain, number>> = {
  floor: 1,
  litFloor: 2,
  wall: 3,
  hidingSpot: 4,
  window: 5,
  closedDoor: 6,
  openDoor: 7,
  lockedDoor: 8,
};

/** Every terrain, by its rank. */
export const TERRAIN_PRECEDENCE = Object.keys(RANKS) as readonly Terrain[];

/** 0 is left for a tile that nothing has painted. */
export function rankOf(terrain: Terrain): number {
  return RANKS[terrain];
}

export function strongestOf(terrains: readonly Terrain[]): Terrain | undefined {
  return TERRAIN_PRECEDENCE.filter((terrain) => terrains.includes(terrain)).at(-1);
}

/** The map while it is painted: a rank for each tile of a region, in the editor's coordinates. */
export interface Canvas extends Region {
  readonly ranks: Uint8Array;
}

export function createCanvas({ x, y, width, height }: Region): Canvas {
  return { x, y, width, height, ranks: new Uint8Array(width * height) };
}

/** Paints row `y` from `left` up to but not including `right`, where that is on the canvas. Returns how many tiles. */
export function paintRow(canvas: Canvas, y: number, left: number, right: number, rank: number): number {
  const { ranks, width } = canvas;
  const row = y - canvas.y;
  if (row < 0 || row >= canvas.height) return 0;
  const start = row * width + Math.max(0, left - canvas.x);
  const end = row * width + Math.min(width, right - canvas.x);
  for (let index = start; index < end; index++) ranks[index] = Math.max(ranks[index], rank);
  return Math.max(0, end - start);
}

export function terrainOn({ ranks, width }: Canvas, column: number, row: number): Terrain | undefined {
  const rank = ranks[row * width + column];
  return rank === 0 ? undefined : TERRAIN_PRECEDENCE[rank - 1];
}
