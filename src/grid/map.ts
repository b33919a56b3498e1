import * as z from "zod/mini";
import { listOf } from "../kernel/collections.js";
import { type Data, dataOf, withData } from "../kernel/data.js";
import { type Fault, WardlightError } from "../kernel/errors.js";
import { deepFreeze, own } from "../kernel/json.js";
import { isSame } from "../kernel/json-diff.js";
import { checkMapSize, limits } from "../kernel/limits.js";
import { nameSchema, wholeBetween } from "../kernel/scalars.js";
import { show, suggest } from "../kernel/text.js";
import { check, withoutFaults } from "../kernel/validate.js";
import { type Position, positionSchema, tileOf } from "./position.js";
import { area, contains, overlap, type Region, regionShape } from "./region.js";
import { TERRAIN, TERRAINS, type Terrain } from "./terrain.js";

/** A named place. The library itself reads only `player`; other names are the host's. */
export interface Marker {
  readonly name: string;
  readonly position: Position;
  /** Its class in the editor, where it also has a name. No view shows it. */
  readonly kind?: string;
  /** Its properties in the editor. No view shows them. */
  readonly data?: Data;
  /** The tiles at the corners of its polygon or polyline, ready to be a `patrol`. No view shows them. */
  readonly path?: readonly Position[];
}

/** The size of a tile, in pixels. */
export interface TileSize {
  readonly width: number;
  readonly height: number;
}

/** A rectangle with ambient light and a switch (`setRoomLight`), which starts on. */
export interface Room extends Region {
  readonly id: string;
  /** Monsters spawn with fewer torches in the kinds that `torches.calmRoomKinds` lists. */
  readonly kind?: string;
  /** The brightness of its floor, 0 to 255. The default is the knob `lighting.roomBrightness`. */
  readonly ambient?: number;
}

/** Terrain as it was drawn. It never changes: read the present terrain with `terrainAt`. */
export interface GameMap {
  readonly width: number;
  readonly height: number;
  /** One string a row, in the characters `#.,+'=_*`. */
  readonly rows: readonly string[];
  readonly markers: readonly Marker[];
  readonly rooms: readonly Room[];
  /** As the editor draws a tile. The rules do not use it. */
  readonly tileSize?: TileSize;
}

/** The options of `createMap`. */
export interface CreateMapOptions {
  readonly rooms?: readonly Room[];
  readonly markers?: readonly Marker[];
  readonly tileSize?: TileSize;
}

const side = wholeBetween(1, limits.mapSideTiles);

export const roomsSchema = listOf(
  z
    .strictObject({
      id: nameSchema,
      kind: z.optional(nameSchema),
      ...regionShape,
      ambient: z.optional(wholeBetween(0, 255)),
    })
    .check(
      z.overwrite(({ id, kind, x, y, width, height, ambient }) => ({
        id,
        ...(kind !== undefined && { kind }),
        x,
        y,
        width,
        height,
        ...(ambient !== undefined && { ambient }),
      })),
    ),
  limits.rooms,
);
const markersSchema = listOf(
  z
    .strictObject({
      name: nameSchema,
      position: positionSchema,
      kind: z.optional(nameSchema),
      ...withData,
      path: z.optional(listOf(positionSchema, limits.patrolTiles).check(z.minLength(1))),
    })
    .check(
      z.overwrite(({ name, position, kind, data, path }) => ({
        name,
        position,
        ...(kind !== undefined && { kind }),
        ...dataOf({ data }),
        ...(path !== undefined && { path }),
      })),
    ),
);

const pixels = wholeBetween(1, 1e9);
const tileSizeSchema = z.optional(z.strictObject({ width: pixels, height: pixels }));

