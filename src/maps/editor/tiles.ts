import type { Marker, Region } from "../../index.js";
import { CELL_BYTES, RECORD_BYTES } from "../budget.js";
import type { Size } from "../cells.js";
import type { Reading } from "../external.js";
import { type Canvas, paintRow, rankOf } from "./canvas.js";
import { type LayerRule, type Meaning, meaningOfTile } from "./meaning.js";
import type { EachTile, TileLayer } from "./model.js";

/** A tile layer that is unpacked, with the meaning of each value on it. */
export interface SurveyedLayer {
  readonly layer: TileLayer;
  readonly eachTile: EachTile;
  readonly meanings: ReadonlyMap<number, Meaning>;
  readonly givesTerrain: boolean;
  /** The cells between its outermost tiles, if it has any. */
  readonly drawn?: Region;
}

export function surveyLayer(layer: TileLayer, rule: LayerRule, { options, spend }: Reading): SurveyedLayer {
  const eachTile = layer.unpack();
  const meanings = new Map<number, Meaning>();
  let [left, top, right, bottom] = [Infinity, Infinity, -Infinity, -Infinity];
  eachTile((column, row, value) => {
    left = Math.min(left, column);
    top = Math.min(top, row);
    right = Math.max(right, column + 1);
    bottom = Math.max(bottom, row + 1);
    if (meanings.has(value)) return;
    spend(RECORD_BYTES, layer.place);
    meanings.set(value, meaningOfTile(value, layer, rule, options));
  });
  const givesTerrain = [...meanings.values()].some(({ terrain }) => terrain !== undefined);
  const drawn = meanings.size > 0 ? { x: left, y: top, width: right - left, height: bottom - top } : undefined;
  return { layer, eachTile, meanings, givesTerrain, drawn };
}

/** The tiles of the map that some of a layer's cells cover. An offset goes to the nearest tile. */
export function tilesUnder(cells: Region, { cell, offset }: TileLayer, tile: Size): Region {
  const columnAt = (column: number): number => Math.round((offset.x + column * cell.width) / tile.width);
  const rowAt = (row: number): number => Math.round((offset.y + row * cell.height) / tile.height);
  const [x, y] = [columnAt(cells.x), rowAt(cells.y)];
  return { x, y, width: columnAt(cells.x + cells.width) - x, height: rowAt(cells.y + cells.height) - y };
}

/** Returns the markers that the layer's tiles stand for, in the editor's coordinates. */
export function paintLayer(canvas: Canvas, surveyed: SurveyedLayer, tile: Size, { spend }: Reading): Marker[] {
  const { layer, eachTile, meanings } = surveyed;
  const markers: Marker[] = [];
  eachTile((column, row, value) => {
    const { terrain, marker } = meanings.get(value) as Meaning;
    if (terrain === undefined) return;
    const { x, y, width, height } = tilesUnder({ x: column, y: row, width: 1, height: 1 }, layer, tile);
    // The cell was counted once, but one of a coarser grid covers more than one tile.
    spend((width * height - 1) * CELL_BYTES, layer.place);
    for (let line = y; line < y + height; line++) paintRow(canvas, line, x, x + width, rankOf(terrain));
    if (marker === undefined) return;
    spend(RECORD_BYTES, layer.place);
    markers.push({ name: marker, position: { x, y } });
  });
  return markers;
}
