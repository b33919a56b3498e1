import type { Region } from "../../index.js";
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
