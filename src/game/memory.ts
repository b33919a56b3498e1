import * as z from "zod/mini";
import { type KnownTerrain, knownTerrainShape, misfitsOf, NO_TERRAIN, withTiles } from "../grid/known-terrain.js";
import type { Marker } from "../grid/map.js";
import { type Position, positionSchema, tileOf } from "../grid/position.js";
import { squareAround } from "../grid/region.js";
import { TERRAIN } from "../grid/terrain.js";
import { listOf } from "../kernel/collections.js";
import { WardlightError } from "../kernel/errors.js";
import { deepFreeze, isRecord } from "../kernel/json.js";
import { limits } from "../kernel/limits.js";
import { nameSchema } from "../kernel/scalars.js";
import { show } from "../kernel/text.js";
import { check, withoutFaults } from "../kernel/validate.js";
import type { GroundItem } from "../model/items.js";
import { replaceSeen, rowByRow, type Sight } from "./seen-things.js";
import { isView, type PlayerView } from "./view.js";

const MEMORY_VERSION = 1;

/**
 * What a player has seen of one floor, as frozen JSON. The rectangle `x`, `y`, `width`, `height` holds every known
 * tile: read each with `terrainAt`.
 */
export interface FloorMemory extends KnownTerrain {
  /** Of the stored format. */
  readonly memoryVersion: 1;
  readonly depth: number;
  /** As last seen, row by row. */
  readonly markers: readonly Pick<Marker, "name" | "position">[];
  /** As last seen, row by row. No item is listed twice. */
  readonly groundItems: readonly GroundItem[];
}

// These drop unknown keys, since a frontend may have hung its sprites on a view.
const markersSchema = listOf(z.object({ name: nameSchema, position: positionSchema }));
const itemSchema = z.discriminatedUnion("type", [
  z.object({ id: nameSchema, type: z.literal("torch"), lit: z.boolean(), fuel: z.int().check(z.gte(1)) }),
  z.object({ id: nameSchema, type: z.literal("other"), name: nameSchema }),
]);
const groundItemsSchema = listOf(z.object({ position: positionSchema, item: itemSchema }));

const memorySchema = z
  .strictObject({
    memoryVersion: z.literal(MEMORY_VERSION),
    depth: z.int().check(z.gte(0)),
    ...knownTerrainShape,
    markers: markersSchema,
    groundItems: groundItemsSchema,
  })
  .check(withoutFaults<KnownTerrain>(misfitsOf));

const checkedMemories = new WeakSet<FloorMemory>();

/**
 * The memory with a view added: the terrain, markers and ground items as last seen. It begins anew at another depth,
 * and is the same object if the view holds nothing new.
 *
 * @example
 * let memory: FloorMemory | undefined;
 * socket.on("view", (view) => (memory = remember(memory, view)));
 */
export function remember(memory: FloorMemory | null | undefined, view: PlayerView): FloorMemory {
  const given = memory === undefined || memory === null ? undefined : adoptMemory(memory, "remember: memory");
  const sight = sightOf(view);
  const old = given?.depth === view.depth ? given : memoryOf(view.depth, NO_TERRAIN, [], []);
  const known = withTiles(old, view.tiles, tileOf(view.self.position));
  const markers = replaceSeen(old.markers, check(markersSchema, view.markers, "remember: view.markers"), sight).things;
  const groundItems = itemsAfter(old.groundItems, view, sight);
  if (known === old && markers === old.markers && groundItems === old.groundItems) return old;
  return memoryOf(view.depth, known, markers, groundItems);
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

export function isMemory(given: unknown): given is FloorMemory {
  return isRecord(given) && "memoryVersion" in given;
}

/** A memory that the library made passes as it is. Anything else is checked, copied and frozen. */
export function adoptMemory(input: unknown, subject: string): FloorMemory {
  if (checkedMemories.has(input as FloorMemory)) return input as FloorMemory;
  if (!isMemory(input)) {
    const fix = typeof input === "string" ? "Parse it with JSON.parse" : "Pass what remember returned, or undefined";
    throw new WardlightError("invalidInput", `${subject}: got ${show(input)}, which is not a memory. ${fix}.`);
  }
  if (input.memoryVersion > MEMORY_VERSION) {
    const cause = `it has version ${show(input.memoryVersion)}, and this release reads up to ${MEMORY_VERSION}`;
    throw new WardlightError("invalidInput", `${subject}: ${cause}. Update wardlight.`);
  }
  const copy = check(memorySchema, input, subject);
  copy.markers.sort(rowByRow);
  copy.groundItems.sort(rowByRow);
  return memoryOf(copy.depth, deepFreeze(copy), copy.markers, copy.groundItems);
}

/** It is frozen because it shares its parts with the memories before and after it. */
function memoryOf(
  depth: number,
  { x, y, width, height, terrain, mapWidth, mapHeight }: KnownTerrain,
  markers: FloorMemory["markers"],
  groundItems: FloorMemory["groundItems"],
): FloorMemory {
  const memory: FloorMemory = Object.freeze({
    memoryVersion: MEMORY_VERSION,
    depth,
    x,
    y,
    width,
    height,
    terrain,
    markers: Object.freeze(markers),
    groundItems: Object.freeze(groundItems),
    ...(mapWidth !== undefined && { mapWidth }),
    ...(mapHeight !== undefined && { mapHeight }),
  });
  checkedMemories.add(memory);
  return memory;
}
