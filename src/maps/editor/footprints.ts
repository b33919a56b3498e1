import { enclose } from "../../grid/region.js";
import type { Region } from "../../index.js";
import { checkMapSize, limits } from "../../kernel/limits.js";
import { CELL_BYTES, type Spend } from "../budget.js";
import type { Size } from "../cells.js";
import type { Reading } from "../external.js";
import { namesUprightArt } from "./conventions.js";
import { type Spacing, spacingOf } from "./spacing.js";
import { type SurveyedLayer, variantOf } from "./tiles.js";

/** A tile whose picture is larger than its cell, in one of the two ways that it may lie. */
interface LargeTile {
  readonly variant: number;
  /** The cells that its picture fills, counted from its own. */
  readonly cells: Region;
  readonly tileset?: string;
  readonly isWall: boolean;
}

/** With the spacing of all tiles of its size on its layer. */
type SpacedTile = LargeTile & { readonly spacing: Spacing };

/**
 * Works out which large tiles cover several cells. A picture that is larger than its cell may be a block that fills
 * several, or a tree that only towers over them. The file does not say which, but the spacing does: blocks are laid
 * edge to edge.
 */
export function withFootprints(layers: readonly SurveyedLayer[], reading: Reading): SurveyedLayer[] {
  const spaced = layers.map((surveyed) => withSpacing(largeTilesOf(surveyed, reading), surveyed, reading.spend));
  // A single tile has no spacing to judge by. A door then counts as a block if any tiles of its size do, and a wall if
  // those of its size and tileset do.
  const blocks = new Map<string, Spacing>();
  for (const tile of spaced.flat()) {
    if (tile.spacing.kind === "blocks")
      blocks.set(sizeOf(tile), tile.spacing).set(sizeAndTilesetOf(tile), tile.spacing);
  }
  return layers.map((surveyed, index) => {
    const footprints = new Map<number, Region>();
    for (const tile of spaced[index]) {
      const spacing =
        tile.spacing.kind === "scattered"
          ? blocks.get(tile.isWall ? sizeAndTilesetOf(tile) : sizeOf(tile))
          : tile.spacing;
      if (spacing?.kind !== "blocks") continue;
      const { x, y, width, height } = tile.cells;
      const rows = spacing.hasFace ? Math.min(width, height) : height;
      footprints.set(tile.variant, { x, y: y + height - rows, width, height: rows });
    }
    return footprints.size === 0 ? surveyed : { ...surveyed, footprints, drawn: coveredBy(surveyed, footprints) };
  });
}

/** The same whichever way the tile is turned. */
function sizeOf({ cells: { width, height } }: LargeTile): string {
  return `${Math.min(width, height)}×${Math.max(width, height)}`;
}

function sizeAndTilesetOf(tile: LargeTile): string {
  return `${sizeOf(tile)} of ${tile.tileset}`;
}

function largeTilesOf({ layer, rule, meanings, isSpacedOut }: SurveyedLayer, { options }: Reading): LargeTile[] {
  const { pictureOf, cell } = layer;
  // The tiles of a wallLayer can do without their tileset, unless their spacing hints that they are large.
  const lacksTileset = rule.allWall && options.resolve === undefined && layer.hasExternalTilesets && !isSpacedOut;
  if (pictureOf === undefined || lacksTileset || namesUprightArt(layer.name)) return [];
  return [...meanings].flatMap(([value, { terrain, marker }]) => {
    if (terrain === undefined || marker !== undefined) return [];
    const { name = "", tileset } = layer.describe(value);
    return [false, true].flatMap((isTurned) => {
      const cells = cellsUnder(pictureOf(value, isTurned), cell);
      const side = Math.max(cells.width, cells.height);
      if (side === 1 || side > limits.mapSideTiles || namesUprightArt(name)) return [];
      return [{ variant: variantOf(value, isTurned), cells, tileset, isWall: terrain === "wall" }];
    });
  });
}

function cellsUnder(picture: Region, cell: Size): Region {
  const width = Math.max(1, Math.floor(picture.width / cell.width));
  const height = Math.max(1, Math.floor(picture.height / cell.height));
  const bottom = Math.round((picture.y + picture.height) / cell.height);
  return { x: Math.round(picture.x / cell.width), y: bottom - height, width, height };
}

function withSpacing(
  tiles: readonly LargeTile[],
  { layer, eachTile, drawn }: SurveyedLayer,
  spend: Spend,
): SpacedTile[] {
  if (tiles.length === 0 || drawn === undefined) return [];
  checkMapSize(drawn.width, drawn.height, layer.place);
  spend(drawn.width * drawn.height * CELL_BYTES, layer.place);
  const codeOf = ({ width, height }: Size): number => width * limits.mapSideTiles + height;
  const codeOfVariant = new Map(tiles.map(({ variant, cells }) => [variant, codeOf(cells)]));
  const codes = new Uint32Array(drawn.width * drawn.height);
  const indexesOf = new Map<number, number[]>(tiles.map(({ cells }) => [codeOf(cells), []]));
  eachTile((column, row, value, isTurned) => {
    const code = codeOfVariant.get(variantOf(value, isTurned));
    if (code === undefined) return;
    const index = (row - drawn.y) * drawn.width + column - drawn.x;
    codes[index] = code;
    indexesOf.get(code)?.push(index);
  });

  const spacings = new Map<number, Spacing>();
  return tiles.map((tile) => {
    const code = codeOf(tile.cells);
    const spacing =
      spacings.get(code) ??
      spacingOf(tile.cells, {
        indexes: indexesOf.get(code) ?? [],
        rowLength: drawn.width,
        has: (index) => codes[index] === code,
        spendSteps: (steps) => spend(steps, layer.place),
      });
    spacings.set(code, spacing);
    return { ...tile, spacing };
  });
}

function coveredBy({ eachTile, drawn }: SurveyedLayer, footprints: ReadonlyMap<number, Region>): Region {
  let covered = drawn as Region;
  eachTile((column, row, value, isTurned) => {
    const cells = footprints.get(variantOf(value, isTurned));
    if (cells !== undefined) covered = enclose(covered, { ...cells, x: column + cells.x, y: row + cells.y });
  });
  return covered;
}
