import {
  type Color,
  darknessActive,
  flickerOf,
  type GameMap,
  type GameState,
  type LightSource,
  type Position,
  type Terrain,
  terrainAt,
  visibilityPolygon,
} from "wardlight";
import { mapOf, tilesOf } from "../game/map.js";
import type { Actors } from "./actors.js";
import { easing, newCanvas, type Pen, penOf, TILE } from "./paint.js";
import type { Picture } from "./picture.js";

// What a tile shows without any light. The player knows the floor plan, so even unexplored tiles show a trace.
const UNEXPLORED = "rgb(23 27 47)";
const REMEMBERED = "rgb(36 44 74)";
/** All that is in sight has this much, and any light comes on top of it. */
const IN_SIGHT = "rgb(22 26 40)";

/** Half the drawing's own, which softens the edges of shadows a little and is quicker to fill. */
const PIXELS_PER_TILE = 16;
/** An outline ends at a wall's edge. Light goes this far on into the wall, which is the height of its face. */
const WALL_DEPTH_TILES = 0.6;
/** A light whose holder is unseen moves a whole tile at once. It is drawn this much later, and so glides. */
const LAG_MS = 130;
/** How quickly light comes to its fullest. The scenes keep their colours dim, so that torches add up without clipping. */
const EXPOSURE = 1 / 62;
/** Hard light darkens below mid-grey and brightens above it. The fullest light is this grey, so stone near a flame glows. */
const FULLEST = "#c4c4c4";
const GRADIENT_STOPS = 8;
const OPAQUE: readonly Terrain[] = ["wall", "closedDoor", "lockedDoor"];

/** Each light's outline, filled with its falloff and cut to what the player sees, over the tiles that they remember. */
export class LightLayer {
  readonly #tiles: readonly Position[];
  readonly #glow: Pen;
  readonly #layer: Pen;
  #lights = new Map<string, LightSource>();

