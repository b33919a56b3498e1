import { type Context2D, element } from "../../pages/dom.js";
import { type FloorPlan, PARTLY_WALL, type Spot } from "../chart-data.js";

/** Something that is drawn on a floor plan. The plan and its legend paint it with the same function. */
interface MapMark {
  readonly name: string;
  /** Paints the mark centred on the origin, `size` pixels across. */
  readonly paint: (ctx: Context2D, size: number) => void;
}

const WALL = [10, 9, 14];
const DARK_FLOOR = [62, 62, 88];
const LIT_FLOOR = [255, 190, 105];
const INK = `rgb(${WALL.join()})`;

function blend(from: readonly number[], to: readonly number[], share: number): number[] {
  return from.map((channel, index) => channel + (to[index] - channel) * share);
}

/** The square root brightens dim tiles, so that those which a torch passes only now and then still show. */
function floorColor(brightness: number): number[] {
  return blend(DARK_FLOOR, LIT_FLOOR, Math.sqrt(brightness / 255));
}

function filledSquare(name: string, color: string, share: number): MapMark {
  return {
    name,
    paint(ctx, size) {
      ctx.fillStyle = color;
      ctx.fillRect((-size * share) / 2, (-size * share) / 2, size * share, size * share);
    },
  };
}

/** A hollow mark, so that the deaths on its tile show through. A dark edge makes it visible on any ground. */
function outline(name: string, color: string, trace: (ctx: Context2D, radius: number) => void): MapMark {
  return {
    name,
    paint(ctx, size) {
      const lineWidth = Math.min(3, Math.max(1.5, size / 11));
      ctx.beginPath();
      trace(ctx, size / 2 - lineWidth);
      ctx.closePath();
      Object.assign(ctx, { strokeStyle: INK, lineWidth: lineWidth + 1.5, lineJoin: "round" }).stroke();
      Object.assign(ctx, { strokeStyle: color, lineWidth }).stroke();
    },
  };
}

function polygon(...corners: readonly (readonly [x: number, y: number])[]): (ctx: Context2D, radius: number) => void {
  return (ctx, radius) => {
    for (const [x, y] of corners) ctx.lineTo(x * radius, y * radius);
  };
}

const GROUNDS: readonly MapMark[] = [
  filledSquare("dark", `rgb(${floorColor(0).join()})`, 1),
  filledSquare("lit", `rgb(${floorColor(255).join()})`, 1),
];

/** The marks of fixtures, by their symbols in a map's rows. */
const FIXTURES: ReadonlyMap<string, MapMark> = new Map([
  ["+", filledSquare("closed door", "#a8672a", 0.8)],
  ["*", filledSquare("locked door", "#b76fe0", 0.8)],
  ["=", filledSquare("window", "#6cc3f5", 0.8)],
  ["_", outline("hiding spot", "#4fd1a5", (ctx, radius) => ctx.rect(-radius, -radius, 2 * radius, 2 * radius))],
]);

const START = outline("start", "#ffffff", polygon([0, -1], [1, 0], [0, 1], [-1, 0]));
const EXIT = outline("exit", "#f0e442", polygon([-0.7, -0.85], [0.9, 0], [-0.7, 0.85]));

const DEATHS: MapMark = {
  name: "deaths",
  paint(ctx, size) {
    ctx.beginPath();
    ctx.arc(0, 0, size / 2, 0, 2 * Math.PI);
    Object.assign(ctx, { fillStyle: "#e5284fc0", strokeStyle: "#ffe3e8", lineWidth: Math.min(1, size / 8) });
    ctx.fill();
    ctx.stroke();
  },
};

// Sizes are in CSS pixels.
const TALLEST = 620;
const LARGEST_TILE = 44;
const SMALLEST_RULED_TILE = 12;
const SMALLEST_FIXTURE = 5;
const SMALLEST_MARK = 17;
const SWATCH = 18;
/** Room for a start or exit mark on a tile at the edge. */
const BORDER = 9;
/** Canvas pixels for each CSS pixel: enough for print, and for zooming in on a phone. */
const PIXEL_RATIO = 3;

