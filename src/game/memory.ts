import { NO_TERRAIN, withTiles } from "../grid/known-terrain.js";
import { type Position, tileOf } from "../grid/position.js";
import { squareAround } from "../grid/region.js";
import { TERRAIN } from "../grid/terrain.js";
import { WardlightError } from "../kernel/errors.js";
import { limits } from "../kernel/limits.js";
import { show } from "../kernel/text.js";
import { check } from "../kernel/validate.js";
import type { GroundItem } from "../model/items.js";
import { adoptMemory, type FloorMemory, groundItemsSchema, markersSchema, memoryOf } from "./memory-format.js";
import { replaceSeen, type Sight } from "./seen-things.js";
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

/** An item is in one place: one that turns up elsewhere, or in the player's hands, is no longer where it was. */
function itemsAfter(old: readonly GroundItem[], view: PlayerView, sight: Sight): readonly GroundItem[] {
  const seen = check(groundItemsSchema, view.groundItems, "remember: view.groundItems");
  const { things, replaced } = replaceSeen(old, seen, sight);
  // Without tiles, a view may not show the place from which the player took an item.
  const held = view.tiles.length === 0 ? view.self.inventory : [];
  if (things === old && held.length === 0) return old;
  const moved = new Set([...held.map(({ id }) => id), ...seen.map(({ item }) => item.id)]);
  // The whole list is read only for an item that was not in sight already.
  for (const { item } of replaced) moved.delete(item.id);
  if (moved.size === 0) return things;
  const current = new Set<GroundItem>(seen);
  const left = [...things].filter((thing) => !moved.has(thing.item.id) || current.has(thing));
  return left.length === things.length ? things : left;
}

/** Checks the view too, which is its holder's to change: a memory made from scaled tiles could not be read again. */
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
  const top = tiles[0].position.y;
  const height = tiles[tiles.length - 1].position.y - top + 1;
  return { tiles, region: { x: left, y: top, width: right - left + 1, height } };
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
