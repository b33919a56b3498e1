// A canvas that is multiplied over the scene: each light's polygon, dimmed out of sight, over the blue of memory.
import Phaser from "phaser";
import { type LightSource, type Position, visibilityPolygon } from "wardlight";
import { KNOBS } from "../../protocol.js";
import type { Replica } from "../replica.js";
import { DEPTH, TILE } from "./art.js";

const REMEMBERED = "rgb(30 36 66)";
const OUT_OF_SIGHT = "rgb(0 0 0 / 0.62)";
const FALLOFF_STOPS = [0, 0.15, 0.3, 0.45, 0.6, 0.8, 1];

export class Darkness {
  readonly #texture: Phaser.Textures.CanvasTexture;
  readonly #image: Phaser.GameObjects.Image;

  constructor(private readonly scene: Phaser.Scene) {
    const texture = scene.textures.createCanvas("darkness");
    if (texture === null) throw new Error("The scene has its darkness already.");
    this.#texture = texture;
    this.#image = scene.add.image(0, 0, texture).setDepth(DEPTH.darkness).setBlendMode(Phaser.BlendModes.MULTIPLY);
  }

  draw({ memory, view, position: eye }: Replica, lights: readonly LightSource[]): void {
    const { context } = this.#texture;
    const fill = (path: Path2D, style: string | CanvasGradient, blend: GlobalCompositeOperation = "screen"): void => {
      context.fillStyle = style;
      context.globalCompositeOperation = blend;
      context.fill(path, "evenodd");
    };
    const screen = this.#coverScreen(eye);
    fill(screen, "black", "source-over");

    for (const light of lights) {
      fill(pathOf(visibilityPolygon(memory, light.position, light.radius, light)), glowOf(context, light));
    }

    const unseen = pathOf(visibilityPolygon(memory, eye, KNOBS.players.sightTiles));
    unseen.addPath(screen);
    fill(unseen, OUT_OF_SIGHT, "source-over");

    // A polygon ends at the foot of a wall, and our walls are pictures. A beam lights only its own window.
    const walls = squaresOf(view.tiles.filter(({ terrain }) => terrain === "wall" || terrain === "closedDoor"));
    for (const light of lights) fill(light.coneDegrees ? squaresOf([light]) : walls, glowOf(context, light));

    fill(screen, REMEMBERED);
    this.#texture.refresh();
  }

  /** Lays the canvas over the screen, with tiles as its units, and returns its outline. */
  #coverScreen(middle: Position): Path2D {
    const { width, height, zoom } = this.scene.cameras.main;
    if (this.#texture.width !== width || this.#texture.height !== height) this.#texture.setSize(width, height);
    this.#image
      .setSizeToFrame()
      .setOrigin()
      .setScale(1 / zoom);
    this.#image.setPosition(middle.x * TILE, middle.y * TILE);

    const pixels = TILE * zoom;
    const [left, top] = [middle.x - width / pixels / 2, middle.y - height / pixels / 2];
    this.#texture.context.setTransform(pixels, 0, 0, pixels, -left * pixels, -top * pixels);
    const outline = new Path2D();
    outline.rect(left, top, width / pixels, height / pixels);
    return outline;
  }
}

function pathOf(polygon: readonly Position[]): Path2D {
  const path = new Path2D();
  for (const { x, y } of polygon) path.lineTo(x, y);
  return path;
}

function squaresOf(things: readonly { position: Position }[]): Path2D {
  const path = new Path2D();
  for (const { position } of things) path.rect(position.x - 0.5, position.y - 0.5, 1, 1);
  return path;
}

function glowOf(context: CanvasRenderingContext2D, light: LightSource): CanvasGradient {
  const { x, y } = light.position;
  const glow = context.createRadialGradient(x, y, 0, x, y, light.radius);
  for (const share of FALLOFF_STOPS) {
    glow.addColorStop(share, `rgb(${light.color.join(" ")} / ${(light.intensity / 255) * (1 - share ** 1.5) ** 2})`);
  }
  return glow;
}