export function drawFloorPlan(plan: FloorPlan, width: number): Element[] {
  const { rows, squareTiles, cellTiles, cellsAcross, deaths, starts, exits } = plan;
  const [across, down] = [rows[0].length, rows.length];
  const square = Math.min((width - 2 * BORDER) / across, TALLEST / down, LARGEST_TILE);
  const tile = square / squareTiles;
  const ctx = createContext(across * square + 2 * BORDER, down * square + 2 * BORDER);
  ctx.translate(BORDER, BORDER);
  paintGround(ctx, plan, square);

  const used = new Set(GROUNDS);
  /** `side` is the size in pixels of one unit of `x` and `y`: a tile, a square or a cell. */
  const put = (mark: MapMark, { x, y }: Spot, side: number, size: number): void => {
    used.add(mark);
    ctx.save();
    ctx.translate((x + 0.5) * side, (y + 0.5) * side);
    mark.paint(ctx, size);
    ctx.restore();
  };
  const most = deaths.reduce((a, b) => Math.max(a, b), 0);
  const largestDisc = Math.max(0.75 * tile, SMALLEST_MARK);
  for (const [cell, count] of deaths.entries()) {
    const spot = { x: cell % cellsAcross, y: Math.floor(cell / cellsAcross) };
    if (count > 0) put(DEATHS, spot, tile * cellTiles, largestDisc * Math.sqrt(count / most));
  }
  for (const [y, row] of rows.entries()) {
    for (const [x, symbol] of [...row].entries()) {
      const fixture = FIXTURES.get(symbol);
      if (fixture) put(fixture, { x, y }, square, Math.max(square, SMALLEST_FIXTURE));
    }
  }
  for (const exit of exits) put(EXIT, exit, tile, Math.max(0.9 * tile, SMALLEST_MARK));
  for (const start of starts) put(START, start, tile, Math.max(0.9 * tile, SMALLEST_MARK));

  Object.assign(ctx.canvas, { className: "plan", role: "img", ariaLabel: "The map, with its light and its deaths" });
  return [element("div", "legend", ...[...used].map(legendEntry)), ctx.canvas];
}

function createContext(width: number, height: number): Context2D {
  const canvas = document.createElement("canvas");
  Object.assign(canvas, { width: Math.round(width * PIXEL_RATIO), height: Math.round(height * PIXEL_RATIO) });
  canvas.style.width = `${width}px`;
  const ctx = canvas.getContext("2d") as Context2D;
  ctx.scale(PIXEL_RATIO, PIXEL_RATIO);
  ctx.fillStyle = `rgb(${WALL.join()})`;
  ctx.fillRect(0, 0, width, height);
  return ctx;
}

/** Paints the ground as an image with one pixel for each square, stretched to fit. */
function paintGround(ctx: Context2D, plan: FloorPlan, square: number): void {
  const { rows, squareTiles, cellTiles, cellsAcross, light } = plan;
  const [width, height] = [rows[0].length, rows.length];
  const cellOf = (place: number): number => Math.floor((place * squareTiles) / cellTiles);
  const image = new ImageData(width, height);
  for (const [y, row] of rows.entries()) {
    for (const [x, symbol] of [...row].entries()) {
      const openness = symbol === "#" ? 0 : symbol === PARTLY_WALL ? 0.5 : 1;
      const color = blend(WALL, floorColor(light[cellOf(y) * cellsAcross + cellOf(x)]), openness);
      image.data.set([...color, 255], 4 * (y * width + x));
    }
  }
  const source = Object.assign(document.createElement("canvas"), { width, height });
  source.getContext("2d")?.putImageData(image, 0, 0);
  // Without smoothing, squares of less than two pixels would be uneven or missing.
  ctx.imageSmoothingEnabled = square * PIXEL_RATIO < 2;
  ctx.drawImage(source, 0, 0, width * square, height * square);
  if (square < SMALLEST_RULED_TILE) return;
  for (let x = 1; x < width; x++) ctx.fillRect(x * square - 0.5, 0, 1, height * square);
  for (let y = 1; y < height; y++) ctx.fillRect(0, y * square - 0.5, width * square, 1);
}

function legendEntry({ name, paint }: MapMark): Element {
  const ctx = createContext(SWATCH, SWATCH);
  ctx.translate(SWATCH / 2, SWATCH / 2);
  paint(ctx, SWATCH - 3);
  return element("span", "entry", ctx.canvas, element("span", "", name));
}
