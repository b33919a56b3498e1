// Keeps one Phaser image for each figure, and tweens it there.
import type Phaser from "phaser";
import type { Position } from "wardlight";
import { addThing, TILE } from "./art.js";
import type { Figure } from "./figures.js";

interface Sprite {
  readonly image: Phaser.GameObjects.Image;
  /** Where it is drawn, in tiles. */
  readonly place: { x: number; y: number };
  goal: Position;
}

export class Sprites {
  readonly #sprites = new Map<string, Sprite>();

  constructor(private readonly scene: Phaser.Scene) {}

  placeOf(key: string): Position | undefined {
    return this.#sprites.get(key)?.place;
  }

  draw(figures: readonly Figure[]): void {
    for (const figure of figures) this.#move(this.#sprites.get(figure.key) ?? this.#add(figure), figure);
    const keys = new Set(figures.map(({ key }) => key));
    for (const [key, { image }] of this.#sprites) {
      if (keys.has(key)) continue;
      this.#sprites.delete(key);
      this.scene.tweens.add({ targets: image, alpha: 0, duration: 200, onComplete: () => image.destroy() });
    }
  }

  #add({ key, frame, position, depth, scale }: Figure): Sprite {
    const image = addThing(this.scene, frame, position, depth).setScale(scale);
    const sprite = { image, place: { x: position.x, y: position.y }, goal: position };
    this.#sprites.set(key, sprite);
    return sprite;
  }

  #move(sprite: Sprite, { position, glideMs, fallen }: Figure): void {
    const { image, place, goal } = sprite;
    const { x, y } = position;
    if (x !== goal.x || y !== goal.y) {
      sprite.goal = position;
      if (x !== goal.x) image.setFlipX(x < goal.x);
      this.scene.tweens.killTweensOf(place);
      if (glideMs === undefined) Object.assign(place, { x, y });
      else this.scene.tweens.add({ targets: place, x, y, duration: glideMs });
    }
    const isWalking = image.x !== place.x * TILE || image.y !== place.y * TILE;
    const sway = isWalking ? 4 * Math.sin(this.scene.time.now / 70) : 0;
    image.setPosition(place.x * TILE, place.y * TILE).setAngle(fallen ? 90 : sway);
  }
}
