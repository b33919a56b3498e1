import type { FloorPlan } from "../chart.js";

const TALLEST_PIXELS = 560;
const WALL = "#0a090e";
const DARK_FLOOR = [44, 44, 64];
const LIT_FLOOR = [255, 190, 105];
const FIXTURES: Readonly<Record<string, string>> = { "+": "#8a5a2b", "=": "#6cc3f5", _: "#4fd1a5" };

export function drawFloorPlan({ rows, light, deaths, signs }: FloorPlan, width: number): Element {
  const columns = rows[0].length;
  const side = Math.max(1, Math.floor(Math.min(width / columns, TALLEST_PIXELS / rows.length, 44) * devicePixelRatio));
  const canvas = Object.assign(document.createElement("canvas"), { width: columns * side, height: rows.length * side });
  canvas.style.width = `${canvas.width / devicePixelRatio}px`;
  canvas.role = "img";
  canvas.ariaLabel = "The map, with its light and the places where players died";
  const context = canvas.getContext("2d") as CanvasRenderingContext2D;
  const centre = (cell: number): number => (cell + 0.5) * side;
  const gap = side >= 12 ? 1 : 0;

  context.fillStyle = WALL;
  context.fillRect(0, 0, canvas.width, canvas.height);
  for (const [cell, brightness] of light.entries()) {
    const [x, y] = [cell % columns, Math.floor(cell / columns)];
    const symbol = rows[y][x];
    if (symbol === "#") continue;
    // The root brings out tiles that a torch passes only now and then.
    const warmth = Math.sqrt(brightness / 255);
    context.fillStyle = `rgb(${DARK_FLOOR.map((dark, channel) => dark + (LIT_FLOOR[channel] - dark) * warmth).join()})`;
    context.fillRect(x * side, y * side, side - gap, side - gap);
    if (!(symbol in FIXTURES)) continue;
    context.fillStyle = FIXTURES[symbol];
    context.fillRect((x + 0.2) * side, (y + 0.2) * side, 0.6 * side, 0.6 * side);
  }

  const most = deaths.reduce((a, b) => Math.max(a, b), 0);
  Object.assign(context, { fillStyle: "#e5284fb0", strokeStyle: "#ffe3e8", lineWidth: devicePixelRatio });
  for (const [cell, count] of deaths.entries()) {
    if (count === 0) continue;
    const radius = Math.max(0.4 * side, 9 * devicePixelRatio) * Math.sqrt(count / most);
    context.beginPath();
    context.arc(centre(cell % columns), centre(Math.floor(cell / columns)), radius, 0, 2 * Math.PI);
    context.fill();
    context.stroke();
  }

  const font = `bold ${Math.max(0.7 * side, 13 * devicePixelRatio)}px monospace`;
  Object.assign(context, {
    font,
    fillStyle: "#fff",
    strokeStyle: WALL,
    lineWidth: 3 * devicePixelRatio,
    textAlign: "center",
    textBaseline: "middle",
  });
  for (const { label, x, y } of signs) {
    context.strokeText(label, centre(x), centre(y));
    context.fillText(label, centre(x), centre(y));
  }
  return canvas;
}
