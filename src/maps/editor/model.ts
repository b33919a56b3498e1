import type { Region } from "../../index.js";
import { isRecord } from "../../kernel/json.js";
import { RECORD_BYTES } from "../budget.js";
import type { Size } from "../cells.js";
import type { Place } from "../fault.js";
import type { EditorTile } from "../options.js";
import type { Point, Shape } from "./shape.js";

export type Properties = Readonly<Record<string, unknown>>;

/** What Tiled and LDtk have in common, before any of it is given a meaning. Lengths are in pixels. */
export interface EditorMap {
  readonly place: Place;
  /** An infinite map has none, and is cropped to what is drawn. */
  readonly size?: Size;
  /** The size of a tile, unless a layer that gives terrain has its own. */
  readonly cell: Size;
  /** A tile as it is drawn, which on an isometric map is not `cell`. */
  readonly screenCell?: Size;
  readonly layers: readonly Layer[];
}

export type Layer = TileLayer | ObjectLayer;

/** What a designer wrote on a layer, a tile or an object. */
export interface Labels {
  readonly name?: string;
  readonly className?: string;
  readonly properties: Properties;
  /** The editor gives every property a type, so that a text never stands for a flag. */
  readonly hasTypedText?: boolean;
}

export interface Group extends Labels {
  readonly name: string;
  /** Its place among the layers and groups of its parent. */
  readonly index: number;
}

export interface LayerHeading extends Labels {
  readonly name: string;
  readonly place: Place;
  /** The groups that hold the layer, outermost first. */
  readonly groups: readonly Group[];
}

export type Tile = Omit<EditorTile, "layer">;

/** Visits each cell that is not empty, in the layer's own columns and rows. A turned tile lies on its side. */
export type EachTile = (visit: (column: number, row: number, value: number, isTurned?: boolean) => void) => void;

export interface TileLayer extends LayerHeading {
  readonly kind: "tiles";
  readonly cell: Size;
  readonly offset: Point;
  /** Art that the editor derives from another layer. The conventions leave it aside. */
  readonly generated: boolean;
  /** Only an IntGrid layer has this: the values that the project defines for it, used or not. */
  readonly definedValues?: () => readonly number[];
  /** What its values are called is in a file that was not given. */
  readonly lacksNames?: boolean;
  /** Put off until every layer has been counted against the limits. */
  readonly unpack: () => EachTile;
  /** May load an external tileset. */
  readonly describe: (value: number) => Tile;
  /** Where a tile is drawn, from the top left of its cell. Only where a picture lies flat on the grid. */
  readonly pictureOf?: (value: number, isTurned: boolean) => Region;
  readonly hasExternalTilesets?: boolean;
}

export interface ObjectLayer extends LayerHeading {
  readonly kind: "objects";
  readonly objects: readonly EditorObject[];
}

export interface EditorObject extends Labels {
  readonly place: Place;
  readonly shape: Shape;
  /** Where its marker goes. */
  readonly spot: Point;
  /** The corners that a designer set one by one, as those of an ellipse or a box are not. */
  readonly route?: readonly Point[];
}

export type Property = readonly [name: string, value: unknown];

/** A property by its name in any letter case. One that is empty counts as not set. */
export function propertyOf(properties: readonly Property[], name: string): unknown {
  const value = properties.find(([key]) => key.length === name.length && key.toLowerCase() === name)?.[1];
  return value === null || value === "" ? undefined : value;
}

/** A thing's own properties, then the members of those that are classes. An own one hides a member of its name. */
export function withMembers(properties: Properties): Property[] {
  const own = Object.entries(properties);
  const members = own.flatMap(([, value]) => (isRecord(value) ? withMembers(value) : []));
  return [...own, ...members.filter(([name]) => !Object.hasOwn(properties, name))];
}

/** What labels cost in the budget. A file writes them once, but they are read again for each thing that shares them. */
export function bytesOfLabels({ name = "", className = "", properties }: Labels): number {
  return name.length + className.length + bytesOfValue(properties);
}

function bytesOfValue(value: unknown): number {
  if (typeof value === "string") return value.length;
  const members = typeof value === "object" && value !== null ? Object.entries(value) : [];
  return members.reduce((sum, [name, member]) => sum + RECORD_BYTES + name.length + bytesOfValue(member), 0);
}

/** Older versions of Tiled keep every property as text. A number is no flag: `room=1` says which room. */
export function flagOf(value: unknown, { hasTypedText }: Labels): boolean | undefined {
  if (typeof value === "boolean") return value;
  if (typeof value !== "string" || hasTypedText) return undefined;
  if (/^(?:true|1)$/i.test(value)) return true;
  return /^(?:false|0)$/i.test(value) ? false : undefined;
}
