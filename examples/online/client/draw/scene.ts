// Each frame: walk, then draw the replica.
import Phaser from "phaser";
import { flickerOf, type LightSource, type PlayerView, type Position } from "wardlight";
import type { Update } from "../../protocol.js";
import type { Connection } from "../connection.js";
import { Controls } from "../controls.js";
import { loadArt, TILE } from "./art.js";
import { Darkness } from "./darkness.js";
import { Effects } from "./effects.js";
import { figuresOf } from "./figures.js";
import { Sprites } from "./sprites.js";
import { TerrainLayer } from "./terrain.js";

/** Along the window's diagonal. */
const TILES_SHOWN = 26;
const UNEXPLORED = 0x4a4752;

export class AbbeyScene extends Phaser.Scene {
  #controls!: Controls;
  #terrain!: TerrainLayer;
  #sprites!: Sprites;
  #darkness!: Darkness;
  #effects!: Effects;

  constructor(private readonly connection: Connection) {
    super();
  }

  preload(): void {
    loadArt(this.load);
  }

  create(): void {
    this.cameras.main.setBackgroundColor(UNEXPLORED);
    this.#controls = new Controls(this.input, this.connection);
    this.#terrain = new TerrainLayer(this);
    this.#sprites = new Sprites(this);
    this.#darkness = new Darkness(this);
    this.#effects = new Effects(this);
    this.connection.listeners.add((update) => this.#react(update));
    document.body.ariaBusy = "false";
  }

  override update(timeMs: number): void {
    // Phaser's own delta is smoothed, so on a slow machine the player would walk slowly too.
    this.#controls.update(this.game.loop.rawDelta);

    const { replica } = this.connection;
    const { memory, view } = replica;
    this.#terrain.draw(memory, this.#aimCamera(replica.position));
    this.#sprites.draw(figuresOf(replica));

    const lights = view.lights.map((light) => ({
      ...light,
      position: this.#placeOf(light),
      radius: light.radius * flickerOf(light, timeMs),
      intensity: light.intensity * flickerOf(light, timeMs),
    }));
    this.#darkness.draw(replica, lights);
    this.#effects.drawFlames(lights.filter((light) => light.holder || isInSight(view, light.position)));
  }

  /** Returns the tiles on the screen. */
  #aimCamera({ x, y }: Position): Position[] {
    const camera = this.cameras.main;
    const pixelsPerTile = Math.hypot(camera.width, camera.height) / TILES_SHOWN;
    camera.setZoom(pixelsPerTile / TILE).centerOn(x * TILE, y * TILE);
    const around = (middle: number, pixels: number): number[] => {
      const reach = pixels / pixelsPerTile / 2;
      return Array.from({ length: 2 * reach + 2 }, (_, index) => Math.round(middle - reach) + index);
    };
    return around(y, camera.height).flatMap((y) => around(x, camera.width).map((x) => ({ x, y })));
  }

  /** A light goes with the picture of whoever holds it. */
  #placeOf({ id, holder, position }: LightSource): Position {
    return this.#sprites.placeOf(holder ? Object.values(holder)[0] : id) ?? position;
  }

  #react({ events, sounds }: Update): void {
    // A hidden tab gets updates but no frames, so its effects would pile up.
    if (document.hidden) return;
    for (const sound of sounds) this.#effects.ripple(sound, this.connection.replica.position);
    for (const event of events) {
      if (event.type === "monsterDamaged" || event.type === "playerDamaged") this.#effects.burst(event.position);
    }
  }
}

function isInSight({ tiles }: PlayerView, { x, y }: Position): boolean {
  return tiles.some(({ position }) => position.x === Math.round(x) && position.y === Math.round(y));
}
