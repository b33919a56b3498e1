import { type GameState, type Region, terrainAt } from "wardlight";
import { mapOf, sameTile } from "../game/map.js";
import type { Scene } from "../scenes/scene.js";
import { at, box, haze, newCanvas, type Pen, penOf, scatter, stamp, stampInked, TILE } from "./paint.js";
import { DECOR, PILLAR, WARDROBE } from "./sprites.js";

const HALF = TILE / 2;
/** The height of the side of a wall that faces the viewer. */
const FACE = 17;

interface Masonry {
  floor(pen: Pen, x: number, y: number): void;
  face(pen: Pen, x: number, y: number): void;
  readonly top: string;
  readonly rim: string;
}

const STYLES: Readonly<Record<Scene["style"], Masonry>> = {
  crypt: { floor: flagstones, face: bricks, top: "#35323c", rim: "#8d8790" },
  manor: { floor: boards, face: wallpaper, top: "#30272c", rim: "#8c7566" },
  keep: { floor: marble, face: bricks, top: "#2c3040", rim: "#8890a4" },
};

/** All that never moves, in full light. It is painted once, and the light is laid over it on each frame. */
export function paintFloorPlan(state: GameState, style: Scene["style"], pixelsPerTile: number): HTMLCanvasElement {
  const map = mapOf(state);
  const canvas = newCanvas(map.width * pixelsPerTile, map.height * pixelsPerTile);
  const pen = penOf(canvas);
  pen.scale(pixelsPerTile / TILE, pixelsPerTile / TILE);
  pen.translate(HALF, HALF);

  const masonry = STYLES[style];
  const isWall = (x: number, y: number): boolean => {
    const terrain = terrainAt(state, { x, y });
    if (terrain !== "window") return terrain === "wall";
    return !map.markers.some(({ name, position }) => name === "table" && sameTile(position, { x, y }));
  };
  const eachTile = (draw: (x: number, y: number) => void): void => {
    for (let y = 0; y < map.height; y++) for (let x = 0; x < map.width; x++) at(pen, { x, y }, () => draw(x, y));
  };

  eachTile((x, y) => masonry.floor(pen, x, y));
  for (const room of map.rooms) rug(pen, room);
  eachTile((x, y) => isWall(x, y) && haze(pen, "0 0 0", 0.6, TILE * 1.1, 0, 4));
  eachTile((x, y) => {
    if (isWall(x, y)) wall(pen, masonry, x, y, isWall);
    const terrain = terrainAt(state, { x, y });
    if (terrain === "window" && isWall(x, y)) pane(pen);
    if (terrain === "hidingSpot") stamp(pen, WARDROBE);
  });
  for (const { name, position } of map.markers) at(pen, position, () => stamp(pen, DECOR[name] ?? []));
  return canvas;
}

function wall(pen: Pen, masonry: Masonry, x: number, y: number, isWall: (x: number, y: number) => boolean): void {
  const showsFace = !isWall(x, y + 1);
  if (showsFace && !isWall(x, y - 1) && !isWall(x - 1, y) && !isWall(x + 1, y)) {
    stampInked(pen, PILLAR);
    return;
  }
  const depth = showsFace ? TILE - FACE : TILE;
  box(pen, masonry.top, -HALF, -HALF, TILE, TILE);
  if (!isWall(x, y - 1)) box(pen, masonry.rim, -HALF, -HALF, TILE, 2.5);
  if (!isWall(x - 1, y)) box(pen, masonry.rim, -HALF, -HALF, 2.5, depth);
  if (!isWall(x + 1, y)) box(pen, masonry.rim, HALF - 2.5, -HALF, 2.5, depth);
  if (!showsFace) return;
  masonry.face(pen, x, y);
  box(pen, masonry.rim, -HALF, HALF - FACE - 2.5, TILE, 2.5);
}

