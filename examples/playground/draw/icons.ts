import type { ToolName } from "../scenes/tools.js";
import { newCanvas, oval, penOf, type Sprite, stamp } from "./paint.js";
import { CRUCIFIX, FOOTPRINT } from "./sprites.js";

const ICONS: Readonly<Record<ToolName, Sprite>> = {
  crucifix: CRUCIFIX,
  uv: [["#6d3fd0", oval(0, 0, 14)], ...FOOTPRINT],
  sage: [
    ["#9cc79a", "M-11 10C-9 0-2-9 8-11C10-2 1 8-8 13Z"],
    ["#f0dfb8", "M-9 2l8 6l1-1.5l-8-6ZM-4-5l8 7l1-1.5l-8-7Z"],
    ["#ff9a4a", oval(7, -9, 3)],
  ],
  salt: [
    ["#f6f8ff", "M-13 9C-7 7-4-7 0-7C4-7 7 7 13 9Q0 14-13 9Z"],
    ["#b9c2d8", "M0-7C4-7 7 7 13 9Q8 11 3 11Z"],
  ],
  torch: [
    ["#a8703c", "M-3 1h6l-1.5 14h-3Z"],
    ["#ff7a24", "M0 2C-10 0-5-8 0-15C5-8 10 0 0 2Z"],
    ["#ffe08a", oval(0, -2, 2.5, 4)],
  ],
  sneak: [
    ["#45a3bd", "M-11 5C-12-3-9-8-11-13C4-14 12-5 11 5C10 14-10 14-11 5Z"],
    ["#14202e", oval(2, 3, 7, 6)],
    ["#ffe9c4", oval(-0.5, 3, 1.4, 2) + oval(5, 3, 1.4, 2)],
  ],
  pebble: [
    ["#8f8c99", "M-10 4L-6-6L4-8L11 0L7 9L-4 10Z"],
    ["#c2bfcc", "M-10 4L-6-6L4-8L3 1Z"],
  ],
  douse: [
    ["#9aa0b2", "M-1-2C-7-6 3-9-2-15C7-10-1-7 2-2Z"],
    ["#d9ac4e", "M-9 1h18q-1 7-7 8v6h-4v-6q-6-1-7-8Z"],
  ],
  throw: [
    ["#cfd6e8", "M-15 10Q-13-8 0-11L0-9Q-11-6-13 10Z"],
    ["#a8703c", "M5-1l4 2l-7 13l-3-1.5Z"],
    ["#ff7a24", "M7 2C-2-2 5-8 10-15C13-7 17 2 7 2Z"],
    ["#ffe08a", oval(8, -2, 2.2, 3.2)],
  ],
  take: [["#e8d2a8", "M0-12L9-2H3V6H-3V-2H-9ZM-11 9H11V12H-11Z"]],
};

export function icon(name: ToolName): HTMLCanvasElement {
  const canvas = newCanvas(96, 96);
  const pen = penOf(canvas);
  pen.setTransform(3, 0, 0, 3, 48, 48);
  stamp(pen, ICONS[name]);
  canvas.className = "icon";
  canvas.ariaHidden = "true";
  return canvas;
}
