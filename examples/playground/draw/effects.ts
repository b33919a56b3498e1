import type { PlayerEvent, Position, Sound } from "wardlight";
import { figureText } from "../game/messages.js";
import type { Change } from "../game/moment.js";
import { at, box, haze, type Pen, ring, scatter, TILE } from "./paint.js";

/** `age` runs from 0 to 1. */
type Drawing = (pen: Pen, age: number) => void;

interface Effect {
  /** A sound has no place, and is drawn round the player. */
  readonly position?: Position;
  readonly durationMs: number;
  readonly draw: Drawing;
  ageMs: number;
}

/** Flashes and ripples. The view tells how things are; these come from the events, which tell what just happened. */
export class Effects {
  #playing: Effect[] = [];

  add({ events, sounds }: Change): void {
    // One without a direction is the player's own.
    for (const sound of sounds.filter(({ direction }) => direction.x !== 0 || direction.y !== 0)) {
      this.#playing.push({ durationMs: 700, draw: waves(sound), ageMs: 0 });
    }
    for (const event of events) {
      const effect = effectOf(event);
      if (effect && "position" in event && event.position) {
        this.#playing.push({ position: event.position, durationMs: effect[0], draw: effect[1], ageMs: 0 });
      }
    }
  }

  /** With `still`, each effect shows one frame of itself and only fades. */
  draw(pen: Pen, player: Position, elapsedMs: number, still: boolean): void {
    for (const effect of this.#playing) effect.ageMs += elapsedMs;
    this.#playing = this.#playing.filter(({ ageMs, durationMs }) => ageMs < durationMs);
    for (const { position = player, ageMs, durationMs, draw } of this.#playing) {
      const age = ageMs / durationMs;
      at(pen, position, () => {
        pen.globalAlpha = 1 - age * age;
        draw(pen, still ? 0.4 : 1 - (1 - age) ** 2);
      });
    }
  }
}

function effectOf(event: PlayerEvent): [durationMs: number, draw: Drawing] | undefined {
  switch (event.type) {
    case "noiseEmitted":
      return [700, (pen, age) => ring(pen, "#cfe0ff50", (age * event.volume * TILE) / 4, 1.5)];
    case "torchLit":
      return [700, burst("255 190 90", 40)];
    case "announced":
      return [600, burst("255 214 150", 26)];
    case "monsterDied":
      return [600, burst("255 110 80", 30)];
    case "monsterDamaged":
      return [800, rising(`−${figureText(event.amount)}`, "#fff2cf")];
    case "playerDamaged":
      return [800, rising(`−${figureText(event.amount)}`, "#ff6a5a")];
    case "saltTriggered":
      return [700, burst("240 245 255", 24)];
    case "entitySlowed":
      return [1500, rising("slowed", "#d6ecff")];
    case "saltIgnored":
      return [1500, rising("untouched", "#d6ecff")];
    case "chargeConsumed":
      return event.itemType === "crucifix" ? [1400, burst("255 232 160", 4 * TILE)] : undefined;
    case "huntStarted":
      return [1000, burst("255 50 70", 3 * TILE)];
    default:
      return undefined;
  }
}

/** Arcs on the side from which a sound came, the stronger for a louder one. */
function waves({ direction, loudness, kind }: Sound): Drawing {
  const angle = Math.atan2(direction.y, direction.x);
  return (pen, age) => {
    pen.strokeStyle = `rgb(${kind === "fight" ? "255 133 119" : "207 224 255"} / ${0.3 + 0.6 * loudness})`;
    pen.lineWidth = 1.5;
    for (let wave = 0; wave < (kind === "step" ? 1 : 3); wave++) {
      pen.beginPath();
      pen.arc(0, 0, 40 - 10 * age + 6 * wave, angle - 0.35, angle + 0.35);
      pen.stroke();
    }
  };
}

function burst(rgb: string, radius: number): Drawing {
  return (pen, age) => {
    pen.globalCompositeOperation = "lighter";
    haze(pen, rgb, 0.7 * (1 - age), radius);
    ring(pen, `rgb(${rgb} / 0.6)`, radius * age, 3 * (1 - age));
    for (let ray = 0; ray < 18; ray++) {
      pen.rotate((2 * Math.PI) / 18);
      box(pen, `rgb(${rgb})`, radius * age * (0.5 + 0.5 * scatter(ray, radius)), -0.6, radius / 9, 1.2, 1);
    }
  };
}

function rising(text: string, color: string): Drawing {
  return (pen, age) => {
    pen.font = "bold 12px system-ui, sans-serif";
    pen.textAlign = "center";
    pen.lineWidth = 3;
    pen.lineJoin = "round";
    pen.strokeStyle = "#000b";
    pen.fillStyle = color;
    pen.strokeText(text, 0, -22 - 18 * age);
    pen.fillText(text, 0, -22 - 18 * age);
  };
}
