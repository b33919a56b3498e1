import { cellOf, type Grid } from "../grid/grid.js";
import { sectorTable } from "../grid/sector-table.js";
import { CLEAR } from "../grid/terrain.js";
import { addSaturated, type Canvas, larger, tileIndex } from "./canvas.js";
import { type Beam, brightnessAtOffset, colorAtBrightness } from "./falloff.js";
import type { Light } from "./sources.js";

/**
 * One tile of a small light, with all that painting it needs worked out ahead. Tiles are chained objects because V8
 * reads a field without the bounds check that each element of an array costs: a third less time for a light map.
 */
interface StampTile {
  readonly cover: number;
  readonly shadow: number;
  /** The wedges that show it. Both are 0 where another sector paints it. */
  readonly seenIfClear: number;
  readonly seenIfOpaque: number;
  readonly dx: number;
  readonly dy: number;
  cellOffset: number;
  tileOffset: number;
  readonly brightness: number;
  readonly color: number;
  readonly next: StampTile | null;
}

interface Stamp {
  readonly sectors: readonly (StampTile | null)[];
  /** The lengths of a row that the offsets were worked out for. */
  gridStride: number;
  canvasWidth: number;
}

/** Paints a light whose radius has a sector table. This is the loop that a frame's time goes into. */
export function stampLight(canvas: Canvas, grid: Grid, { x, y, beam }: Light): void {
  const { onMap, brightness, pixels } = canvas;
  const { cells } = grid;
  const { sectors } = stampOf(beam, grid.stride, canvas.region.width);
  const originCell = cellOf(grid, x, y);
  const originTile = tileIndex(canvas, x, y);
  const left = onMap.x - x;
  const top = onMap.y - y;
  const right = left + onMap.width;
  const bottom = top + onMap.height;
  const clipped = Math.min(1 - left, 1 - top, right, bottom) < beam.radius;

  for (let sector = 0; sector < sectors.length; sector++) {
    // All wedges. A bundler turns a named constant into a variable, and V8 then boxes `open`, which is slower.
    let open = -1;
    for (let tile = sectors[sector]; tile !== null && open !== 0; tile = tile.next) {
      // Nothing past the grid's ring of wall has an open wedge, so no read below leaves the grid.
      if ((open & tile.cover) === 0) continue;
      let seen = open & tile.seenIfClear;
      if ((cells[(originCell + tile.cellOffset) | 0] & CLEAR) === 0) {
        seen = tile.seenIfOpaque;
        open &= ~tile.shadow;
      }
      if (seen === 0 || (clipped && (tile.dx < left || tile.dx >= right || tile.dy < top || tile.dy >= bottom)))
        continue;
      const index = (originTile + tile.tileOffset) | 0;
      brightness[index] = larger(brightness[index], tile.brightness);
      pixels[index] = addSaturated(pixels[index], tile.color);
    }
  }
}

const stamps = new WeakMap<Beam, Stamp>();

function stampOf(beam: Beam, gridStride: number, canvasWidth: number): Stamp {
  let stamp = stamps.get(beam);
  if (stamp === undefined) {
    stamp = { sectors: chainSectors(beam), gridStride: 0, canvasWidth: 0 };
    stamps.set(beam, stamp);
  }
  if (stamp.gridStride !== gridStride || stamp.canvasWidth !== canvasWidth) {
    // The lab's timeout can stop the loop halfway, and the stamp must then fit no grid.
    stamp.gridStride = 0;
    for (const first of stamp.sectors) {
      for (let tile = first; tile !== null; tile = tile.next) {
        tile.cellOffset = (tile.dy * gridStride + tile.dx) | 0;
        tile.tileOffset = (tile.dy * canvasWidth + tile.dx) | 0;
      }
    }
    stamp.gridStride = gridStride;
    stamp.canvasWidth = canvasWidth;
  }
  return stamp;
}

function chainSectors(beam: Beam): (StampTile | null)[] {
  // The light's own tile casts no shadow on the rest, so it is a chain to itself.
  const origin = { dx: 0, dy: 0, cover: 1, centre: 1, shadow: 0, belongs: true };
  return [[origin], ...sectorTable(beam.radius)].map((tiles) =>
    tiles.reduceRight<StampTile | null>((next, { dx, dy, cover, centre, shadow, belongs }) => {
      const brightness = brightnessAtOffset(beam, dx, dy);
      const color = colorAtBrightness(beam, brightness);
      return {
        cover,
        shadow,
        seenIfClear: belongs ? centre : 0,
        seenIfOpaque: belongs ? cover : 0,
        dx,
        dy,
        cellOffset: 0,
        tileOffset: 0,
        brightness,
        color,
        next,
      };
    }, null),
  );
}
