// The floor as the player remembers it. The client never has the map.
import type Phaser from "phaser";
import { type FloorMemory, type Position, terrainAt } from "wardlight";
import { DEPTH, TERRAIN_FRAMES, TILE } from "./art.js";

/** The cracked one is rare. */
const FLAGSTONES = [0, 1, 2, 0, 2, 1, 3, 0, 1, 2, 1, 0, 2].map((variant) => `floor${variant}`);

export class TerrainLayer {
  readonly #images = new Map<string, Phaser.GameObjects.Image>();

  constructor(private readonly scene: Phaser.Scene) {}

  draw(memory: FloorMemory, tiles: readonly Position[]): void {
    for (const tile of tiles) {
      const frame = frameOf(memory, tile);
      if (frame === undefined) continue;
      const isSideDoor = frame === "openDoor" && terrainAt(memory, { x: tile.x, y: tile.y - 1 }) === "wall";
      this.#imageAt(tile)
        .setFrame(TERRAIN_FRAMES.indexOf(frame))
        .setAngle(isSideDoor ? 90 : 0);
    }
  }

  #imageAt({ x, y }: Position): Phaser.GameObjects.Image {
    const known = this.#images.get(`${x},${y}`);
    if (known) return known;
    const image = this.scene.add
      .image(x * TILE, y * TILE, "terrain")
      .setDepth(DEPTH.terrain)
      .setAlpha(0);
    this.scene.tweens.add({ targets: image, alpha: 1, duration: 200 });
    this.#images.set(`${x},${y}`, image);
    return image;
  }
}

function frameOf(memory: FloorMemory, { x, y }: Position): string | undefined {
  const terrain = terrainAt(memory, { x, y });
  if (terrain === "floor") return FLAGSTONES[(5 * x * x + 3 * x * y + 7 * y * y + y) % FLAGSTONES.length];
  if (terrain !== "wall") return terrain ?? undefined;
  return terrainAt(memory, { x, y: y + 1 }) === "wall" ? "wallTop" : "wallFace";
}
