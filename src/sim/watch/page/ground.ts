import { computeLightMap, type Region, type Terrain, terrainAt } from "../../../index.js";
import type { Scene } from "./scene.js";

// The pen is scaled so that a tile is 1 wide, with its centre on whole numbers.

type Pen = CanvasRenderingContext2D;
type Rgb = readonly [number, number, number];

const FLOOR = "#d9cdb8";
const SEAM = "#bdb19d";
const WALL = "#3f3a4a";
const WALL_FACE = "#8a8196";
/** What is left of the ground in the dark, so that the plan can still be read. */
const UNLIT: Rgb = [58, 60, 92];
const REMEMBERED: Rgb = [54, 56, 86];
const UNSEEN: Rgb = [0, 0, 0];

export const FIXTURE_COLORS: Partial<Record<Terrain, string>> = {
  closedDoor: "#c47a2c",
  openDoor: "#c47a2c",
  lockedDoor: "#b76fe0",
  window: "#6cc3f5",
  hidingSpot: "#3fbf94",
};

export function paintGround(pen: Pen, scene: Scene, region: Region): void {
  const { state, sight } = scene;
  const isKnown = (x: number, y: number): boolean => state.map === null || (sight?.hasSeen(x, y) ?? true);
  const fixtures: [Terrain, number, number][] = [];
  for (let y = region.y; y < region.y + region.height; y++) {
    for (let x = region.x; x < region.x + region.width; x++) {
      if (!isKnown(x, y)) continue;
      const terrain = terrainAt(state, { x, y });
      paintTile(pen, terrain, x, y, terrainAt(state, { x, y: y + 1 }) !== "wall");
      if (terrain in FIXTURE_COLORS) fixtures.push([terrain, x, y]);
    }
  }
  paintLight(pen, scene, region);
  // Once more over the dark, in which a locked door could not be told from a wall.
  pen.globalAlpha = 0.55;
  for (const fixture of fixtures) paintFixture(pen, ...fixture);
  pen.globalAlpha = 1;
}

export function paintTile(pen: Pen, terrain: Terrain, x: number, y: number, facesGround = false): void {
  const box = (color: string, left: number, top: number, width: number, height: number): void => {
    pen.fillStyle = color;
    pen.fillRect(x - 0.5 + left, y - 0.5 + top, width, height);
  };
  // A hair over the tile's size, so that no seam shows between two at a fraction of a pixel.
  box(terrain === "wall" ? WALL : SEAM, 0, 0, 1.04, 1.04);
  if (terrain === "wall") {
    if (facesGround) box(WALL_FACE, 0, 0.72, 1.04, 0.3);
    return;
  }
  box(FLOOR, 0.04, 0.04, 0.96, 0.96);
  if (terrain in FIXTURE_COLORS) paintFixture(pen, terrain, x, y);
}

function paintFixture(pen: Pen, terrain: Terrain, x: number, y: number): void {
  const color = FIXTURE_COLORS[terrain];
  Object.assign(pen, { fillStyle: color, strokeStyle: color, lineWidth: 0.12 });
  if (terrain === "openDoor" || terrain === "hidingSpot") pen.strokeRect(x - 0.36, y - 0.36, 0.72, 0.72);
  else pen.fillRect(x - 0.42, y - 0.42, 0.84, 0.84);
}

const lightCanvas = document.createElement("canvas");

/** An image of one pixel a tile, stretched smoothly over the ground and multiplied into it. */
function paintLight(pen: Pen, scene: Scene, region: Region): void {
  const { x, y, width, height } = region;
  const image = new ImageData(width, height);
  const colorAt = lightOf(scene, region);
  for (let index = 0; index < width * height; index++) image.data.set([...colorAt(index), 255], 4 * index);
  Object.assign(lightCanvas, { width, height }).getContext("2d")?.putImageData(image, 0, 0);
  pen.save();
  pen.globalCompositeOperation = "multiply";
  pen.drawImage(lightCanvas, x - 0.5, y - 0.5, width, height);
  pen.restore();
}

function lightOf({ state, sight }: Scene, region: Region): (index: number) => readonly number[] {
  const lit = (color: ArrayLike<number>, start = 0): number[] =>
    UNLIT.map((least, channel) => least + (1 - least / 255) * color[start + channel]);
  if (state.map === null) return () => lit([90, 85, 75]);
  if (sight === undefined) {
    const { rgba } = computeLightMap(state, { region });
    return (index) => lit(rgba, 4 * index);
  }
  const colors = new Map(sight.view?.tiles.map(({ position, color }) => [`${position.x},${position.y}`, color]));
  return (index) => {
    const [x, y] = [region.x + (index % region.width), region.y + Math.floor(index / region.width)];
    const color = colors.get(`${x},${y}`);
    return color ? lit(color.map((channel) => Math.max(45, channel))) : sight.hasSeen(x, y) ? REMEMBERED : UNSEEN;
  };
}
