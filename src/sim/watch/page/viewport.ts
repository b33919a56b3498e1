import type { Position } from "../../../index.js";
import { element } from "../../pages/dom.js";
import { type Camera, cameraOn, screenHeight } from "./camera.js";
import type { Film } from "./film.js";
import { paintOverview, placeClicked } from "./overview.js";
import type { Scene } from "./scene.js";
import { paintScene } from "./screen.js";

/** The floor, with the means to zoom and to pan. */
export interface Viewport {
  readonly element: HTMLElement;
  readonly buttons: HTMLElement;
  /** `marked` is the place of the event that the reader chose. It tells whether the whole floor is in view. */
  show(scene: Scene, centre: Position, marked: Position | undefined): boolean;
}

export function viewportOf(film: Film, panTo: (centre: Position) => void, redraw: () => void): Viewport {
  const canvas = Object.assign(element("canvas", "floor") as HTMLCanvasElement, {
    role: "img",
    ariaLabel: "The floor at this moment of the run",
  });
  const overview = Object.assign(element("canvas", "overview") as HTMLCanvasElement, {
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
  const holder = element("div", "viewport", canvas, overview);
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
      camera = cameraOn(map, centre, zoom, width, screenHeight(film.maps, width));
      paintScene(canvas, scene, camera, marked);
      canvas.classList.toggle("pans", !camera.showsAll);
      [zoomIn.disabled, zoomOut.disabled] = [!camera.canZoomIn, !camera.canZoomOut];
      overview.hidden = map === null || camera.showsAll;
      if (map === null || overview.hidden) return camera.showsAll;
      paintOverview(overview, scene, map, camera);
      overview.onclick = (click) => panTo(placeClicked(click, overview, map));
      return false;
    },
  };
}
