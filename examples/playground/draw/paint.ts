import type { Position } from "wardlight";

// Everything is drawn in world units: a tile is TILE wide, and (0, 0) is the centre of the first one.

export type Pen = CanvasRenderingContext2D;
/** Filled shapes from back to front: a colour and an SVG path. */
export type Sprite = readonly (readonly [color: string, path: string])[];

export const TILE = 32;

const paths = new Map<string, Path2D>();

export function penOf(canvas: HTMLCanvasElement): Pen {
  const pen = canvas.getContext("2d");
  if (pen === null) throw new Error("This browser cannot draw on a canvas.");
  return pen;
}

export function newCanvas(width: number, height: number): HTMLCanvasElement {
  return Object.assign(document.createElement("canvas"), { width, height });
}

/** Draws with the origin at a position on the map, and leaves the pen as it was. */
export function at(pen: Pen, { x, y }: Position, draw: () => void): void {
  pen.save();
  pen.translate(x * TILE, y * TILE);
  draw();
  pen.restore();
}

export function stamp(pen: Pen, sprite: Sprite): void {
  for (const [color, outline] of sprite) {
    pen.fillStyle = color;
    pen.fill(pathOf(outline));
  }
}

/** With a dark edge, which sets a figure off from a bright floor. */
export function stampInked(pen: Pen, sprite: Sprite): void {
  pen.strokeStyle = "#17121a";
  pen.lineWidth = 1.8;
  pen.lineJoin = "round";
  for (const [, outline] of sprite) pen.stroke(pathOf(outline));
  stamp(pen, sprite);
}

function pathOf(outline: string): Path2D {
  const path = paths.get(outline) ?? new Path2D(outline);
  paths.set(outline, path);
  return path;
}

export function box(pen: Pen, color: string, x: number, y: number, width: number, height: number, radius = 0): void {
  pen.fillStyle = color;
  pen.beginPath();
  pen.roundRect(x, y, width, height, radius);
  pen.fill();
}

export function ring(pen: Pen, color: string, radius: number, width: number): void {
  pen.strokeStyle = color;
  pen.lineWidth = width;
  pen.beginPath();
  pen.arc(0, 0, radius, 0, 2 * Math.PI);
  pen.stroke();
}

/** A soft round patch. `rgb` is three numbers, such as "255 160 60". */
export function haze(pen: Pen, rgb: string, alpha: number, radius: number, x = 0, y = 0): void {
  const gradient = pen.createRadialGradient(x, y, 0, x, y, radius);
  gradient.addColorStop(0, `rgb(${rgb} / ${alpha})`);
  gradient.addColorStop(0.4, `rgb(${rgb} / ${alpha * 0.4})`);
  gradient.addColorStop(1, `rgb(${rgb} / 0)`);
  pen.fillStyle = gradient;
  pen.fillRect(x - radius, y - radius, 2 * radius, 2 * radius);
}

export function oval(x: number, y: number, rx: number, ry = rx): string {
  return `M${x - rx} ${y}a${rx} ${ry} 0 1 0 ${2 * rx} 0a${rx} ${ry} 0 1 0 ${-2 * rx} 0Z`;
}

/** A fixed number from 0 to 1 for each pair, so that stones and grains of salt stay where they are. */
export function scatter(a: number, b: number): number {
  const wave = Math.sin(a * 127.1 + b * 311.7) * 43_758.5453;
  return wave - Math.floor(wave);
}

/** The share of the way to its target that something covers in `ms`, at any frame rate. */
export function easing(ms: number, lagMs: number): number {
  return 1 - Math.exp(-ms / lagMs);
}
