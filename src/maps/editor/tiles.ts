import type { Marker, Region, Terrain } from "../../index.js";
import { show } from "../../kernel/text.js";
import { CELL_BYTES, RECORD_BYTES } from "../budget.js";
import type { Size } from "../cells.js";
import type { Reading } from "../external.js";
import { invalidMap, listNames } from "../fault.js";
import { type Canvas, paintRow, rankOf } from "./canvas.js";
import { type LayerRule, type Meaning, mapsTiles, meaningOfTile } from "./meaning.js";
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

export function surveyLayer(layer: TileLayer, rule: LayerRule, reading: Reading): SurveyedLayer {
  const eachTile = layer.unpack();
  const meanings = new Map<number, Meaning>();
  let [left, top, right, bottom] = [Infinity, Infinity, -Infinity, -Infinity];
  eachTile((column, row, value) => {
    left = Math.min(left, column);
    top = Math.min(top, row);
    right = Math.max(right, column + 1);
    bottom = Math.max(bottom, row + 1);
    if (meanings.has(value)) return;
    reading.spend(RECORD_BYTES, layer.place);
    meanings.set(value, meaningOfTile(value, layer, rule, reading));
  });
  if (layer.lacksNames && meanings.size > 1 && rule.layerTerrain !== undefined && !mapsTiles(reading.options)) {
    throw unnamedValues(layer, [...meanings.keys()], rule.layerTerrain);
  }
  const givesTerrain = [...meanings.values()].some(({ terrain }) => terrain !== undefined);
  const drawn = meanings.size > 0 ? { x: left, y: top, width: right - left, height: bottom - top } : undefined;
  return { layer, eachTile, meanings, givesTerrain, drawn };
}

/** The layer's name would make them all alike, though one may be a window or a hiding spot. */
function unnamedValues({ name, place }: TileLayer, values: number[], terrain: Terrain): Error {
  values.sort((a, b) => a - b);
  const entry = `{ layer: ${show(name)}, id: ${values[1]}, terrain: "window" }`;
  const fix = `Read the project (.ldtk) with the option level, or map them with the option tileLegend, such as [${entry}].`;
  const fault = `a level file does not name its values, so each would be ${show(terrain)}.`;
  return invalidMap(place, `${fault} ${fix} ${listNames("values", values)}`);
}

/** The column of the map's tiles at which a column of the layer's cells starts. An offset goes to the nearest tile. */
function columnAt(column: number, { cell, offset }: TileLayer, tile: Size): number {
  return Math.round((offset.x + column * cell.width) / tile.width);
}

function rowAt(row: number, { cell, offset }: TileLayer, tile: Size): number {
  return Math.round((offset.y + row * cell.height) / tile.height);
}

/** The tiles of the map that some of a layer's cells cover. */
export function tilesUnder(cells: Region, layer: TileLayer, tile: Size): Region {
  const [x, y] = [columnAt(cells.x, layer, tile), rowAt(cells.y, layer, tile)];
  const width = columnAt(cells.x + cells.width, layer, tile) - x;
  return { x, y, width, height: rowAt(cells.y + cells.height, layer, tile) - y };
}

/** Returns the markers that the layer's tiles stand for, in the editor's coordinates. */
export function paintLayer(canvas: Canvas, surveyed: SurveyedLayer, tile: Size, { spend }: Reading): Marker[] {
  const { layer, eachTile, meanings } = surveyed;
  const markers: Marker[] = [];
  eachTile((column, row, value) => {
    const { terrain, marker } = meanings.get(value) as Meaning;
    if (terrain === undefined) return;
    const left = columnAt(column, layer, tile);
    const right = columnAt(column + 1, layer, tile);
    const top = rowAt(row, layer, tile);
    const bottom = rowAt(row + 1, layer, tile);
    // The cell was counted once, but one of a coarser grid covers more than one tile.
    spend(((right - left) * (bottom - top) - 1) * CELL_BYTES, layer.place);
    for (let y = top; y < bottom; y++) paintRow(canvas, y, left, right, rankOf(terrain));
    if (marker === undefined) return;
    spend(RECORD_BYTES, layer.place);
    markers.push({ name: marker, position: { x: left, y: top } });
  });
  return markers;
}
