import { NO_TERRAIN, withTiles } from "../grid/known-terrain.js";
import { type Position, tileNumber, tileOf } from "../grid/position.js";
import { contains, type Region, squareAround } from "../grid/region.js";
import { TERRAIN } from "../grid/terrain.js";
import { bisect } from "../kernel/bisect.js";
import { WardlightError } from "../kernel/errors.js";
import { deepFreeze, sameJson } from "../kernel/json.js";
import { limits } from "../kernel/limits.js";
import { includesTile } from "../kernel/sorted-tiles.js";
import { show } from "../kernel/text.js";
import { check } from "../kernel/validate.js";
import type { GroundItem } from "../model/items.js";
import {
  adoptMemory,
  type FloorMemory,
  groundItemsSchema,
  type Located,
  markersSchema,
  memoryOf,
  rowByRow,
} from "./memory-format.js";
import { isView, type PlayerView } from "./view.js";

/**
 * The memory with a view added: the terrain, markers and ground items as last seen. It begins anew on another floor,
 * and is the same object if the view holds nothing new.
 *
 * @example
 * let memory: FloorMemory | undefined;
 * socket.on("view", (view) => (memory = remember(memory, view)));
 */
export function remember(memory: FloorMemory | null | undefined, view: PlayerView): FloorMemory {
  const given = memory === undefined || memory === null ? undefined : adoptMemory(memory, "remember: memory");
  const sight = sightOf(view);
  const isSameFloor = given?.depth === view.depth && given.floorsEntered === view.floorsEntered;
  const old = isSameFloor ? given : memoryOf(view, NO_TERRAIN, [], []);
  const known = withTiles(old, view.tiles, tileOf(view.self.position));
  const markers = replaceSeen(old.markers, check(markersSchema, view.markers, "remember: view.markers"), sight).things;
  const groundItems = itemsAfter(old.groundItems, view, sight);
  if (known === old && markers === old.markers && groundItems === old.groundItems) return old;
  return memoryOf(view, known, markers, groundItems);
}

/**
 * The remembered items after a view.
 * One that is seen elsewhere, or is in the player's hands, is forgotten where it was.
 */
function itemsAfter(old: readonly GroundItem[], view: PlayerView, sight: Sight): readonly GroundItem[] {
  const seen = check(groundItemsSchema, view.groundItems, "remember: view.groundItems");
  const { things, replaced } = replaceSeen(old, seen, sight);
  // Without tiles, a view may not show the place from which the player took an item.
  const held = view.tiles.length === 0 ? view.self.inventory : [];
  if (things === old && held.length === 0) return old;
  const moved = new Set([...held.map(({ id }) => id), ...seen.map(({ item }) => item.id)]);
  // Only an item that was not in sight before can be listed elsewhere too, so most calls need not read the whole list.
  for (const { item } of replaced) moved.delete(item.id);
  if (moved.size === 0) return things;
  const current = new Set<GroundItem>(seen);
  const left = [...things].filter((thing) => !moved.has(thing.item.id) || current.has(thing));
  return left.length === things.length ? things : left;
}

/**
 * The tiles that a view shows.
 * It checks them, since the view's holder may have changed them, as by scaling them to pixels.
 */
function sightOf(view: PlayerView): Sight {
  if (!isView(view) || !Array.isArray(view.tiles))
    throw new WardlightError(
      "invalidInput",
      `remember: view: got ${show(view)}. Pass a view from viewFor or patchView.`,
    );
  const { tiles, self } = view as PlayerView;
  if (tiles.length === 0) return sightBeside(tileOf(self.position));
  let left: number = limits.mapSideTiles;
  let right = 0;
  let last = -1;
  for (const tile of tiles) {
    const { x, y } = tile.position;
    const order = y * limits.mapSideTiles + x;
    if (!isOnAnyMap(x) || !isOnAnyMap(y) || order <= last || !Object.hasOwn(TERRAIN, tile.terrain)) {
      const cause = `${show(tile.terrain)} at (${show(x)}, ${show(y)}) is not the next tile of a view`;
      throw new WardlightError("invalidInput", `remember: view.tiles: ${cause}. Remember a view before you change it.`);
    }
    last = order;
    left = Math.min(left, x);
    right = Math.max(right, x);
  }
  if (!surroundsEye(tiles, tileOf(self.position))) {
    const cause = "they lack the player's own tile or those beside it, as after scaling to pixels";
    throw new WardlightError("invalidInput", `remember: view.tiles: ${cause}. Remember a view before you change it.`);
  }
  const top = tiles[0].position.y;
  const height = tiles[tiles.length - 1].position.y - top + 1;
  return { tiles, region: { x: left, y: top, width: right - left + 1, height } };
}

/** A player always sees their own tile and the tiles beside it, of which only a map of one tile has none. */
function surroundsEye(tiles: readonly Located[], { x, y }: Position): boolean {
  const has = (across: number, down: number): boolean => includesTile(tiles, { x: x + across, y: y + down });
  return has(0, 0) && (tiles.length === 1 || has(1, 0) || has(-1, 0) || has(0, 1) || has(0, -1));
}

function isOnAnyMap(coordinate: number): boolean {
  return Number.isInteger(coordinate) && coordinate >= 0 && coordinate < limits.mapSideTiles;
}

/** A view without tiles does not say how far the player sees, but they always see the tiles beside them. */
function sightBeside({ x, y }: Position): Sight {
  const tiles = [-1, 0, 1].flatMap((down) =>
    [-1, 0, 1].map((across) => ({ position: { x: x + across, y: y + down } })),
  );
  return { tiles, region: squareAround(x, y, 1) };
}

/** The tiles that a view shows, row by row, and a rectangle that holds them. */
interface Sight {
  readonly tiles: readonly Located[];
  readonly region: Region;
}

/**
 * Replaces the remembered things on the tiles in sight by those that are `seen` now. A host's `canSee` may show a thing
 * beyond those tiles, and then its own tile counts as in sight. Returns the new list, which is `old` itself if nothing
 * differs, and the things that were replaced. The list goes row by row, so only the rows in sight are read.
 */
function replaceSeen<Kind extends Located>(
  old: readonly Kind[],
  seen: Kind[],
  { tiles, region }: Sight,
): { things: readonly Kind[]; replaced: readonly Kind[] } {
  const places = seen.sort(rowByRow).map(({ position }) => ({ position: tileOf(position) }));
  const first = firstInRow(old, Math.min(region.y, places[0]?.position.y ?? region.y));
  const end = firstInRow(old, Math.max(region.y + region.height - 1, places.at(-1)?.position.y ?? region.y) + 1);
  const kept: Kind[] = [];
  const replaced: Kind[] = [];
  for (let index = first; index < end; index++) {
    const tile = tileOf(old[index].position);
    const isSeen = includesTile(places, tile) || (contains(region, tile.x, tile.y) && includesTile(tiles, tile));
    (isSeen ? replaced : kept).push(old[index]);
  }
  if (sameJson(replaced, seen)) return { things: old, replaced };
  // Spreading is the one way in which V8 copies a frozen list quickly.
  const all = [...old];
  return {
    things: all.slice(0, first).concat(kept.concat(seen.map(deepFreeze)).sort(rowByRow), all.slice(end)),
    replaced,
  };
}

/** The index of the first thing in row `y` or a later one. */
function firstInRow(things: readonly Located[], y: number): number {
  return bisect(things.length, (index) => tileNumber(things[index].position.y) < y);
}
