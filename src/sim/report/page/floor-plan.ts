import { element } from "../../pages/dom.js";
import { type FloorPlan, PARTLY_WALL, type Spot } from "../chart.js";
import { blend, DEATHS, EXIT, FIXTURES, floorColor, GROUNDS, type MapMark, START, WALL } from "./map-marks.js";

// Sizes are in CSS pixels.
const TALLEST = 620;
const LARGEST_TILE = 44;
const SMALLEST_RULED_TILE = 12;
const SMALLEST_FIXTURE = 5;
const SMALLEST_SIGN = 17;
const SWATCH = 18;
/** Room for a sign on a tile at the edge. */
const BORDER = 9;
/** Enough for print, and for zooming in on a phone. */
const SHARPNESS = 3;

export function drawFloorPlan(plan: FloorPlan, width: number): Element[] {
  const { rows, squareTiles, cellTiles, cellsAcross, deaths, starts, exits } = plan;
  const [across, down] = [rows[0].length, rows.length];
  const square = Math.min((width - 2 * BORDER) / across, TALLEST / down, LARGEST_TILE);
  const tile = square / squareTiles;
  const pen = openCanvas(across * square + 2 * BORDER, down * square + 2 * BORDER);
  pen.translate(BORDER, BORDER);
  paintGround(pen, plan, square);

  const used = new Set(GROUNDS);
  /** `side` is the width of what the spot counts in. */
  const put = (mark: MapMark, { x, y }: Spot, side: number, size: number): void => {
    used.add(mark);
    pen.save();
    pen.translate((x + 0.5) * side, (y + 0.5) * side);
    mark.paint(pen, size);
    pen.restore();
  };
  const most = deaths.reduce((a, b) => Math.max(a, b), 0);
  const largestDisc = Math.max(0.75 * tile, SMALLEST_SIGN);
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
  for (const exit of exits) put(EXIT, exit, tile, Math.max(0.9 * tile, SMALLEST_SIGN));
  for (const start of starts) put(START, start, tile, Math.max(0.9 * tile, SMALLEST_SIGN));

  Object.assign(pen.canvas, { className: "plan", role: "img", ariaLabel: "The map, with its light and its deaths" });
  return [element("div", "legend", ...[...used].map(legendEntry)), pen.canvas];
}

function openCanvas(width: number, height: number): CanvasRenderingContext2D {
  const canvas = document.createElement("canvas");
  Object.assign(canvas, { width: Math.round(width * SHARPNESS), height: Math.round(height * SHARPNESS) });
  canvas.style.width = `${width}px`;
  const pen = canvas.getContext("2d") as CanvasRenderingContext2D;
  pen.scale(SHARPNESS, SHARPNESS);
  pen.fillStyle = `rgb(${WALL.join()})`;
  pen.fillRect(0, 0, width, height);
  return pen;
}

/** An image of one pixel a square, stretched to fit. */
function paintGround(pen: CanvasRenderingContext2D, plan: FloorPlan, square: number): void {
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
  // Unsmoothed, squares of less than two pixels would come out uneven, or be skipped.
  pen.imageSmoothingEnabled = square * SHARPNESS < 2;
  pen.drawImage(source, 0, 0, width * square, height * square);
  if (square < SMALLEST_RULED_TILE) return;
  for (let x = 1; x < width; x++) pen.fillRect(x * square - 0.5, 0, 1, height * square);
  for (let y = 1; y < height; y++) pen.fillRect(0, y * square - 0.5, width * square, 1);
}

function legendEntry({ name, paint }: MapMark): Element {
  const pen = openCanvas(SWATCH, SWATCH);
  pen.translate(SWATCH / 2, SWATCH / 2);
  paint(pen, SWATCH - 3);
  return element("span", "entry", pen.canvas, element("span", "", name));
}
