import type { Region } from "../../index.js";
import { CELL_BYTES, RECORD_BYTES, type Spend } from "../budget.js";
import type { Size } from "../cells.js";
import type { Reading } from "../external.js";
import type { Place } from "../fault.js";
import { type Canvas, paintRow, rankOf } from "./canvas.js";
import { type LayerRule, type Meaning, meaningOfTile } from "./meaning.js";
import { bytesOfLabels, type EachTile, type Properties, type TileLayer } from "./model.js";
import type { Point } from "./shape.js";

/** A tile layer that is unpacked, with the meaning of each value on it. */
export interface SurveyedLayer {
  readonly layer: TileLayer;
  readonly rule: LayerRule;
  readonly eachTile: EachTile;
  readonly meanings: ReadonlyMap<number, Meaning>;
  /** The cells between its outermost tiles, if it has any. */
  readonly drawn?: Region;
  /** Some of its tiles share a row, and none of them are neighbours. */
  readonly isSpacedOut: boolean;
  /** For each variant of a tile that covers more than its own cell, the cells that it does, counted from that one. */
  readonly footprints?: ReadonlyMap<number, Region>;
}

const OWN_CELL: Region = { x: 0, y: 0, width: 1, height: 1 };

/** One number for a value and the way that it lies. */
export function variantOf(value: number, isTurned = false): number {
  return 2 * value + Number(isTurned);
}

export function surveyLayer(layer: TileLayer, rule: LayerRule, reading: Reading): SurveyedLayer {
  const eachTile = layer.unpack();
  const meanings = new Map<number, Meaning>();
  let [left, top, right, bottom] = [Infinity, Infinity, -Infinity, -Infinity];
  let [lastColumn, lastRow, leastStep] = [0, Number.NaN, Infinity];
  eachTile((column, row, value) => {
    left = Math.min(left, column);
    top = Math.min(top, row);
    right = Math.max(right, column + 1);
    bottom = Math.max(bottom, row + 1);
    if (row === lastRow) leastStep = Math.min(leastStep, Math.abs(column - lastColumn));
    lastColumn = column;
    lastRow = row;
    if (meanings.has(value)) return;
    reading.spend(RECORD_BYTES, layer.place);
    meanings.set(value, meaningOfTile(value, layer, rule, reading));
  });
  const drawn = meanings.size > 0 ? { x: left, y: top, width: right - left, height: bottom - top } : undefined;
  return { layer, rule, eachTile, meanings, drawn, isSpacedOut: leastStep > 1 && leastStep < Infinity };
}

export function givesTerrain({ meanings }: SurveyedLayer): boolean {
  return [...meanings.values()].some(({ terrain }) => terrain !== undefined);
}

/** The tiles of the map that some of a layer's cells cover. An offset goes to the nearest tile. */
export function tilesUnder(cells: Region, { cell, offset }: TileLayer, tile: Size): Region {
  const x = Math.round((offset.x + cells.x * cell.width) / tile.width);
  const y = Math.round((offset.y + cells.y * cell.height) / tile.height);
  const right = Math.round((offset.x + (cells.x + cells.width) * cell.width) / tile.width);
  const bottom = Math.round((offset.y + (cells.y + cells.height) * cell.height) / tile.height);
  return { x, y, width: right - x, height: bottom - y };
}

/** Visits each tile of a layer that gives terrain, with the tiles of the map that it covers. */
export function eachPatch(
  { layer, eachTile, meanings, footprints }: SurveyedLayer,
  tile: Size,
  spend: Spend,
  visit: (patch: Region, meaning: Meaning) => void,
): void {
  eachTile((column, row, value, isTurned) => {
    const meaning = meanings.get(value) as Meaning;
    if (meaning.terrain === undefined) return;
    const { x, y, width, height } = footprints?.get(variantOf(value, isTurned)) ?? OWN_CELL;
    const patch = tilesUnder({ x: column + x, y: row + y, width, height }, layer, tile);
    // The cell was counted once, but a large tile or one of a coarser grid covers more.
    spend((patch.width * patch.height - 1) * CELL_BYTES, layer.place);
    visit(patch, meaning);
  });
}

interface TileMarker {
  readonly marker: string;
  readonly position: Point;
  readonly properties: Properties;
  readonly place: Place;
}

/** Returns the markers that the layer's tiles stand for, in the editor's coordinates. */
export function paintLayer(canvas: Canvas, surveyed: SurveyedLayer, tile: Size, spend: Spend): TileMarker[] {
  const { place } = surveyed.layer;
  const markers: TileMarker[] = [];
  eachPatch(surveyed, tile, spend, ({ x, y, width, height }, { terrain = "floor", marker, properties = {} }) => {
    for (let row = y; row < y + height; row++) paintRow(canvas, row, x, x + width, rankOf(terrain));
    if (marker === undefined) return;
    spend(RECORD_BYTES + bytesOfLabels({ properties }), place);
    markers.push({ marker, position: { x, y }, properties, place });
  });
  return markers;
}
