import { between, groundDistance, tileOf } from "../../grid/position.js";
import { type FloorMemory, type PlayerView, type Position, type Terrain, terrainAt } from "../../index.js";

// The codes of an atlas's cells.
export const UNKNOWN = 0;
export const SOLID = 1;
export const CLOSED_DOOR = 2;
/** A player can stand on any cell whose code is `GROUND` or higher. */
export const GROUND = 3;
export const HIDING_SPOT = 4;
export const EXIT = 5;

function cellOf(terrain: Terrain): number {
  switch (terrain) {
    case "floor":
    case "litFloor":
    case "openDoor":
      return GROUND;
    case "wall":
    case "window":
    case "lockedDoor":
      return SOLID;
    case "closedDoor":
      return CLOSED_DOOR;
    case "hidingSpot":
      return HIDING_SPOT;
  }
}

/** The eight directions. Straight steps come first, so that the straighter of two equal routes wins. */
export const STEPS = [
  [1, 0],
  [0, 1],
  [-1, 0],
  [0, -1],
  [1, 1],
  [-1, 1],
  [-1, -1],
  [1, -1],
] as const;

/** A bot's map of the tiles that it has seen. An atlas is never changed once it is made, which keeps bots pure. */
export interface Atlas {
  /** An atlas reaches from (0, 0) to the farthest tile seen. */
  readonly width: number;
  readonly height: number;
  readonly cells: Uint8Array;
  readonly hasExit: boolean;
}

export const BLANK_ATLAS: Atlas = { width: 0, height: 0, cells: new Uint8Array(), hasExit: false };

export function cellAt({ width, height, cells }: Atlas, x: number, y: number): number {
  return x < 0 || y < 0 || x >= width || y >= height ? UNKNOWN : cells[y * width + x];
}

/** Every tile of plain ground, row by row. */
export function groundOf({ width, cells }: Atlas): Position[] {
  const tiles: Position[] = [];
  for (let cell = cells.indexOf(GROUND); cell >= 0; cell = cells.indexOf(GROUND, cell + 1))
    tiles.push({ x: cell % width, y: Math.floor(cell / width) });
  return tiles;
}

/**
 * For each list of tiles, the last atlas that it was added to. `LazyView` reuses a list while the player sees the same
 * tiles, so `chart` can skip it.
 */
const chartedIn = new WeakMap<PlayerView["tiles"], Atlas>();

/** Adds the tiles of a view to an atlas. Returns the same atlas if the view shows nothing new. */
export function chart(atlas: Atlas, view: PlayerView): Atlas {
  const { self, tiles } = view;
  const changes: [x: number, y: number, cell: number][] = [];
  // A player always sees the adjacent tiles. So these two count as solid unless the view shows them below.
  const here = tileOf(self.position);
  if (cellAt(atlas, here.x + 1, here.y) === UNKNOWN) changes.push([here.x + 1, here.y, SOLID]);
  if (cellAt(atlas, here.x, here.y + 1) === UNKNOWN) changes.push([here.x, here.y + 1, SOLID]);
  if (changes.length === 0 && chartedIn.get(tiles) === atlas) return atlas;
  for (const { position, terrain } of tiles) {
    const known = cellAt(atlas, position.x, position.y);
    const cell = cellOf(terrain);
    if (known !== cell && known !== EXIT) changes.push([position.x, position.y, cell]);
  }
  for (const { x, y } of exitsOf(view)) if (cellAt(atlas, x, y) !== EXIT) changes.push([x, y, EXIT]);
  const charted = changes.length === 0 ? atlas : withCells(atlas, changes);
  chartedIn.set(tiles, charted);
  return charted;
}

/** Makes an atlas from a memory of `remember`. The tiles just past a known edge of the map count as solid. */
export function chartMemory(memory: FloorMemory): Atlas {
  // `terrainAt` throws if the memory is damaged, so it is called before the memory's size is trusted.
  terrainAt(memory, { x: 0, y: 0 });
  const { mapWidth, mapHeight } = memory;
  const width = memory.x + memory.width + (mapWidth === undefined ? 0 : 1);
  const height = memory.y + memory.height + (mapHeight === undefined ? 0 : 1);
  const cells = new Uint8Array(width * height);
  for (let y = memory.y; y < height; y++) {
    for (let x = memory.x; x < width; x++) {
      const terrain = x === mapWidth || y === mapHeight ? "wall" : terrainAt(memory, { x, y });
      if (terrain !== null) cells[y * width + x] = cellOf(terrain);
    }
  }
  return withCells(
    { width, height, cells, hasExit: false },
    exitsOf(memory).map(({ x, y }) => [x, y, EXIT]),
  );
}

/** The tiles of the exit markers of a map, a view or a memory. */
export function exitsOf({ markers }: Pick<FloorMemory, "markers">): Position[] {
  return markers.filter(({ name }) => name === "exit").map(({ position }) => tileOf(position));
}

function withCells(atlas: Atlas, changes: readonly (readonly [number, number, number])[]): Atlas {
  let { width, height, hasExit } = atlas;
  for (const [x, y, cell] of changes) {
    width = Math.max(width, x + 1);
    height = Math.max(height, y + 1);
    hasExit ||= cell === EXIT;
  }
  const cells = new Uint8Array(width * height);
  if (width === atlas.width) cells.set(atlas.cells);
  else
    for (let y = 0; y < atlas.height; y++)
      cells.set(atlas.cells.subarray(y * atlas.width, (y + 1) * atlas.width), y * width);
  for (const [x, y, cell] of changes) cells[y * width + x] = cell;
  return { width, height, cells, hasExit };
}

/** Whether the straight line crosses only known ground. This is a rough test of line of sight. */
export function isClearLine(atlas: Atlas, from: Position, to: Position): boolean {
  const steps = Math.ceil(2 * groundDistance(from, to));
  for (let step = 0; step < steps; step++) {
    const { x, y } = tileOf(between(from, to, step / steps));
    if (cellAt(atlas, x, y) < GROUND) return false;
  }
  return true;
}
