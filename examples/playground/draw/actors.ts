import type { Position, SeenMonster } from "wardlight";
import type { Watcher } from "../scenes/scene.js";
import { holdsFlame } from "../scenes/tools.js";
import { drawFlame } from "./items.js";
import { at, box, easing, haze, type Pen, ring, type Sprite, stamp, stampInked } from "./paint.js";
import type { Picture } from "./picture.js";
import { ALARM, ghostSprite, HERO, LANTERN, monsterSprite, SHADOW, TORCH } from "./sprites.js";

const LAG_MS = 95;
const FIGURE_SCALE = 1.22;
const CALM_GHOST = ghostSprite("#dcf0ff", "#1c2748");
const ANGRY_GHOST = ghostSprite("#ffc9c4", "#a80018");

/** Where a figure is drawn, which trails where the rules have it. */
interface Pose {
  readonly x: number;
  readonly y: number;
  readonly facing: number;
  /** The tiles that it has yet to cover, by which it hops. */
  readonly gap: number;
}

/** Draws the player, the monsters and the entities, each gliding to its place. */
export class Actors {
  #poses = new Map<string, Pose>();

  /** Those who have left the view are forgotten, so that they come back where they are. */
  update({ self, monsters, entities }: Picture, watchers: readonly Watcher[], elapsedMs: number): void {
    const share = easing(elapsedMs, LAG_MS);
    const follow = (id: string, to: Position): Pose => {
      const { x, y, facing } = this.#poses.get(id) ?? { ...to, facing: Math.sign(self.position.x - to.x) || 1 };
      const [dx, dy] = [to.x - x, to.y - y];
      const turned = Math.abs(dx) > 0.03 ? Math.sign(dx) : facing;
      return { x: x + dx * share, y: y + dy * share, facing: turned, gap: Math.hypot(dx, dy) * (1 - share) };
    };
    const others = [...monsters, ...watchers, ...entities].map(
      ({ id, position }) => [id, follow(id, position)] as const,
    );
    this.#poses = new Map([[self.id, this.#walkTo(self.id, self.position, share === 1)], ...others]);
  }

  placeOf(id: string): Position | undefined {
    const pose = this.#poses.get(id);
    return pose && { x: pose.x, y: pose.y };
  }

  /** The player walks between tiles, and so needs no gliding. They hop once in each tile's length. */
  #walkTo(id: string, { x, y }: Position, still: boolean): Pose {
    const last = this.#poses.get(id) ?? { x, y, facing: 1, gap: 0 };
    const tiles = Math.hypot(x - last.x, y - last.y);
    const facing = Math.abs(x - last.x) > 0.01 ? Math.sign(x - last.x) : last.facing;
    return { x, y, facing, gap: tiles > 0 && !still ? (last.gap + tiles) % 1 : 0 };
  }

  draw(pen: Pen, picture: Picture, watchers: readonly Watcher[], clockMs: number): void {
    const backToFront = [...this.#poses].sort(([, a], [, b]) => a.y - b.y);
    for (const [id, pose] of backToFront) {
      const monster = picture.monsters.find((each) => each.id === id);
      const watcher = watchers.find((each) => each.id === id);
      const isHunting = picture.hunts.some(({ entityId }) => entityId === id);
      at(pen, pose, () => {
        if (id === picture.self.id) drawHero(pen, picture, pose, clockMs);
        else if (monster) drawMonster(pen, monster, picture.state.config.monsters[monster.kind].hp, pose, clockMs);
        else if (watcher) drawHeard(pen, watcher, pose, clockMs);
        else drawGhost(pen, isHunting, pose, clockMs);
        if (monster && watcher) drawLantern(pen, pose);
      });
    }
  }
}

function drawHero(pen: Pen, { self }: Picture, pose: Pose, clockMs: number): void {
  if (self.uvLight) haze(pen, "150 80 255", 0.5, 44);
  pen.save();
  pen.translate(0, 13);
  pen.scale(1, 0.4);
  ring(pen, "#9fe4ffb0", 14, 2);
  pen.restore();
  if (!self.alive) pen.rotate(Math.PI / 2);
  if (self.sneaking) pen.transform(1, 0, 0, 0.9, 0, 1.3);
  drawFigure(pen, HERO, holdsFlame(self), pose, clockMs);
}

function drawMonster(pen: Pen, monster: SeenMonster, fullHp: number, pose: Pose, clockMs: number): void {
  drawFigure(pen, monsterSprite(monster.kind), monster.hasLitTorch, pose, clockMs + 97 * monster.position.x);
  if (monster.hp < fullHp) {
    box(pen, "#000a", -11, 16, 22, 4, 2);
    box(pen, "#ff6a55", -10, 17, (20 * monster.hp) / fullHp, 2, 1);
  }
  if (monster.alerted) stampInked(pen, ALARM);
}

function drawHeard(pen: Pen, { kind, alerted }: Watcher, pose: Pose, clockMs: number): void {
  pen.globalAlpha = 0.4;
  drawFigure(pen, monsterSprite(kind), false, pose, clockMs);
  if (alerted) stampInked(pen, ALARM);
}

function drawLantern(pen: Pen, { facing }: Pose): void {
  pen.translate(14 * facing, 4);
  haze(pen, "255 226 140", 0.7, 16);
  stampInked(pen, LANTERN);
}

function drawFigure(pen: Pen, sprite: Sprite, hasFlame: boolean, { facing, gap }: Pose, clockMs: number): void {
  stamp(pen, SHADOW);
  pen.save();
  pen.translate(0, -3 * Math.sin(Math.PI * Math.min(1, gap)));
  pen.scale(facing * FIGURE_SCALE, FIGURE_SCALE);
  stampInked(pen, sprite);
  if (hasFlame) {
    pen.translate(12, -8);
    pen.save();
    pen.rotate(0.25);
    stampInked(pen, TORCH);
    pen.restore();
    drawFlame(pen, clockMs);
  }
  pen.restore();
}

function drawGhost(pen: Pen, hunting: boolean, { facing }: Pose, clockMs: number): void {
  pen.translate(0, 2.5 * Math.sin(clockMs / 380) - 4);
  haze(pen, hunting ? "255 40 60" : "130 200 255", 0.6, 42, 0, -4);
  pen.transform(facing * 1.2, 0, 0.08 * Math.sin(clockMs / 290), 1.2, 0, 0);
  pen.globalAlpha = 0.8 + 0.1 * Math.sin(clockMs / 510);
  stamp(pen, hunting ? ANGRY_GHOST : CALM_GHOST);
}
