import { type GameMap, type PlacedItem, type Position, type Terrain, terrainAt } from "wardlight";
import { mapOf, marked, tilesOf } from "../game/map.js";
import type { Session } from "../game/session.js";
import { Actors } from "./actors.js";
import { aimCamera, type Camera, tileUnder } from "./camera.js";
import { Effects } from "./effects.js";
import { paintFloorPlan } from "./floor-plan.js";
import { drawBeacon, drawItems, drawMarker, drawPlacedItem, drawSmoke } from "./items.js";
import { LightLayer } from "./light-layer.js";
import { at, type Pen, penOf, ring, stamp, TILE } from "./paint.js";
import { type Picture, playersPicture, revealedPicture } from "./picture.js";
import { CLOSED_DOOR, OPEN_DOOR } from "./sprites.js";

export interface Frame {
  readonly elapsedMs: number;
  readonly clockMs: number;
  readonly revealAll: boolean;
  /** For reduced motion: nothing flickers, sways or glides. */
  readonly still: boolean;
  /** Tiles to mark: the pointer's, and where the player is going. */
  readonly marks: readonly Position[];
  /** The tile that the hint speaks of. */
  readonly spot: Position | undefined;
  /** What a click would place. */
  readonly preview: PlacedItem | undefined;
}

/** Draws one session: the floor plan, the light over it, and then all that moves or glows. */
export class Renderer {
  readonly effects = new Effects();
  readonly #actors = new Actors();
  readonly #session: Session;
  readonly #pen: Pen;
  readonly #map: GameMap;
  readonly #plan: readonly Terrain[];
  readonly #light: LightLayer;
  #floor: HTMLCanvasElement | undefined;
  #camera: Camera = { tilePixels: TILE, left: 0, top: 0 };

  constructor(canvas: HTMLCanvasElement, session: Session) {
    // From a new game, so that a loaded one does not give away which doors the monsters have opened.
    const start = session.scene.create(session.now.state.seed, session.scene.config);
    const map = mapOf(start);
    this.#session = session;
    this.#pen = penOf(canvas);
    this.#map = map;
    this.#plan = tilesOf(map).map((tile) => terrainAt(start, tile));
    this.#light = new LightLayer(map);
  }

  tileAt(offsetX: number, offsetY: number): Position {
    return tileUnder(this.#camera, offsetX, offsetY);
  }

  draw({ elapsedMs, clockMs, revealAll, still, marks, spot, preview }: Frame): void {
    const pen = this.#pen;
    const { now, view, scene } = this.#session;
    const { config } = now.state;
    const rings = scene.crucifixRings?.(config) ?? [config.protection.crucifix.radiusMeters];
    const picture = revealAll ? revealedPicture(now) : playersPicture(now, view, this.#plan);
    const glideMs = still ? Number.POSITIVE_INFINITY : elapsedMs;
    const swayMs = still ? 0 : clockMs;
    this.#actors.update(picture, glideMs);
    this.#light.update(picture, glideMs, still ? null : clockMs);

    this.#beginFrame(this.#actors.placeOf(view.self));
    this.#drawTerrain(picture);
    this.#light.draw(pen);
    for (const exit of marked(this.#map, "exit")) at(pen, exit, () => drawBeacon(pen, swayMs));
    for (const mark of marks) at(pen, mark, () => ring(pen, "#ffffff70", 9, 1.2));
    drawItems(pen, picture, rings, swayMs);
    if (preview) {
      pen.globalAlpha = 0.55;
      drawPlacedItem(pen, preview, config, rings, swayMs);
      pen.globalAlpha = 1;
    }
    drawSmoke(pen, picture, swayMs);
    this.#actors.draw(pen, picture, swayMs);
    if (spot) at(pen, spot, () => drawMarker(pen, swayMs));
    this.effects.draw(pen, elapsedMs, still);
  }

  /** Clears the canvas, fits it to its box on the page, and leaves the pen in world units. */
  #beginFrame(focus: Position): void {
    const pen = this.#pen;
    const { canvas } = pen;
    const density = Math.min(2, devicePixelRatio);
    const [width, height] = [Math.round(canvas.clientWidth * density), Math.round(canvas.clientHeight * density)];
    if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
    this.#camera = aimCamera(this.#map, canvas.clientWidth, canvas.clientHeight, focus);
    const { tilePixels, left, top } = this.#camera;
    const scale = (density * tilePixels) / TILE;
    pen.resetTransform();
    pen.fillStyle = "#000";
    pen.fillRect(0, 0, width, height);
    pen.setTransform(scale, 0, 0, scale, density * left, density * top);
  }

  #drawTerrain({ terrain, state }: Picture): void {
    const pen = this.#pen;
    const { width, height } = this.#map;
    const pixelsPerTile = Math.ceil(pen.getTransform().a * TILE);
    if (this.#floor?.width !== width * pixelsPerTile) {
      this.#floor = paintFloorPlan(state, this.#session.scene.style, pixelsPerTile);
    }
    pen.drawImage(this.#floor, -TILE / 2, -TILE / 2, width * TILE, height * TILE);
    terrain.forEach((kind, index) => {
      if (kind !== "closedDoor" && kind !== "openDoor") return;
      const position = { x: index % width, y: Math.floor(index / width) };
      at(pen, position, () => stamp(pen, kind === "closedDoor" ? CLOSED_DOOR : OPEN_DOOR));
    });
  }
}
