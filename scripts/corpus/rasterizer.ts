import assert from "node:assert/strict";
import { execFileSync, spawnSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import type { Position } from "wardlight";
import { readMap } from "wardlight/maps";
import type { Check } from "./check.js";

interface Grid {
  readonly orientation: "orthogonal" | "isometric";
  readonly width: number;
  readonly height: number;
}

/** An object's attributes and content, and the tileset of its own that it needs. */
interface Sample {
  readonly attributes: string;
  readonly content?: string;
  readonly tileset?: { readonly attributes: string; readonly content: string };
  readonly flips?: number;
}

const GRIDS: readonly Grid[] = [
  { orientation: "orthogonal", width: 16, height: 16 },
  { orientation: "orthogonal", width: 24, height: 16 },
  { orientation: "isometric", width: 32, height: 16 },
  { orientation: "isometric", width: 28, height: 20 },
];
const ALIGNMENTS = "unspecified topleft top topright left center right bottomleft bottom bottomright".split(" ");
const ROTATIONS = [0, 90, 180, -90, 37, 200];
const OFFSETS = ['x="0" y="0"', 'x="16" y="16"', 'x="-11" y="5"'];
const IMAGE = '<image source="white.ppm" width="12" height="10"/>';
/** Each object has a square of this many tiles to itself. */
const PLOT_TILES = 16;
const PLOTS_IN_ROW = 10;
/** How far the middle of a drawing may be off, in tiles. A shape has a shadow, and a large dot on its first point. */
const BLUR_TILES = { picture: 0.07, shape: 0.25 };

const environment = { ...process.env, QT_QPA_PLATFORM: "offscreen" };

function sprites({ height }: Grid): Sample[] {
  const sizes = ["", `width="16" height="${height}"`, 'width="6" height="15"'];
  const tilesets = ALIGNMENTS.flatMap((alignment) =>
    OFFSETS.flatMap((offset) => [
      {
        attributes: `objectalignment="${alignment}" tilewidth="12" tileheight="10"`,
        content: `<tileoffset ${offset}/>${IMAGE}`,
      },
      {
        attributes: `objectalignment="${alignment}" tilewidth="40" tileheight="40"`,
        content: `<tileoffset ${offset}/><tile id="0">${IMAGE}</tile>`,
      },
    ]),
  );
  const turned = sizes.flatMap((size) => ROTATIONS.map((rotation) => `${size} rotation="${rotation}"`));
  return tilesets.flatMap((tileset, first) =>
    turned.map((attributes, second) => ({ attributes, tileset, flips: (first + second) % 4 })),
  );
}

/** Each is symmetric, so that the middle of its drawing is where its marker belongs. */
function figures({ orientation, width, height }: Grid): Sample[] {
  const shapes = ["", '<polygon points="0,0 50,10 60,50 10,40"/>', '<polyline points="0,0 60,25"/>'];
  // On any other isometric grid, Tiled 1.8 draws an ellipse far from the frame that it draws for it.
  if (orientation === "orthogonal" || width === 2 * height) shapes.push("<ellipse/>");
  return shapes.flatMap((content) =>
    ['width="64" height="16"', 'width="30" height="55"'].flatMap((size) =>
      ROTATIONS.map((rotation) => ({ attributes: `${size} rotation="${rotation}"`, content })),
    ),
  );
}

function tmxOf(grid: Grid, samples: readonly Sample[]): string {
  const cellWidth = grid.orientation === "isometric" ? grid.height : grid.width;
  const tilesets = samples.map(({ tileset }, index) =>
    tileset ? `<tileset firstgid="${index + 1}" name="t" ${tileset.attributes}>${tileset.content}</tileset>` : "",
  );
  const objects = samples.map(({ attributes, content = "", tileset, flips = 0 }, index) => {
    const x = ((index % PLOTS_IN_ROW) + 0.5) * PLOT_TILES * cellWidth + ((index * 7) % 16);
    const y = (Math.floor(index / PLOTS_IN_ROW) + 0.5) * PLOT_TILES * grid.height + ((index * 5) % 13);
    const gid = tileset ? `gid="${index + 1 + flips * 2 ** 30}"` : "";
    return `<object name="thing" ${gid} x="${x}" y="${y}" ${attributes}>${content}</object>`;
  });
  const side = PLOTS_IN_ROW * PLOT_TILES;
  return `<map orientation="${grid.orientation}" width="${side}" height="${side}" tilewidth="${grid.width}" tileheight="${grid.height}">
    ${tilesets.join("")}<objectgroup color="#ffffff">${objects.join("")}</objectgroup></map>`;
}

/** Three bytes a pixel, row by row. */
function render(tmx: string, folder: string): { width: number; height: number; pixels: Buffer } {
  writeFileSync(join(folder, "map.tmx"), tmx);
  execFileSync("tmxrasterizer", ["map.tmx", "map.ppm"], { cwd: folder, env: environment, stdio: "pipe" });
  const file = readFileSync(join(folder, "map.ppm"));
  const [width, height] = file.toString("latin1", 2, 20).trim().split(/\s+/, 2).map(Number);
  return { width, height, pixels: file.subarray(-3 * width * height) };
}

/** The middle of what Tiled draws in each plot, in tiles. */
function drawnMiddles(grid: Grid, tmx: string, folder: string): Position[] {
  const { width, height, pixels } = render(tmx, folder);
  const side = PLOTS_IN_ROW * PLOT_TILES;
  assert.deepEqual([width, height], [side * grid.width, side * grid.height]);
  const boxes = Array.from({ length: PLOTS_IN_ROW ** 2 }, () => ({ left: side, top: side, right: 0, bottom: 0 }));
  for (let index = 0; index < width * height; index++) {
    if (pixels[3 * index] === 0) continue;
    const across = ((index % width) + 0.5) / grid.width;
    const down = (Math.floor(index / width) + 0.5) / grid.height;
    const [x, y] =
      grid.orientation === "isometric" ? [down + across - side / 2, down - across + side / 2] : [across, down];
    const box = boxes[Math.floor(y / PLOT_TILES) * PLOTS_IN_ROW + Math.floor(x / PLOT_TILES)];
    [box.left, box.right] = [Math.min(box.left, x), Math.max(box.right, x)];
    [box.top, box.bottom] = [Math.min(box.top, y), Math.max(box.bottom, y)];
  }
  return boxes.map(({ left, top, right, bottom }) => ({ x: (left + right) / 2, y: (top + bottom) / 2 }));
}

function checkSamples(grid: Grid, samples: readonly Sample[], folder: string): void {
  const tmx = tmxOf(grid, samples);
  const { markers } = readMap(tmx, { defaultTerrain: "floor" });
  const middles = drawnMiddles(grid, tmx, folder);
  samples.forEach((sample, index) => {
    const [read, drawn] = [markers[index].position, middles[index]];
    const miss = Math.max(Math.abs(read.x + 0.5 - drawn.x), Math.abs(read.y + 0.5 - drawn.y));
    assert(
      miss <= 0.5 + BLUR_TILES[sample.tileset ? "picture" : "shape"],
      JSON.stringify({ grid, sample, read, drawn }),
    );
  });
}

const CELL = 16;
const SIDE = 24;
/** Tiled's bits for a plain tile, a mirrored one, and one that is turned by a quarter. */
const [PLAIN, MIRRORED, TURNED] = [0, 0x80000000, 0xa0000000];

/** Reads a closed wall of blocks that are so many cells large, and holds it against the picture, cell by cell. */
function checkBlocks([columns, rows]: readonly number[], offset: Position, flips: number, folder: string): void {
  const [width, height] = [columns * CELL, rows * CELL];
  const [across, down] = flips === TURNED ? [rows, columns] : [columns, rows];
  const cells = new Array<number>(SIDE * SIDE).fill(0);
  for (const [x, y] of [0, 1, 2, 3].flatMap((y) => [0, 1, 2, 3].map((x) => [x, y]))) {
    if (x % 3 === 0 || y % 3 === 0) cells[(6 + y * down) * SIDE + 4 + x * across] = 1 + flips;
  }
  writeFileSync(join(folder, "block.ppm"), `P3 ${width} ${height} 255 ${"255 ".repeat(3 * width * height)}`);
  const tmx = `<map orientation="orthogonal" width="${SIDE}" height="${SIDE}" tilewidth="${CELL}" tileheight="${CELL}">
    <tileset firstgid="1" name="t" tilewidth="${width}" tileheight="${height}">
      <tileoffset x="${offset.x}" y="${offset.y}"/><image source="block.ppm" width="${width}" height="${height}"/>
    </tileset>
    <layer name="Walls" width="${SIDE}" height="${SIDE}"><data encoding="csv">${cells}</data></layer></map>`;
  const picture = render(tmx, folder);
  const drawn = cells.map((_, index) => {
    const [x, y] = [index % SIDE, Math.floor(index / SIDE)].map((cell) => (cell + 0.5) * CELL);
    return picture.pixels[3 * (y * picture.width + x)] === 0 ? "." : "#";
  });
  assert.equal(readMap(tmx).rows.join(""), drawn.join(""), JSON.stringify({ width, height, offset, flips }));
}

function inScratchFolder(work: (folder: string) => string): string {
  const folder = mkdtempSync(join(tmpdir(), "wardlight-"));
  try {
    return work(folder);
  } finally {
    rmSync(folder, { recursive: true });
  }
}

const isSkipped = (): boolean => spawnSync("tmxrasterizer", ["--version"], { env: environment }).error !== undefined;

export const rasterizerChecks: readonly Check[] = [
  {
    title: "Tiled: each object's marker is where tmxrasterizer draws it",
    isSkipped,
    run: () =>
      inScratchFolder((folder) => {
        writeFileSync(join(folder, "white.ppm"), `P3 12 10 255 ${"255 ".repeat(3 * 12 * 10)}`);
        let count = 0;
        for (const grid of GRIDS) {
          const samples = [...figures(grid), ...sprites(grid)];
          count += samples.length;
          while (samples.length > 0) checkSamples(grid, samples.splice(0, PLOTS_IN_ROW ** 2), folder);
        }
        return `${count} objects on ${GRIDS.length} grids`;
      }),
  },
  {
    title: "Tiled: a wall of large tiles is where tmxrasterizer draws it",
    isSkipped,
    run: () =>
      inScratchFolder((folder) => {
        const sizes = ["2 2", "3 3", "2 1", "1 2", "2 3"].map((size) => size.split(" ").map(Number));
        const offsets = [
          { x: 0, y: 0 },
          { x: -16, y: 16 },
          { x: 11, y: -5 },
        ];
        let count = 0;
        for (const size of sizes) {
          for (const offset of offsets) {
            for (const flips of [PLAIN, MIRRORED, TURNED]) {
              checkBlocks(size, offset, flips, folder);
              count++;
            }
          }
        }
        return `${count} maps`;
      }),
  },
];
