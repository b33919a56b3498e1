import { type Grid, tileIs } from "../grid/grid.js";
import { chebyshev, type Position } from "../grid/position.js";
import { CLEAR, GROUND } from "../grid/terrain.js";
import { keyedHash } from "../kernel/keyed-hash.js";
import { ambientAt } from "../light/ambient.js";
import { brighterOf, FULL_BRIGHTNESS } from "../light/brightness.js";
import { holderOf, idOf, type LightSource, sourceOf } from "../light/light-source.js";
import { isDark, type Light, lightsOf } from "../light/sources.js";
import type { GameState } from "../model/state.js";
import { gridOf } from "../world/terrain.js";
import { isInvisible, targetOf, type ViewOptions, type Vision } from "./vision.js";

/** The lights of a view, in the order of their ids: the state's order would tell which monster came first. */
export function seenLights(state: GameState, eye: Position, vision: Vision, { canSee }: ViewOptions): LightSource[] {
  const isListed = (light: Light): boolean => {
    if (canSee) return isSeenByHost(vision, light);
    if (state.map === null) return vision.sees(light.origin.position, { type: "light" });
    return (
      chebyshev(eye, light) <= state.config.players.sightTiles + light.beam.radius && isNoticeable(state, vision, light)
    );
  };
  const lights: LightSource[] = [];
  for (const light of lightsOf(state)) {
    if (!isListed(light)) continue;
    const holder = holderOf(light);
    if (isInvisible(state, holder)) continue;
    const seenHolder = holder && vision.sees(light.origin.position, targetOf(holder)) ? holder : undefined;
    lights.push(sourceOf(state, light, publicIdOf(state.seed, idOf(light)), seenHolder));
  }
  return lights.sort((a, b) => (a.id < b.id ? -1 : 1));
}

/**
 * Asks the host's `canSee` about a light.
 * A torch is seen with its bearer, or alone as a `light` with the bearer's id.
 */
function isSeenByHost({ sees }: Vision, { origin }: Light): boolean {
  const id = "item" in origin ? origin.item.id : origin.id;
  const type = "radius" in origin ? "light" : "item" in origin ? "item" : "kind" in origin ? "monster" : "player";
  return sees(origin.position, { type, id }) || (type !== "light" && sees(origin.position, { type: "light", id }));
}

/** Whether the player sees its glow, or sees the light itself and some ground that it lights. */
function isNoticeable(state: GameState, vision: Vision, light: Light): boolean {
  const tiles = vision.tiles();
  const grid = gridOf(state) as Grid;
  // Seeing the light's tile is not enough: from behind,
  // a player sees the wall that holds a sconce, but none of its light.
  const isInSight = vision.sees(light.origin.position, { type: "light" });
  const lightsGround = (x: number, y: number): boolean =>
    tileIs(grid, x, y, GROUND) && brighterOf(0, grid, light, x, y) > 0;
  if (isInSight && lightsGround(light.x, light.y)) return true;
  const dark = isDark(state);
  const { radius } = light.beam;
  for (const { position } of isInSight || dark ? tiles : []) {
    const { x, y } = position;
    if (Math.abs(x - light.x) >= radius || Math.abs(y - light.y) >= radius) continue;
    if ((isInSight && lightsGround(x, y)) || (dark && glowsOn(state, grid, light, x, y))) return true;
  }
  return false;
}

/**
 * Whether the light makes a visible difference to a tile.
 * Walls do not count, as they show the light of the tile in front.
 */
function glowsOn(state: GameState, grid: Grid, light: Light, x: number, y: number): boolean {
  const level = tileIs(grid, x, y, CLEAR) ? brighterOf(0, grid, light, x, y) : 0;
  if (level === 0) return false;
  const ambient = ambientAt(state, grid, x, y);
  return level > ambient || (ambient < FULL_BRIGHTNESS && level * Math.max(...light.beam.color) >= FULL_BRIGHTNESS);
}

/** A client could try every seed that is shorter than this, such as a number or a time. */
const SHORTEST_SECRET_SEED = 16;
const MOST_PUBLIC_IDS = 4096;
/** A server asks for the same few ids on every tick. */
const publicIds = new Map<string, string>();

/**
 * The id that a view shows for a light, which must not tell the real one. Ids such as "item-7" are so few that a client
 * could reverse a plain hash by trying them all. So the hash is keyed with the seed, a game's only secret. A seed that
 * is short enough to guess is not used: it would hide nothing, and the hash would confirm the guess.
 */
function publicIdOf(seed: string, id: string): string {
  const key = seed.length < SHORTEST_SECRET_SEED ? "" : seed;
  const entry = `${id.length}:${id}${key}`;
  let code = publicIds.get(entry);
  if (code === undefined) {
    if (publicIds.size === MOST_PUBLIC_IDS) publicIds.clear();
    code = keyedHash(key, id);
    publicIds.set(entry, code);
  }
  return code;
}
