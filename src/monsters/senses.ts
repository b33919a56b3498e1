import { coneOf, FULL_CIRCLE_DEGREES, isInCone } from "../grid/cone.js";
import { inSight } from "../grid/field-of-view.js";
import { type Grid, tileIs } from "../grid/grid.js";
import { boundsOf } from "../grid/map.js";
import type { Position } from "../grid/position.js";
import { overlap, squareAround } from "../grid/region.js";
import { GROUND } from "../grid/terrain.js";
import { brightnessAt } from "../light/brightness.js";
import { isPlayerLit } from "../light/cache.js";
import { type Light, lightsOf } from "../light/sources.js";
import type { Monster } from "../model/actors.js";
import type { MonsterKind } from "../model/config.js";
import type { GameState } from "../model/state.js";
import type { Draft } from "../world/draft.js";
import { chebyshevTo, type Party, type PlayerTile, partyOf, playersAround } from "../world/party.js";

/**
 * The terrain and the players, looked up once for all the monsters' acts.
 * Make it again after a player moves or dies.
 */
export interface Scene {
  readonly grid: Grid;
  readonly party: Party;
}

export function sceneOf(state: GameState, grid: Grid): Scene {
  return { grid, party: partyOf(state) };
}

/** The nearest player that the monster sees. With `counts`, only the players for whom that is true are considered. */
export function nearestSeen(
  draft: Draft,
  scene: Scene,
  monster: Monster,
  kind: MonsterKind,
  counts?: (player: PlayerTile) => boolean,
): PlayerTile | undefined {
  if (!isHostile(monster, kind)) return undefined;
  const x = monster.position.x | 0;
  const y = monster.position.y | 0;
  let nearest: PlayerTile | undefined;
  const farthest = farthestSightOf(kind);
  let least = farthest + 1;
  for (const player of playersAround(scene.party, x, y, farthest)) {
    const tiles = chebyshevTo(player, x, y);
    if (tiles >= least || isOverlooked(draft, monster, kind, player)) continue;
    const shows =
      showsInAnyLight(kind, tiles) ||
      showsIn(kind, tiles, isPlayerLit(draft, player.playerIndex, kind.minVisibleBrightness));
    if (shows && inSight(scene.grid, x, y, player.tileX, player.tileY) && counts?.(player) !== false) {
      nearest = player;
      least = tiles;
    }
  }
  return nearest;
}

/**
 * The ground on which it would see a player who is not sneaking, in the present light, row by row. Never pass a draft,
 * since the lights are cached for the state.
 */
export function groundWatchedBy(state: GameState, grid: Grid, monster: Monster, kind: MonsterKind): Position[] {
  if (!isHostile(monster, kind)) return [];
  const watched: Position[] = [];
  const { x: eyeX, y: eyeY } = monster.position;
  const cone = kind.sightDegrees === FULL_CIRCLE_DEGREES ? null : coneOf(kind.sightDegrees, monster.facing);
  const lights = lightsOf(state);
  const lightsNow = (): readonly Light[] => lights;
  const region = overlap(squareAround(eyeX, eyeY, farthestSightOf(kind)), boundsOf(grid.map));
  for (let y = region.y; y < region.y + region.height; y++) {
    for (let x = region.x; x < region.x + region.width; x++) {
      if (!tileIs(grid, x, y, GROUND)) continue;
      const tiles = Math.max(Math.abs(x - eyeX), Math.abs(y - eyeY));
      if (tiles > 1 && cone !== null && !isInCone(cone, x - eyeX, y - eyeY)) continue;
      if (!inSight(grid, eyeX, eyeY, x, y)) continue;
      const tile = { x, y };
      const shows =
        showsInAnyLight(kind, tiles) ||
        showsIn(kind, tiles, brightnessAt(state, tile, lightsNow) >= kind.minVisibleBrightness);
      if (shows) watched.push(tile);
    }
  }
  return watched;
}

function farthestSightOf({ sightTiles, darkSightTiles }: MonsterKind): number {
  return Math.max(sightTiles, darkSightTiles);
}

/**
 * Whether it sees a player at this distance whatever the light.
 * Asking this first often saves working out the light.
 */
function showsInAnyLight({ sightTiles, darkSightTiles, seesInDark }: MonsterKind, tiles: number): boolean {
  return tiles <= sightTiles && (tiles <= darkSightTiles || seesInDark);
}

function showsIn({ sightTiles, darkSightTiles }: MonsterKind, tiles: number, isLit: boolean): boolean {
  return tiles <= (isLit ? sightTiles : darkSightTiles);
}

/** Outside its cone a monster notices only a neighbour who is not sneaking. */
export function isOverlooked(state: GameState, monster: Monster, kind: MonsterKind, player: PlayerTile): boolean {
  const { x, y } = monster.position;
  if (isAhead(monster, kind, player.tileX - x, player.tileY - y)) return false;
  return chebyshevTo(player, x, y) > 1 || state.players[player.playerIndex].sneaking;
}

function isAhead({ facing }: Monster, { sightDegrees }: MonsterKind, dx: number, dy: number): boolean {
  return sightDegrees === FULL_CIRCLE_DEGREES || isInCone(coneOf(sightDegrees, facing), dx, dy);
}

export function isHostile(monster: Monster, kind: MonsterKind): boolean {
  return !kind.peaceful || monster.provoked;
}
