// What shines over the darkness: flames, sparks, and a ripple for each sound.
import Phaser from "phaser";
import type { LightSource, Position, Sound } from "wardlight";
import { addThing, DEPTH, THING_FRAMES, TILE } from "./art.js";

const RIPPLE_COLORS: Record<Sound["kind"], number> = {
  step: 0xcfe0ff,
  door: 0xe8c48a,
  torch: 0xffa347,
  fight: 0xff6257,
  noise: 0xffffff,
};

/** From the middle of a figure to the head of its torch, in tiles. */
const TORCH = { x: 0.36, y: -0.2 };

export class Effects {
  readonly #halos: Phaser.GameObjects.Graphics;
  readonly #flames: Phaser.GameObjects.Graphics;
  readonly #sparks: Phaser.GameObjects.Particles.ParticleEmitter;

  constructor(private readonly scene: Phaser.Scene) {
    this.#halos = scene.add.graphics().setDepth(DEPTH.shining).setBlendMode(Phaser.BlendModes.ADD);
    this.#flames = scene.add.graphics().setDepth(DEPTH.shining);
    this.#sparks = scene.add
      .particles(0, 0, "things", {
        frame: THING_FRAMES.indexOf("glow"),
        emitting: false,
        maxAliveParticles: 200,
        lifespan: { min: 400, max: 1100 },
        speed: { min: 10, max: 60 },
        gravityY: -110,
        scale: { start: 0.2, end: 0 },
        tint: 0xffb45c,
        blendMode: Phaser.BlendModes.ADD,
      })
      .setDepth(DEPTH.shining);
  }

  /** Only for lights that the player sees: one round a corner shows its glow alone. */
  drawFlames(lights: readonly LightSource[]): void {
    this.#halos.clear();
    this.#flames.clear();
    for (const { position, color, intensity, holder } of lights) {
      const offset = holder ? TORCH : { x: 0, y: 0 };
      const [x, y] = [(position.x + offset.x) * TILE, (position.y + offset.y) * TILE];
      const rgb = Phaser.Display.Color.GetColor(...color);
      const stops = [0.42, 0.13, 0.04, 0].map((alpha) => ({ color: rgb, alpha: (alpha * intensity) / 255 }));
      this.#halos.fillRadialGradient(x, y, 0, 1.3 * TILE, stops).fillCircle(x, y, 1.3 * TILE);
      if (holder === undefined) continue;
      this.#flames.lineStyle(6, 0x4a2c14).lineBetween(x - 6, y + 36, x, y);
      this.#flames.fillStyle(0xff8a26).fillCircle(x, y, 9);
      this.#flames.fillTriangle(x - 8, y - 4, x + 8, y - 4, x, y - intensity / 9);
      this.#flames.fillStyle(0xfff5b8).fillEllipse(x, y - 1, 9, 14);
      if (Math.random() < 0.15) this.#sparks.emitParticleAt(x, y);
    }
  }

  burst({ x, y }: Position): void {
    this.#sparks.emitParticleAt(x * TILE, y * TILE, 14);
  }

  /** A sound has no place, so it is drawn beside the listener, on the side that it came from. */
  ripple({ kind, loudness, direction }: Sound, listener: Position): void {
    const way = new Phaser.Math.Vector2(direction);
    if (way.length() === 0) return; // It is the listener's own.
    const image = addThing(this.scene, "ripple", way.clone().scale(2).add(listener), DEPTH.shining);
    image.setRotation(way.angle() + Math.PI).setScale(1 + loudness);
    image.setTint(RIPPLE_COLORS[kind]);
    this.scene.tweens.add({
      targets: image,
      x: image.x - (way.x * TILE) / 2,
      y: image.y - (way.y * TILE) / 2,
      alpha: { from: 0.4 + 0.6 * loudness, to: 0 },
      duration: 800,
      onComplete: () => image.destroy(),
    });
  }
}
