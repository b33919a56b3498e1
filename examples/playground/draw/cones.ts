import type { Position } from "wardlight";
import type { Watcher } from "../scenes/scene.js";
import { type Pen, TILE } from "./paint.js";

const CALM = "255 96 72";
const ALERTED = "255 32 56";
const FAN_TILES = 2.5;

/** Each side of a tile: the way to the neighbour there. */
const SIDES: readonly Position[] = [
  { x: 1, y: 0 },
  { x: 0, y: 1 },
  { x: -1, y: 0 },
  { x: 0, y: -1 },
];

/** Tints the very tiles that the rules name, so that the player can trust the edge. */
export function drawCone(pen: Pen, { position, facing, alerted, watched }: Watcher, degrees: number): void {
  const rgb = alerted ? ALERTED : CALM;
  const inside = new Set(watched.map(({ x, y }) => `${x},${y}`));
  const [area, edge] = [new Path2D(), new Path2D()];
  for (const { x, y } of watched) {
    area.rect((x - 0.5) * TILE, (y - 0.5) * TILE, TILE, TILE);
    for (const side of SIDES.filter((way) => !inside.has(`${x + way.x},${y + way.y}`))) {
      edge.moveTo((x + (side.x - side.y) / 2) * TILE, (y + (side.y - side.x) / 2) * TILE);
      edge.lineTo((x + (side.x + side.y) / 2) * TILE, (y + (side.y + side.x) / 2) * TILE);
    }
  }
  // Strongest at the watcher, which tells whose cone it is.
  const [x, y] = [position.x * TILE, position.y * TILE];
  const tint = pen.createRadialGradient(x, y, TILE, x, y, 6 * TILE);
  tint.addColorStop(0, `rgb(${rgb} / ${alerted ? 0.4 : 0.26})`);
  tint.addColorStop(1, `rgb(${rgb} / ${alerted ? 0.24 : 0.14})`);
  pen.save();
  Object.assign(pen, { fillStyle: tint, strokeStyle: `rgb(${rgb} / 0.85)`, lineWidth: 1.4, lineCap: "round" });
  pen.fill(area);
  pen.stroke(edge);
  // In the dark it sees only the tiles beside it, so a fan shows which way it looks.
  const [ahead, half] = [Math.atan2(facing.y, facing.x), (degrees * Math.PI) / 360];
  const fan = pen.createRadialGradient(x, y, 0, x, y, FAN_TILES * TILE);
  fan.addColorStop(0, "#fff4d0c0");
  fan.addColorStop(1, "#fff4d000");
  pen.clip(area);
  pen.fillStyle = fan;
  pen.beginPath();
  pen.moveTo(x, y);
  pen.arc(x, y, FAN_TILES * TILE, ahead - half, ahead + half);
  pen.fill();
  pen.restore();
}