function flagstones(pen: Pen, x: number, y: number): void {
  box(pen, "#3f3a3a", -HALF, -HALF, TILE, TILE);
  const columns = scatter(x, y) < 0.55 ? 1 : 2;
  const rows = scatter(y, x + 9) < 0.55 ? 1 : 2;
  const [width, height] = [TILE / columns, TILE / rows];
  for (let stone = 0; stone < columns * rows; stone++) {
    const [left, top] = [-HALF + (stone % columns) * width, -HALF + Math.floor(stone / columns) * height];
    const lightness = 52 + 15 * scatter(x + stone * 31, y);
    box(pen, `hsl(32 9% ${lightness + 7}%)`, left + 0.6, top + 0.6, width - 1.2, height - 1.2, 2.5);
    box(pen, `hsl(32 8% ${lightness}%)`, left + 0.6, top + 1.8, width - 1.2, height - 2.4, 2.5);
  }
  for (let chip = 0; chip < 5; chip++) {
    box(pen, "#0002", scatter(x + chip, y * 3) * 27 - 15, scatter(x * 5, y + chip) * 28 - 15, 1 + (chip % 3), 1.2, 1);
  }
}

function marble(pen: Pen, x: number, y: number): void {
  const lightness = ((x + y) % 2 ? 53 : 63) + 5 * scatter(x, y);
  box(pen, "#3c3c46", -HALF, -HALF, TILE, TILE);
  box(pen, `hsl(40 8% ${lightness + 7}%)`, 0.5 - HALF, 0.5 - HALF, TILE - 1, TILE - 1, 1);
  box(pen, `hsl(40 7% ${lightness}%)`, 1.5 - HALF, 1.5 - HALF, TILE - 2, TILE - 2, 1);
  pen.rotate(Math.PI * scatter(y, x));
  for (let vein = 0; vein < 3; vein++) {
    box(pen, "#ffffff14", -11 * scatter(x + vein, y), 16 * scatter(x, y + vein) - 8, 11, 0.9);
  }
}

function bricks(pen: Pen, x: number, y: number): void {
  box(pen, "#3a3436", -HALF, HALF - FACE, TILE, FACE);
  for (let course = 0; course < 3; course++) {
    const joints = course % 2 ? [0, 8, 24, 32] : [0, 16, 32];
    for (let brick = 1; brick < joints.length; brick++) {
      const color = `hsl(24 14% ${58 - 7 * course + 12 * scatter(x * 3 + brick, y + course)}%)`;
      const width = joints[brick] - joints[brick - 1];
      box(pen, color, joints[brick - 1] - HALF + 0.4, HALF - FACE + course * 5.6 + 0.5, width - 0.8, 4.7, 1);
    }
  }
}

function boards(pen: Pen, x: number, y: number): void {
  box(pen, "#54402f", -HALF, -HALF, TILE, TILE);
  for (let board = 0; board < 4; board++) {
    // A board is three tiles long, and each row starts at its own offset.
    const along = x + Math.floor(3 * scatter(y, board));
    const joint = along % 3 === 0 ? 0.8 : 0;
    const color = `hsl(30 27% ${50 + 11 * scatter(Math.floor(along / 3), y * 4 + board)}%)`;
    box(pen, color, -HALF + joint, -HALF + board * 8, TILE - joint, 7.3);
  }
}

function wallpaper(pen: Pen): void {
  box(pen, "#6f9088", -HALF, HALF - FACE, TILE, FACE);
  for (let stripe = 0; stripe < 4; stripe++) box(pen, "#90aea0", -HALF + 2 + stripe * 8, HALF - FACE, 3, FACE);
  box(pen, "#6b4630", -HALF, HALF - 5, TILE, 5);
}

function pane(pen: Pen): void {
  box(pen, "#1c1a24", -11, -11, 22, 23, 2);
  for (const left of [-9, 1]) for (const top of [-9, 1.5]) box(pen, "#c4dcff", left, top, 8, 8.5);
}

function rug(pen: Pen, { x, y, width, height }: Region): void {
  const bands = [
    ["#542c44", 0],
    ["#c9a66a", 4],
    ["#382038", 6],
    ["#c9a66a", 14],
    ["#5a3458", 15],
  ] as const;
  at(pen, { x: x + (width - 1) / 2, y: y + (height - 1) / 2 }, () => {
    const [right, bottom] = [(width - 2.4) * HALF, (height - 2.2) * HALF];
    for (const [color, inset] of bands) {
      box(pen, color, inset - right, inset - bottom, 2 * (right - inset), 2 * (bottom - inset), 2);
    }
    pen.rotate(Math.PI / 4);
    for (const [color, inset] of bands) box(pen, color, inset - 19, inset - 19, 38 - 2 * inset, 38 - 2 * inset);
  });
}
