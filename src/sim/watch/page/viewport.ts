import { type GameMap, type Position, terrainAt } from "../../../index.js";
import { type Context2D, element } from "../../pages/dom.js";
import { type Camera, cameraOn, screenHeight } from "./camera.js";
import { disc } from "./icons.js";
import { paintScene } from "./paint.js";
import type { Playback } from "./playback.js";
import type { Scene } from "./scene.js";

/** The canvas of the floor, with its minimap and its zoom buttons. */
interface Viewport {
  readonly element: HTMLElement;
  readonly buttons: HTMLElement;
  /** Draws a scene, and returns whether the whole floor is in view. `marked` is the position of the chosen log line. */
  show(scene: Scene, centre: Position, marked: Position | undefined): boolean;
}

export function viewportOf(playback: Playback, panTo: (centre: Position) => void, redraw: () => void): Viewport {
  const canvas = Object.assign(element("canvas", "floor") as HTMLCanvasElement, {
    role: "img",
    ariaLabel: "The floor at this moment of the run",
  });
  const minimap = Object.assign(element("canvas", "overview") as HTMLCanvasElement, {
    role: "img",
    ariaLabel: "The whole floor. A click goes to a place.",
  });
  let zoom = 0;
  const [zoomIn, zoomOut] = [1, -1].map((steps) => {
    const button = element("button", "", steps > 0 ? "+" : "−") as HTMLButtonElement;
    button.addEventListener("click", () => {
      zoom += steps;
      redraw();
    });
    return Object.assign(button, { ariaLabel: steps > 0 ? "Zoom in" : "Zoom out" });
  });
  const holder = element("div", "viewport", canvas, minimap);
  let camera: Camera | undefined;

  canvas.addEventListener("pointerdown", ({ clientX, clientY, pointerId }) => {
    if (camera === undefined || camera.showsAll) return;
    const { left, top, width, height, tile } = camera;
    canvas.setPointerCapture(pointerId);
    canvas.onpointermove = (to) =>
      panTo({
        x: left + (width / 2 + clientX - to.clientX) / tile,
        y: top + (height / 2 + clientY - to.clientY) / tile,
      });
  });
  canvas.addEventListener("lostpointercapture", () => Object.assign(canvas, { onpointermove: null }));

  return {
    element: holder,
    buttons: element("span", "zoom", zoomOut, zoomIn),
    show(scene, centre, marked) {
      const { map } = scene.state;
      const width = holder.clientWidth;
      if (width === 0) return true;
      camera = cameraOn(map, centre, zoom, width, screenHeight(playback.maps, width));
      paintScene(canvas, scene, camera, marked);
      canvas.classList.toggle("pans", !camera.showsAll);
      [zoomIn.disabled, zoomOut.disabled] = [!camera.canZoomIn, !camera.canZoomOut];
      minimap.hidden = map === null || camera.showsAll;
      if (map === null || minimap.hidden) return camera.showsAll;
      paintMinimap(minimap, scene, map, camera);
      minimap.onclick = (click) => panTo(positionClicked(click, minimap, map));
      return false;
    },
  };
}

const PIXELS_A_SIDE = 180;
const GROUND = [77, 74, 99, 255];

/** Paints the minimap, which is shown in the corner when the floor does not fit the screen. */
function paintMinimap(canvas: HTMLCanvasElement, scene: Scene, map: GameMap, camera: Camera): void {
  const { state, sight, players, monsters, entities } = scene;
  const scale = PIXELS_A_SIDE / Math.max(map.width, map.height);
  const image = new ImageData(Math.ceil(map.width * scale), Math.ceil(map.height * scale));
  for (let pixel = 0; pixel < image.width * image.height; pixel++) {
    const [x, y] = [Math.floor((pixel % image.width) / scale), Math.floor(Math.floor(pixel / image.width) / scale)];
    if (terrainAt(state, { x, y }) !== "wall" && (sight?.hasSeen(x, y) ?? true)) image.data.set(GROUND, 4 * pixel);
  }
  const ctx = Object.assign(canvas, { width: image.width, height: image.height }).getContext("2d") as Context2D;
  ctx.putImageData(image, 0, 0);
  ctx.setTransform(scale, 0, 0, scale, scale / 2, scale / 2);
  for (const { position } of [...monsters, ...entities]) disc(ctx, 1.6 / scale, "#ff7a45", position.x, position.y);
  for (const { position } of players) disc(ctx, 3.5 / scale, "#ffffff", position.x, position.y);
  const { left, top, width, height, tile } = camera;
  Object.assign(ctx, { strokeStyle: "#ffb454", lineWidth: 2 / scale });
  ctx.strokeRect(left, top, width / tile, height / tile);
}

function positionClicked({ offsetX, offsetY }: MouseEvent, canvas: HTMLCanvasElement, map: GameMap): Position {
  return { x: (offsetX / canvas.clientWidth) * map.width - 0.5, y: (offsetY / canvas.clientHeight) * map.height - 0.5 };
}