const mapSchema: z.ZodMiniType<GameMap> = z
  .strictObject({
    width: side,
    height: side,
    rows: listOf(
      z.string().check(z.regex(/^[#.,+'=_*]*$/, "has a character that is not one of #.,+'=_*. Use parseMap.")),
    ),
    markers: markersSchema,
    rooms: roomsSchema,
    tileSize: tileSizeSchema,
  })
  .check(z.overwrite(({ tileSize, ...map }) => ({ ...map, ...(tileSize && { tileSize }) })))
  .check(withoutFaults(misfitsOf));

/** The parts of a map that do not fit its size, or each other. */
function* misfitsOf(map: GameMap): Generator<Fault> {
  const bounds = boundsOf(map);
  const outside = `outside the ${map.width}×${map.height} map. Move it inside.`;
  if (map.rows.length !== map.height)
    yield { path: ["rows"], message: `got ${map.rows.length} rows. Use ${map.height}, the height.` };
  for (const [y, row] of map.rows.entries()) {
    if (row.length !== map.width)
      yield { path: ["rows", y], message: `got ${row.length} tiles. Use ${map.width}, the width.` };
  }
  for (const [index, { position, path = [] }] of map.markers.entries()) {
    for (const [place, { x, y }] of [position, ...path].map(tileOf).entries()) {
      if (contains(bounds, x, y)) continue;
      const key = place === 0 ? ["position"] : ["path", place - 1];
      yield { path: ["markers", index, ...key], message: `(${x}, ${y}) is ${outside}` };
    }
  }
  const ids = new Set<string>();
  for (const [index, room] of map.rooms.entries()) {
    if (ids.has(room.id))
      yield { path: ["rooms", index, "id"], message: `${show(room.id)} is used twice. Rename one of the rooms.` };
    if (area(overlap(room, bounds)) === 0)
      yield { path: ["rooms", index], message: `${show(room.id)} is empty or ${outside}` };
    ids.add(room.id);
  }
}

const createOptionsSchema = z.strictObject({
  rooms: z._default(roomsSchema, []),
  markers: z._default(markersSchema, []),
  tileSize: tileSizeSchema,
});

const checkedMaps = new WeakSet<GameMap>();

/** A map that the library made passes as it is. Anything else is checked, copied and frozen. */
export function adoptMap(input: unknown, subject: string): GameMap {
  if (checkedMaps.has(input as GameMap)) return input as GameMap;
  if (typeof input === "string") {
    throw new WardlightError("invalidMap", `${subject}: got text. Turn it into a map with parseMap or readMap first.`);
  }
  const map = deepFreeze(check(mapSchema, input, subject, "invalidMap"));
  checkedMaps.add(map);
  return map;
}

/**
 * The maps that queries were last given, newest first. With their grids and searches they take some 25 MB at most. They
 * outlive a run that a timeout stops, which is safe: a map is listed only once it is checked and frozen, a query never
 * patches its grid, and `findPath` restarts its search on every call.
 */
const recentMaps: GameMap[] = [];
const MOST_RECENT_MAPS = 4;
const MOST_TILES_OF_RECENT_MAP = 1024 * 1024;

/**
 * `adoptMap` for a query. A map in a view or a message is a new copy each time, and comparing it with those that were
 * checked lately is far quicker than checking it and compiling its grid again.
 */
export function adoptQueriedMap(input: GameMap, subject: string): GameMap {
  if (checkedMaps.has(input)) return input;
  const known = recentMaps.find((recent) => isSame(recent, input));
  if (known) return known;
  const map = adoptMap(input, subject);
  if (map.width * map.height <= MOST_TILES_OF_RECENT_MAP) recentMaps.unshift(map);
  recentMaps.splice(MOST_RECENT_MAPS);
  return map;
}

export function boundsOf(map: Pick<GameMap, "width" | "height">): Region {
  return { x: 0, y: 0, width: map.width, height: map.height };
}

const roomsById = new WeakMap<GameMap, ReadonlyMap<string, Room>>();

export function roomNamed(map: GameMap | null, id: string): Room | undefined {
  if (map === null) return undefined;
  const rooms = roomsById.get(map) ?? new Map(map.rooms.map((room) => [room.id, room]));
  roomsById.set(map, rooms);
  return rooms.get(id);
}

/**
 * Builds a map from a generator, such as one of rot.js.
 *
 * @example
 * const map = createMap(40, 20, (x, y) => (dug.has(`${x},${y}`) ? "floor" : "wall"));
 */
export function createMap(
  width: number,
  height: number,
  terrainAt: (x: number, y: number) => Terrain,
  options: CreateMapOptions = {},
): GameMap {
  if (typeof width === "number" && typeof height === "number") checkMapSize(width, height, "createMap");
  check(side, width, "createMap: width", "invalidMap");
  check(side, height, "createMap: height", "invalidMap");
  const { rooms, markers, tileSize } = check(createOptionsSchema, options, "createMap", "invalidMap");
  if (typeof terrainAt !== "function") {
    throw new WardlightError("invalidMap", `createMap: terrainAt: got ${show(terrainAt)}. Use a function of x and y.`);
  }
  const rows = Array.from({ length: height }, (_, y) => {
    const symbols: string[] = [];
    for (let x = 0; x < width; x++) symbols.push(symbolOf(terrainAt(x, y), x, y));
    return symbols.join("");
  });
  return adoptMap({ width, height, rows, markers, rooms, tileSize }, "createMap");
}

function symbolOf(terrain: unknown, x: number, y: number): string {
  const name = typeof terrain === "string" ? terrain : "";
  const symbol = own(TERRAIN, name)?.symbol;
  if (symbol !== undefined) return symbol;
  const message = `createMap: terrainAt(${x}, ${y}) gave ${show(terrain)}. ${suggest(name, TERRAINS)}`;
  throw new WardlightError("invalidMap", message);
}