  constructor(map: GameMap) {
    this.#tiles = tilesOf(map);
    [this.#glow, this.#layer] = [penInTiles(map), penInTiles(map)];
  }

  /** `clockMs` drives the flicker, and null holds it still. */
  update(picture: Picture, actors: Actors, elapsedMs: number, clockMs: number | null): void {
    const { state, self, memory, terrain } = picture;
    this.#follow(picture.lights, actors, easing(elapsedMs, LAG_MS));
    const walls = areaOf(this.#tiles.filter((_, index) => OPAQUE.includes(terrain[index])));

    const glow = this.#glow;
    fillAll(glow, "copy", darknessActive(state) ? IN_SIGHT : "#aaa");
    glow.globalCompositeOperation = "screen";
    const pools = [...this.#lights.values()].map((light) => ({
      outline: visibilityPolygon(state, mouthOf(state, light), light.radius, light),
      style: falloffOf(glow, light, clockMs === null ? 1 : flickerOf(light, clockMs)),
    }));
    fillOutlines(glow, pools, walls);

    const layer = this.#layer;
    fillAll(layer, "copy", picture.isRevealed ? "#fff" : "transparent");
    layer.globalCompositeOperation = "source-over";
    const sight = visibilityPolygon(state, self.position, state.config.players.sightTiles);
    fillOutlines(layer, [{ outline: sight, style: "#fff" }], walls);
    layer.globalCompositeOperation = "source-in";
    layer.drawImage(glow.canvas, -0.5, -0.5, glow.canvas.width / PIXELS_PER_TILE, glow.canvas.height / PIXELS_PER_TILE);
    layer.globalCompositeOperation = "lighten";
    layer.fillStyle = REMEMBERED;
    // The top of a wall stays dark, so that the floor has no frame round it.
    const { width } = mapOf(state);
    const isTop = (index: number): boolean =>
      terrain[index] === "wall" && (terrain[index + width] ?? "wall") === "wall";
    const isKnown = (tile: Position): boolean => picture.isRevealed || terrainAt(memory, tile) !== null;
    layer.fill(areaOf(this.#tiles.filter((tile, index) => !isTop(index) && isKnown(tile))));
    fillAll(layer, "lighten", UNEXPLORED);
    fillAll(layer, "multiply", FULLEST);
  }

  draw(pen: Pen): void {
    const { canvas } = this.#layer;
    const scale = TILE / PIXELS_PER_TILE;
    pen.save();
    pen.globalCompositeOperation = "hard-light";
    pen.drawImage(canvas, -TILE / 2, -TILE / 2, canvas.width * scale, canvas.height * scale);
    pen.restore();
  }

  /** A light goes with its holder's figure. Any other is known by its id from frame to frame, and eases. */
  #follow(lights: readonly LightSource[], actors: Actors, share: number): void {
    const ease = (from: number, to: number): number => from + (to - from) * share;
    const eased = lights.map((light): LightSource => {
      const last = this.#lights.get(light.id) ?? { ...light, intensity: 0 };
      const glided = { x: ease(last.position.x, light.position.x), y: ease(last.position.y, light.position.y) };
      const [holderId] = Object.values(light.holder ?? {});
      const position = (holderId && actors.placeOf(holderId)) || glided;
      return { ...light, position, intensity: ease(last.intensity, light.intensity) };
    });
    this.#lights = new Map(eased.map((light) => [light.id, light]));
  }
}

/** A sconce is in its wall's tile. From the middle of that, the walls beside it would cut its light to a wedge. */
function mouthOf(state: GameState, { position, facing }: LightSource): Position {
  if (!facing || terrainAt(state, position) !== "wall") return position;
  return { x: position.x + 0.55 * Math.sign(facing.x), y: position.y + 0.55 * Math.sign(facing.y) };
}

function penInTiles({ width, height }: GameMap): Pen {
  const pen = penOf(newCanvas(width * PIXELS_PER_TILE, height * PIXELS_PER_TILE));
  pen.scale(PIXELS_PER_TILE, PIXELS_PER_TILE);
  pen.translate(0.5, 0.5);
  return pen;
}

function areaOf(tiles: readonly Position[]): Path2D {
  const area = new Path2D();
  for (const { x, y } of tiles) area.rect(x - 0.5, y - 0.5, 1, 1);
  return area;
}

function fillAll(pen: Pen, globalCompositeOperation: GlobalCompositeOperation, fillStyle: string): void {
  Object.assign(pen, { globalCompositeOperation, fillStyle });
  pen.fillRect(-1, -1, pen.canvas.width, pen.canvas.height);
}

interface Pool {
  readonly outline: readonly Position[];
  readonly style: string | CanvasGradient;
}

function fillOutlines(pen: Pen, pools: readonly Pool[], walls: Path2D): void {
  const shapes = pools.map(({ outline, style }) => {
    const path = new Path2D();
    for (const { x, y } of outline) path.lineTo(x, y);
    path.closePath();
    return { path, style };
  });
  pen.save();
  for (const { path, style } of shapes) Object.assign(pen, { fillStyle: style }).fill(path);
  Object.assign(pen, { lineWidth: 2 * WALL_DEPTH_TILES, lineJoin: "round" }).clip(walls);
  for (const { path, style } of shapes) Object.assign(pen, { strokeStyle: style }).stroke(path);
  pen.restore();
}

/** The rules' own curve, intensity × (1 − d²/r²)². */
function falloffOf(pen: Pen, { position: { x, y }, radius, intensity, color }: LightSource, flicker: number) {
  const gradient = pen.createRadialGradient(x, y, 0, x, y, radius);
  for (let stop = 0; stop <= GRADIENT_STOPS; stop++) {
    const out = stop / GRADIENT_STOPS;
    gradient.addColorStop(out, exposed(color, (intensity / 255) * (1 - out * out) ** 2, flicker));
  }
  return gradient;
}

/** Brightens all three channels alike, which keeps the hue. */
function exposed(color: Color, strength: number, flicker: number): string {
  const peak = Math.max(1, ...color);
  const level = flicker * (1 - Math.exp(-EXPOSURE * peak * strength));
  return `rgb(${color.map((value) => (255 * level * value) / peak).join(" ")})`;
}
