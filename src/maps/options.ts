import * as z from "zod/mini";
import type { ParseMapOptions, Terrain } from "../index.js";
import { listOf } from "../kernel/collections.js";
import { functionSchema, oneOf } from "../kernel/scalars.js";
import { check } from "../kernel/validate.js";
import { TERRAIN_PRECEDENCE } from "./editor/canvas.js";

/** One kind of tile on one layer of a Tiled or LDtk map. */
export interface EditorTile {
  /** The layer's name. */
  readonly layer: string;
  /** The tile's id in its tileset, counted from 0, or the value of an LDtk IntGrid cell. */
  readonly id: number;
  /** The tileset's name. IntGrid values have none. */
  readonly tileset?: string;
  /** The tile's class in Tiled, or the name of the IntGrid value. */
  readonly name?: string;
  /** The tile's custom properties in Tiled. In LDtk its enum tags or its value's group, each set to `true`. */
  readonly properties: Readonly<Record<string, unknown>>;
  /** Whether the tile has shapes in Tiled's collision editor. */
  readonly hasCollisionShapes: boolean;
}

/** Gives a terrain to the tiles that fit all its other fields. A list fits if any of its items does. */
export interface TileLegendEntry {
  readonly terrain: Terrain;
  /** A layer's name or path, or a group's name, as in `wallLayer`. */
  readonly layer?: string | readonly string[];
  /** The tileset's name, in any letter case. */
  readonly tileset?: string | readonly string[];
  /** The tile's id in its tileset, counted from 0, or the value of an LDtk IntGrid cell. */
  readonly id?: number | readonly number[];
  /** The tile's class in Tiled, or the name of the IntGrid value, in any letter case. */
  readonly name?: string | readonly string[];
  /** Whether the tile has shapes in Tiled's collision editor. */
  readonly hasCollisionShapes?: boolean;
}

/** An option that a format has no use for is left aside, so one set of options serves files of every format. */
export interface ReadMapOptions extends ParseMapOptions {
  /**
   * Returns the text of an external tileset, template or level. The path is relative to the map file, with `/`
   * between its parts, and is asked for once.
   */
  readonly resolve?: (path: string) => string;
  /** The layer, or layers, on which any tile is a wall. It takes the place of every other convention for walls. */
  readonly wallLayer?: string | readonly string[];
  /**
   * In LDtk, the level's name, `"World/Level"`, its iid, or its place in the file, counted from 0. In Tiled, the name,
   * path or place of the group that holds a floor, or a list of the groups that make one floor together.
   */
  readonly level?: string | number | readonly string[];
  /**
   * Gives tiles their terrain ahead of `wallLayer` and the conventions. The first entry that fits a tile counts.
   *
   * @example
   * [{ name: "glass", terrain: "window" }, { hasCollisionShapes: true, terrain: "wall" }]
   */
  readonly tileLegend?: readonly TileLegendEntry[];
  /** Decides a tile's terrain ahead of all else, at most once for each kind of tile on a layer. */
  readonly terrainOf?: (tile: EditorTile) => Terrain | undefined;
  /** The terrain where nothing gives another. Without it that is floor, and a map with no wall is refused. */
  readonly defaultTerrain?: Terrain;
  /** With `false`, a door that the map calls locked is only closed. It is `true` by default. */
  readonly lockedDoors?: boolean;
}

const callback = functionSchema();

const terrain = z.enum(TERRAIN_PRECEDENCE);
const layers = oneOf([z.string(), listOf(z.string())], "a layer's name, or a list of names");
const names = oneOf([z.string(), listOf(z.string())], "a name, or a list of names");
const tileId = z.int().check(z.gte(0));

const tileLegendEntrySchema = z.strictObject({
  terrain,
  layer: z.optional(layers),
  tileset: z.optional(names),
  id: z.optional(oneOf([tileId, listOf(tileId)], "a whole number from 0, or a list of them")),
  name: z.optional(names),
  hasCollisionShapes: z.optional(z.boolean()),
});

const optionsSchema = z.strictObject({
  // The core checks these two where it uses them.
  legend: z.optional(z.unknown()),
  rooms: z.optional(z.array(z.unknown())),
  resolve: z.optional(callback),
  wallLayer: z.optional(layers),
  level: z.optional(oneOf([z.string(), z.int(), listOf(z.string())], "a level's name or index, or a list of groups")),
  tileLegend: z.optional(listOf(tileLegendEntrySchema)),
  terrainOf: z.optional(callback),
  defaultTerrain: z.optional(terrain),
  lockedDoors: z.optional(z.boolean()),
});

export function checkOptions(options: unknown): void {
  check(optionsSchema, options, "readMap", "invalidMap");
}
