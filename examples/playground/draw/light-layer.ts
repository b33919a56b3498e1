import { type Color, flickerAt, type GameMap, type SeenTile } from "wardlight";
import { easing, newCanvas, type Pen, penOf, TILE } from "./paint.js";
import type { Picture } from "./picture.js";

// What a tile shows without any light. The player knows the floor plan, so even unexplored tiles show a trace.
const UNEXPLORED: Color = [23, 27, 47];
const REMEMBERED: Color = [36, 44, 74];
const IN_SIGHT: Color = [43, 52, 84];

/** A torch moves a whole tile at once. Its light follows this much later, and so glides. */
const LAG_MS = 130;
/** How quickly light comes to its fullest. The scenes keep their colours dim, so that torches add up without clipping. */
const EXPOSURE = 1 / 62;
/** Multiplying can only darken. Dodging with this grey then brightens all by half, so stone near a flame glows. */
const GAIN = "#555";

/**
 * Soft light from one colour a tile. The image has a pixel for each corner of a tile, and the canvas blends between
 * them as it scales up. A corner takes the mean of the open tiles that touch it, so the two sides of a wall share no
 * pixel, and no light bleeds through.
 */
export class LightLayer {
  readonly #map: GameMap;
  readonly #shown: Float32Array;
  readonly #image: ImageData;
  readonly #pen: Pen;

  constructor(map: GameMap) {
    this.#map = map;
    this.#shown = new Float32Array(3 * map.width * map.height);
    this.#image = new ImageData(map.width + 1, map.height + 1);
    this.#pen = penOf(newCanvas(map.width + 1, map.height + 1));
  }

  /** `clockMs` drives the flicker, and null holds it still. */
  update(picture: Picture, elapsedMs: number, clockMs: number | null): void {
    const { width } = this.#map;
    const share = easing(elapsedMs, LAG_MS);
    const seen = new Map<number, SeenTile>(
      picture.tiles.map((tile) => [tile.position.y * width + tile.position.x, tile]),
    );
    const flicker = new Float32Array(picture.remembered.length).fill(1);
    picture.remembered.forEach((terrain, index) => {
      const tile = seen.get(index);
      const target = tile ? exposed(tile.color) : terrain ? REMEMBERED : UNEXPLORED;
      for (let channel = 0; channel < 3; channel++) {
        this.#shown[3 * index + channel] += (target[channel] - this.#shown[3 * index + channel]) * share;
      }
      if (tile?.brightness && clockMs !== null) flicker[index] = flickerAt(picture.state, tile.position, clockMs);
    });
    this.#blendCorners(picture, flicker);
  }

  draw(pen: Pen): void {
    const { canvas } = this.#pen;
    const area = [-TILE, -TILE, canvas.width * TILE, canvas.height * TILE] as const;
    pen.save();
    pen.globalCompositeOperation = "multiply";
    pen.drawImage(canvas, ...area);
    pen.globalCompositeOperation = "color-dodge";
    pen.fillStyle = GAIN;
    pen.fillRect(...area);
    pen.restore();
  }

  #blendCorners({ terrain }: Picture, flicker: Float32Array): void {
    const { width, height } = this.#map;
    const sums = new Float32Array(this.#image.data.length);
    terrain.forEach((kind, index) => {
      if (kind === "wall" || kind === "closedDoor" || kind === "lockedDoor") return;
      const first = index + Math.floor(index / width);
      for (const corner of [first, first + 1, first + width + 1, first + width + 2]) {
        for (let channel = 0; channel < 3; channel++) {
          sums[4 * corner + channel] += this.#shown[3 * index + channel] * flicker[index];
        }
        sums[4 * corner + 3]++;
      }
    });
    const { data } = this.#image;
    for (let corner = 0; corner < (width + 1) * (height + 1); corner++) {
      const tiles = Math.max(1, sums[4 * corner + 3]);
      for (let channel = 0; channel < 3; channel++) data[4 * corner + channel] = sums[4 * corner + channel] / tiles;
      data[4 * corner + 3] = 255;
    }
    this.#pen.putImageData(this.#image, 0, 0);
  }
}

/** Brightens all three channels alike, which keeps the hue. The blue of the night gives way as the light grows. */
function exposed(light: Color): number[] {
  const peak = Math.max(1, ...light);
  const level = 1 - Math.exp(-EXPOSURE * peak);
  return light.map((value, channel) => (255 * level * value) / peak + IN_SIGHT[channel] * (1 - level) ** 2);
}
