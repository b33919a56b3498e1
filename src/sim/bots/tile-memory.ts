import { tileKey, tileOf } from "../../grid/position.js";
import type { FloorMemory, PlayerView, Position } from "../../index.js";
import { WardlightError } from "../../kernel/errors.js";
import { includesTile } from "../../kernel/sorted-tiles.js";
import { type Atlas, BLANK_ATLAS, cellAt, chart, chartMemory } from "./atlas.js";

/**
 * What a bot has seen of one floor. Make it with `rememberTiles` or `remember`, and pass it to `rememberedTile`,
 * `routeTo` or `routeIntoUnknown`.
 */
export interface TileMemory {
  readonly depth: number;
  readonly floorsEntered?: number;
}

/** The private contents of a `TileMemory` from `rememberTiles`. */
export interface Remembered extends TileMemory {
  readonly atlas: Atlas;
  /** The latest views that showed light, oldest first. Only a route with a `lightCost` reads them. */
  readonly glimpses: readonly PlayerView[];
}

/** Indexed by the atlas's cell codes. */
const TILES = ["unknown", "solid", "closedDoor", "ground", "hidingSpot", "exit"] as const;

/** A tile as a bot remembers it. Walls, windows and locked doors are all `"solid"`. */
export type RememberedTile = "unknown" | "solid" | "closedDoor" | "ground" | "hidingSpot" | "exit";

/** Lights move, so they are soon forgotten. A light that stays is seen again before the bot walks into it. */
const LIGHT_KEPT_MS = 4000;
const MOST_GLIMPSES = 8;

/**
 * Returns a memory with the tiles of a view added. The view may be the bot's own or a teammate's. On another floor, the
 * memory starts empty.
 *
 * @example
 * const tiles = team.reduce((all, { view }) => rememberTiles(all, view), rememberTiles(memory, view));
 */
export function rememberTiles(memory: TileMemory | undefined, view: PlayerView): TileMemory {
  const { depth, floorsEntered, timeMs, tiles } = view;
  const isSameFloor = memory?.depth === depth && memory.floorsEntered === floorsEntered;
  const kept = isSameFloor ? (memory as Partial<Remembered> & TileMemory) : undefined;
  const glimpses = (kept?.glimpses ?? []).filter((old) => timeMs - old.timeMs < LIGHT_KEPT_MS).slice(1 - MOST_GLIMPSES);
  if (tiles.some(({ brightness }) => brightness > 0)) glimpses.push(view);
  const remembered: Remembered = {
    depth,
    floorsEntered,
    atlas: chart(kept ? atlasOf(kept) : BLANK_ATLAS, view),
    glimpses,
  };
  return remembered;
}

/** What was last seen on the tile of a position. */
export function rememberedTile(memory: TileMemory, position: Position): RememberedTile {
  const { x, y } = tileOf(position);
  return TILES[cellAt(atlasOf(memory), x, y)];
}

const atlases = new WeakMap<TileMemory, Atlas>();

export function atlasOf(memory: TileMemory): Atlas {
  const own = (memory as Partial<Remembered>).atlas ?? atlases.get(memory);
  if (own !== undefined) return own;
  const atlas = chartMemory(memory as FloorMemory);
  atlases.set(memory, atlas);
  return atlas;
}

/** Makes a test for tiles that were lit recently. The rim of a light is too dim to see, so its radius is used too. */
export function litTest(memory: TileMemory): (x: number, y: number) => boolean {
  if (!("glimpses" in memory)) {
    const fix = "Pass one from rememberTiles, or price the light with extraCost";
    throw new WardlightError("invalidInput", `route: lightCost: a memory from remember holds no light. ${fix}.`);
  }
  const { glimpses } = memory as Remembered;
  const keys = new Set<number>();
  for (const { tiles } of glimpses)
    for (const { position, brightness } of tiles) if (brightness > 0) keys.add(tileKey(position));
  // Only lights in sight count, since the radius of a light round a corner would reach through the walls.
  const latest = glimpses.at(-1);
  const lights =
    latest?.lights.filter(
      ({ position, coneDegrees }) => coneDegrees === undefined && includesTile(latest.tiles, tileOf(position)),
    ) ?? [];
  return (x, y) =>
    keys.has(tileKey({ x, y })) ||
    lights.some(
      ({ position, radius }) =>
        (position.x - x) * (position.x - x) + (position.y - y) * (position.y - y) < radius * radius,
    );
}
