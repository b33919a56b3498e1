import { type GameMap, type Position, terrainAt } from "../../../index.js";
import type { Camera } from "./camera.js";
import { disc } from "./figures.js";
import type { Scene } from "./scene.js";

// The small map in the corner of a floor that does not fit the screen.

const PIXELS_A_SIDE = 180;
const GROUND = [77, 74, 99, 255];

export function paintOverview(canvas: HTMLCanvasElement, scene: Scene, map: GameMap, camera: Camera): void {
  const { state, sight, players, monsters, entities } = scene;
  const scale = PIXELS_A_SIDE / Math.max(map.width, map.height);
  const image = new ImageData(Math.ceil(map.width * scale), Math.ceil(map.height * scale));
  for (let pixel = 0; pixel < image.width * image.height; pixel++) {
    const [x, y] = [Math.floor((pixel % image.width) / scale), Math.floor(Math.floor(pixel / image.width) / scale)];
    if (terrainAt(state, { x, y }) !== "wall" && (sight?.hasSeen(x, y) ?? true)) image.data.set(GROUND, 4 * pixel);
  }
  const pen = Object.assign(canvas, { width: image.width, height: image.height }).getContext(
    "2d",
  ) as CanvasRenderingContext2D;
  pen.putImageData(image, 0, 0);
  pen.setTransform(scale, 0, 0, scale, scale / 2, scale / 2);
  for (const { position } of [...monsters, ...entities]) disc(pen, 1.6 / scale, "#ff7a45", position.x, position.y);
  for (const { position } of players) disc(pen, 3.5 / scale, "#ffffff", position.x, position.y);
  const { left, top, width, height, tile } = camera;
  Object.assign(pen, { strokeStyle: "#ffb454", lineWidth: 2 / scale });
  pen.strokeRect(left, top, width / tile, height / tile);
}

export function placeClicked({ offsetX, offsetY }: MouseEvent, canvas: HTMLCanvasElement, map: GameMap): Position {
  return { x: (offsetX / canvas.clientWidth) * map.width - 0.5, y: (offsetY / canvas.clientHeight) * map.height - 0.5 };
}
