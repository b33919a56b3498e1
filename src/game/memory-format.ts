import * as z from "zod/mini";
import { type KnownTerrain, knownTerrainShape, misfitsOf } from "../grid/known-terrain.js";
import type { Marker } from "../grid/map.js";
import { type Position, positionSchema, tileNumber } from "../grid/position.js";
import { listOf } from "../kernel/collections.js";
import { WardlightError } from "../kernel/errors.js";
import { deepFreeze, isRecord } from "../kernel/json.js";
import { nameSchema } from "../kernel/scalars.js";
import { show } from "../kernel/text.js";
import { check, withoutFaults } from "../kernel/validate.js";
import type { GroundItem } from "../model/items.js";

// Users store memories, so every later release must read this format.

const MEMORY_VERSION = 1;

/**
 * What a player has seen of one floor, as frozen JSON. The rectangle `x`, `y`, `width`, `height` holds every known
 * tile: read each with `terrainAt`.
 */
export interface FloorMemory extends KnownTerrain {
  /** Of the stored format. */
  readonly memoryVersion: 1;
  /** These two are the view's, and say which floor it is of. */
  readonly depth: number;
  readonly floorsEntered?: number;
  /** As last seen, row by row. */
  readonly markers: readonly Pick<Marker, "name" | "position">[];
  /** As last seen, row by row. No item is listed twice. */
  readonly groundItems: readonly GroundItem[];
}

// These drop unknown keys, since a frontend may have hung its sprites on a view.
export const markersSchema = listOf(z.object({ name: nameSchema, position: positionSchema }));
const itemSchema = z.discriminatedUnion("type", [
  z.object({ id: nameSchema, type: z.literal("torch"), lit: z.boolean(), fuel: z.int().check(z.gte(1)) }),
  z.object({ id: nameSchema, type: z.literal("other"), name: nameSchema }),
]);
export const groundItemsSchema = listOf(z.object({ position: positionSchema, item: itemSchema }));

const memorySchema = z
  .strictObject({
    memoryVersion: z.literal(MEMORY_VERSION),
    depth: z.int().check(z.gte(0)),
    floorsEntered: z.optional(z.int().check(z.gte(1))),
    ...knownTerrainShape,
    markers: markersSchema,
    groundItems: groundItemsSchema,
  })
  .check(withoutFaults<KnownTerrain>(misfitsOf));

const checkedMemories = new WeakSet<FloorMemory>();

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
  return memoryOf(copy, deepFreeze(copy), copy.markers, copy.groundItems);
}

/** Makes a memory. It is frozen, because it shares its parts with the memories before and after it. */
export function memoryOf(
  { depth, floorsEntered }: Pick<FloorMemory, "depth" | "floorsEntered">,
  { x, y, width, height, terrain, mapWidth, mapHeight }: KnownTerrain,
  markers: FloorMemory["markers"],
  groundItems: FloorMemory["groundItems"],
): FloorMemory {
  const memory: FloorMemory = Object.freeze({
    memoryVersion: MEMORY_VERSION,
    depth,
    ...(floorsEntered !== undefined && { floorsEntered }),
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

/** The order of the lists of a memory. */
export function rowByRow({ position: a }: Located, { position: b }: Located): number {
  return tileNumber(a.y) - tileNumber(b.y) || tileNumber(a.x) - tileNumber(b.x);
}

export interface Located {
  readonly position: Position;
}
