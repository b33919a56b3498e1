// The two sheets of art, and the order in which things are drawn.
import type Phaser from "phaser";
import type { Position } from "wardlight";

/** A tile's side, and a cell's in the sheets, in pixels. */
export const TILE = 96;

export const TERRAIN_FRAMES =
  "floor0 floor1 floor2 floor3 wallTop wallFace closedDoor openDoor window hidingSpot".split(" ");

export const THING_FRAMES = [
  ...["Ada", "Bram", "Cleo", "Dov", "guard", "ghost"],
  ...["relic", "torch", "crucifix", "salt", "smoke"],
  ...["candles", "well", "tomb", "bones", "moss"],
  ...["glow", "ripple"],
];

/** What is under the darkness shows only where light falls on it. */
export const DEPTH = { terrain: 0, floor: 1, bodies: 2, darkness: 3, shining: 4 } as const;

export function loadArt(load: Phaser.Loader.LoaderPlugin): void {
  const cell = { frameWidth: TILE, frameHeight: TILE };
  load.spritesheet("terrain", new URL("../art/terrain.svg", import.meta.url).href, cell);
  load.spritesheet("things", new URL("../art/things.svg", import.meta.url).href, cell);
}

export function addThing(
  scene: Phaser.Scene,
  frame: string,
  { x, y }: Position,
  depth: number,
): Phaser.GameObjects.Image {
  return scene.add.image(x * TILE, y * TILE, "things", THING_FRAMES.indexOf(frame)).setDepth(depth);
}
