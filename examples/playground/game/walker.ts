import type { Position, RulesetAction } from "wardlight";
import { lootAt } from "../scenes/tools.js";
import { kingMoves, sameTile, tileOf } from "./map.js";
import { refusalText } from "./messages.js";
import { nextTileTo, WAIT } from "./route.js";
import type { Session } from "./session.js";

/** A walk to a clicked tile ends as a calm monster comes this near, before that becomes a fight. */
const WARY_TILES = 4;
/** What is left of a step after rounding. */
const ARRIVED_TILES = 1e-6;

type Goal = { readonly tile: Position } | { readonly monsterId: string };

/** Turns held keys and clicked goals into a client's actions. The library keeps the pace and slides along walls. */
export class Walker {
  /** The direction of the last step, as one of eight. */
  facing: Position;
  /** The direction of the keys that are down. */
  held: Position | null = null;
  /** Whether the only way to the goal is watched just now. */
  isWaiting = false;
  readonly #session: Session;
  readonly #tell: (text: string) => void;
  #goal: Goal | null = null;
  /** The neighbouring tile that the player is on the way to. */
  #next: Position | null = null;
  /** The monsters that the player knew to be near when they chose the goal. */
  #braved: readonly string[] = [];
  /** So that a key which stays down works a fixture once. */
  #hasWorked = false;

  /** `tell` takes the reason why a fixture cannot be worked. */
  constructor(session: Session, tell: (text: string) => void) {
    this.#session = session;
    this.#tell = tell;
    this.facing = session.scene.facing;
  }

  get destination(): Position | null {
    return this.#goal && "tile" in this.#goal ? this.#goal.tile : null;
  }

  /** One tile, even if the key is up again before the next frame. */
  tap(direction: Position): void {
    this.stop();
    this.facing = direction;
    this.#next = this.#beside(direction);
    this.#hasWorked = false;
  }

  /** Walks to a tile and takes the item or works the fixture there, or goes after the monster on it. */
  goTo(tile: Position): void {
    const monster = this.#session.view.monsters.find(({ position }) => sameTile(position, tile));
    this.#goal = monster ? { monsterId: monster.id } : { tile };
    this.#braved = this.#calmMonstersNear();
  }

  stop(): void {
    this.#goal = this.#next = null;
    this.isWaiting = false;
  }

  update(ms: number): void {
    const { paused, underway, view, now } = this.#session;
    const { pace, world } = now.state.config;
    const metersPerSecond = view.self.sneaking ? pace.sneakMetersPerSecond : pace.walkMetersPerSecond;
    const tiles = (metersPerSecond / world.metersPerTile) * (ms / 1000);
    if (paused || !underway) this.stop();
    else if (tiles === 0) return;
    else if (this.held) this.#steer(this.held, tiles);
    else {
      // What is left on reaching one tile goes towards the next, or the walk would stutter.
      const left = this.#stride(tiles);
      if (left > ARRIVED_TILES) this.#stride(left);
    }
  }

  #steer(direction: Position, tiles: number): void {
    this.facing = direction;
    if (this.#next && sameTile(this.#next, this.#session.view.self.position)) this.#next = null;
    if (this.#bump(this.#beside(direction))) this.#next = null;
    else this.#walk(direction, tiles);
  }

  /** Goes towards the middle of the next tile, and returns how much of `tiles` is left there. */
  #stride(tiles: number): number {
    this.#next ??= this.#followGoal();
    const next = this.#next;
    if (next === null) return 0;
    if (this.#bump(next)) return 0;
    const from = this.#session.view.self.position;
    const way = { x: next.x - from.x, y: next.y - from.y };
    const gap = Math.hypot(way.x, way.y);
    const covered = gap > ARRIVED_TILES ? this.#walk(way, Math.min(gap, tiles)) : 0;
    const hasArrived = gap - covered <= ARRIVED_TILES;
    if (hasArrived || covered <= ARRIVED_TILES) this.#next = null;
    return hasArrived ? tiles - covered : 0;
  }

  #followGoal(): Position | null {
    const goal = this.#goal;
    if (goal === null) return null;
    const { scene, view, now } = this.#session;
    const isWary = "tile" in goal && this.#calmMonstersNear().some((id) => !this.#braved.includes(id));
    const target = "tile" in goal ? goal.tile : view.monsters.find(({ id }) => id === goal.monsterId)?.position;
    const fixture = target && scene.fixtureAt?.(target, now.state);
    const here = tileOf(view.self.position);
    const next = target && !isWary ? nextTileTo(this.#session, fixture?.stand ?? target, "monsterId" in goal) : null;
    this.isWaiting = next === WAIT;
    if (next === WAIT) return null;
    if (next) {
      this.facing = { x: next.x - here.x, y: next.y - here.y };
      return next;
    }
    this.#goal = null;
    if (!target || !sameTile(here, fixture?.stand ?? target)) return null;
    this.#hasWorked = false;
    const loot = lootAt(view, here);
    if (fixture) this.#bump(target);
    else if (loot) this.#send({ type: "pickUpItem", itemId: loot.id });
    return null;
  }

  /** Strikes the monster or works the fixture on a neighbouring tile. False if there is neither. */
  #bump(tile: Position): boolean {
    const { scene, view, now } = this.#session;
    const foe = view.monsters.find(({ position }) => sameTile(position, tile));
    if (foe) {
      // A monster that steps into the way of a walk is not attacked for it.
      const isMeant = this.#goal === null || ("monsterId" in this.#goal && this.#goal.monsterId === foe.id);
      const refusal = isMeant ? this.#send({ type: "attackMonster", monsterId: foe.id }) : undefined;
      if (refusal?.code !== "tooSoon" || this.#goal) this.#next = null;
      return true;
    }
    const fixture = scene.fixtureAt?.(tile, now.state);
    if (!fixture || !sameTile(fixture.stand, view.self.position)) return false;
    const refusal = this.#hasWorked ? undefined : this.#send(fixture.action);
    if (refusal) this.#tell(refusalText(refusal));
    this.#hasWorked = true;
    this.#next = null;
    return true;
  }

  /** Returns the tiles that it covered. */
  #walk(way: Position, tiles: number): number {
    const before = this.#session.view;
    const scale = tiles / Math.hypot(way.x, way.y);
    this.#send({ type: "walkPlayer", by: { x: way.x * scale, y: way.y * scale } });
    const { depth, self } = this.#session.view;
    if (depth !== before.depth) {
      // The goal was on the floor above.
      this.stop();
      return 0;
    }
    if (!sameTile(self.position, before.self.position)) this.#hasWorked = false;
    return Math.hypot(self.position.x - before.self.position.x, self.position.y - before.self.position.y);
  }

  #send(action: RulesetAction) {
    return this.#session.act(this.#session.fromPlayer(action));
  }

  #beside({ x, y }: Position): Position {
    const here = tileOf(this.#session.view.self.position);
    return { x: here.x + x, y: here.y + y };
  }

  /** Less the watchers, whose sight the route keeps out of. */
  #calmMonstersNear(): string[] {
    const { scene, view } = this.#session;
    const watchers = scene.overlay?.(view).watchers ?? [];
    return view.monsters
      .filter(({ alerted, position }) => !alerted && kingMoves(position, view.self.position) <= WARY_TILES)
      .map(({ id }) => id)
      .filter((id) => !watchers.some((watcher) => watcher.id === id));
  }
}
