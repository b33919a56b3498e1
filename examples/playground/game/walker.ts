import { type Action, findPath, type Position } from "wardlight";
import { sameTile } from "./map.js";
import { refusalText } from "./messages.js";
import type { Session } from "./session.js";

// Actions take no time in Wardlight, so the pace of a player is for the frontend to set.
const WALK_MS = 210;
const SNEAK_MS = 340;
/** A blow, or anything else that is no step. */
const DEED_MS = 480;
/** For each watched tile that it avoids. */
const DETOUR_TILES = 4;

type Goal = { readonly tile: Position } | { readonly monsterId: string };

/** Turns held keys and clicked goals into steps and blows, at a walking pace. */
export class Walker {
  /** The direction of the last step. */
  facing: Position;
  /** The direction of the keys that are down. */
  held: Position | null = null;
  readonly #session: Session;
  readonly #tell: (text: string) => void;
  #tapped: Position | null = null;
  #goal: Goal | null = null;
  #restMs = 0;

  /** `tell` takes the reason why a fixture cannot be worked. */
  constructor(session: Session, tell: (text: string) => void) {
    this.#session = session;
    this.#tell = tell;
    this.facing = session.scene.facing;
  }

  get destination(): Position | null {
    return this.#goal && "tile" in this.#goal ? this.#goal.tile : null;
  }

  /** One step, even if the key is up again before the next frame. */
  tap(direction: Position): void {
    this.#tapped = direction;
    this.#goal = null;
  }

  /** Walks to a tile and takes the item or works the fixture there, or goes after the monster on it. */
  goTo(tile: Position): void {
    const monster = this.#session.view.monsters.find(({ position }) => sameTile(position, tile));
    this.#goal = monster ? { monsterId: monster.id } : { tile };
  }

  update(ms: number): void {
    if (this.#session.paused || !this.#session.underway) {
      this.#goal = this.#tapped = null;
      return;
    }
    this.#restMs -= ms;
    if (this.#restMs > 0) return;
    const direction = this.held ?? this.#tapped ?? this.#followGoal();
    this.#tapped = null;
    if (direction) this.#restMs = this.#go(direction);
  }

  #followGoal(): Position | null {
    const goal = this.#goal;
    if (goal === null) return null;
    const { scene, view, now } = this.#session;
    const here = view.self.position;
    const target = "tile" in goal ? goal.tile : view.monsters.find(({ id }) => id === goal.monsterId)?.position;
    const fixture = target && scene.fixtureAt?.(target, now.state);
    const next = target && this.#nextTile(fixture?.stand ?? target);
    if (next) return { x: next.x - here.x, y: next.y - here.y };
    this.#goal = null;
    if (fixture) return sameTile(here, fixture.stand) ? { x: target.x - here.x, y: target.y - here.y } : null;
    const loot = view.groundItems.find(({ position }) => sameTile(position, here));
    if (loot) this.#session.act({ type: "pickUpItem", itemId: loot.item.id });
    return null;
  }

  /** On the shortest way, or round a watcher's sight if that is not much longer. */
  #nextTile(to: Position): Position | undefined {
    const { scene, view, now } = this.#session;
    const watched = scene.overlay?.(view).watchers.flatMap((watcher) => watcher.watched) ?? [];
    const extraCost = (tile: Position): number => (watched.some((each) => sameTile(each, tile)) ? DETOUR_TILES : 0);
    return findPath(now.state, view.self.position, to, { extraCost })?.tiles.at(1);
  }

  /** Returns the time that the step or blow takes. */
  #go(direction: Position): number {
    const { scene, view, now } = this.#session;
    const { self, monsters } = view;
    const toward = (x: number, y: number): Position => ({ x: self.position.x + x, y: self.position.y + y });
    this.facing = direction;
    const foe = monsters.find(({ position }) => sameTile(position, toward(direction.x, direction.y)));
    if (foe) {
      this.#session.act({ type: "attackMonster", monsterId: foe.id });
      return DEED_MS;
    }
    const fixture = scene.fixtureAt?.(toward(direction.x, direction.y), now.state);
    if (fixture && sameTile(fixture.stand, self.position)) {
      const refusal = this.#session.act(fixture.deed);
      if (refusal) this.#tell(refusalText(refusal));
      return DEED_MS;
    }
    // A diagonal that is blocked slides along the wall.
    const moves = [toward(direction.x, direction.y), toward(direction.x, 0), toward(0, direction.y)]
      .filter((to) => !sameTile(to, self.position))
      .map((to): Action => ({ type: "movePlayer", to }));
    if (this.#session.act(...moves)) return 0;
    if (this.#session.view.depth !== view.depth) {
      // The goal was on the floor above.
      this.#goal = null;
      return DEED_MS;
    }
    const { x, y } = this.#session.view.self.position;
    const tiles = Math.max(1, Math.hypot(x - self.position.x, y - self.position.y));
    return tiles * (self.sneaking ? SNEAK_MS : WALK_MS);
  }
}
