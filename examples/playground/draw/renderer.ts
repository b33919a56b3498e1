import type { GameMap, PlacedItem, Position } from "wardlight";
import { mapOf, marked } from "../game/map.js";
import type { Session } from "../game/session.js";
import { Actors } from "./actors.js";
import { ARROW_PIXELS, aimCamera, arrowTo, type Camera, pointOf, tileUnder } from "./camera.js";
import { drawCone } from "./cones.js";
import { Effects } from "./effects.js";
import { paintFloorPlan } from "./floor-plan.js";
import { drawArrow, drawBeacon, drawItems, drawMarker, drawPlacedItem, drawSconceFlame, drawSmoke } from "./items.js";
import { LightLayer } from "./light-layer.js";
import { at, type Pen, penOf, ring, stamp, TILE } from "./paint.js";
import { type Picture, playersPicture, revealedPicture } from "./picture.js";
import { DOORS } from "./sprites.js";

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

/** All that is kept for one map. */
interface Floor {
  readonly map: GameMap;
  readonly light: LightLayer;
  readonly actors: Actors;
  painting?: HTMLCanvasElement;
}

/** Draws one session: the floor plan, the light over it, and then all that moves or glows. */
export class Renderer {
  readonly effects = new Effects();
  readonly #session: Session;
  readonly #pen: Pen;
  #floor: Floor;
  #camera: Camera = { tilePixels: TILE, left: 0, top: 0 };
  #arrow: { readonly point: Position; readonly spot: Position } | undefined;

  constructor(canvas: HTMLCanvasElement, session: Session) {
    this.#session = session;
    this.#pen = penOf(canvas);
    this.#floor = floorOf(mapOf(session.now.state));
  }

  /** The arrow at the edge counts as the tile that it points to. */
  tileAt(offsetX: number, offsetY: number): Position {
    const arrow = this.#arrow;
    if (arrow && Math.hypot(arrow.point.x - offsetX, arrow.point.y - offsetY) <= ARROW_PIXELS) return arrow.spot;
    return tileUnder(this.#camera, offsetX, offsetY);
  }

  draw({ elapsedMs, clockMs, revealAll, still, marks, spot, preview }: Frame): void {
    const pen = this.#pen;
    const { now, view, scene } = this.#session;
    const { config } = now.state;
    if (this.#floor.map !== now.state.map) this.#floor = floorOf(mapOf(now.state));
    const { map, light, actors } = this.#floor;
    const rings = scene.crucifixRings?.(config) ?? [config.protection.crucifix.radiusMeters];
    const picture = revealAll ? revealedPicture(scene.rules, now) : playersPicture(now, view);
    const { flames = [], watchers = [] } = scene.overlay?.(picture) ?? {};
    const glideMs = still ? Number.POSITIVE_INFINITY : elapsedMs;
    const swayMs = still ? 0 : clockMs;
    actors.update(picture, watchers, glideMs);
    light.update(picture, actors, glideMs, still ? null : clockMs);

    this.#beginFrame(view.self.position);
    this.#drawTerrain(picture);
    light.draw(pen);
    for (const watcher of watchers) drawCone(pen, watcher, config.monsters[watcher.kind].sightDegrees);
    for (const flame of flames) at(pen, flame, () => drawSconceFlame(pen, swayMs + 97 * flame.x));
    for (const exit of [...marked(map, "exit"), ...marked(map, "stairs")]) at(pen, exit, () => drawBeacon(pen, swayMs));
    for (const mark of marks) at(pen, mark, () => ring(pen, "#ffffff70", 9, 1.2));
    drawItems(pen, picture, rings, swayMs);
    if (preview) {
      pen.globalAlpha = 0.55;
      drawPlacedItem(pen, preview, config, rings, swayMs);
      pen.globalAlpha = 1;
    }
    drawSmoke(pen, picture, swayMs);
    actors.draw(pen, picture, watchers, swayMs);
    if (spot) at(pen, spot, () => drawMarker(pen, swayMs));
    this.effects.draw(pen, view.self.position, elapsedMs, still);
    this.#pointAt(spot);
  }

  #pointAt(spot: Position | undefined): void {
    const pen = this.#pen;
    const { width, clientWidth, clientHeight } = pen.canvas;
    const point = spot && arrowTo(this.#camera, clientWidth, clientHeight, spot);
    this.#arrow = point && { point, spot };
    if (!point) return;
    const far = pointOf(this.#camera, spot);
    pen.resetTransform();
    pen.scale(width / clientWidth, width / clientWidth);
    pen.translate(point.x, point.y);
    pen.rotate(Math.atan2(far.y - point.y, far.x - point.x));
    drawArrow(pen);
  }

  /** Clears the canvas, fits it to its box on the page, and leaves the pen in world units. */
  #beginFrame(focus: Position): void {
    const pen = this.#pen;
    const { canvas } = pen;
    const density = Math.min(2, devicePixelRatio);
    const [width, height] = [Math.round(canvas.clientWidth * density), Math.round(canvas.clientHeight * density)];
    if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
    this.#camera = aimCamera(this.#floor.map, canvas.clientWidth, canvas.clientHeight, focus);
    const { tilePixels, left, top } = this.#camera;
    const scale = (density * tilePixels) / TILE;
    pen.resetTransform();
    // As dark as the top of an unlit wall.
    pen.fillStyle = "#080811";
    pen.fillRect(0, 0, width, height);
    pen.setTransform(scale, 0, 0, scale, density * left, density * top);
  }

  #drawTerrain({ terrain, state }: Picture): void {
    const pen = this.#pen;
    const floor = this.#floor;
    const { width, height } = floor.map;
    const pixelsPerTile = Math.ceil(pen.getTransform().a * TILE);
    if (floor.painting?.width !== width * pixelsPerTile) {
      floor.painting = paintFloorPlan(state, this.#session.scene.style, pixelsPerTile);
    }
    pen.drawImage(floor.painting, -TILE / 2, -TILE / 2, width * TILE, height * TILE);
    terrain.forEach((kind, index) => {
      const door = DOORS[kind];
      if (door) at(pen, { x: index % width, y: Math.floor(index / width) }, () => stamp(pen, door));
    });
  }
}

function floorOf(map: GameMap): Floor {
  return { map, light: new LightLayer(map), actors: new Actors() };
}
