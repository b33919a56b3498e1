import { inSight } from "../grid/field-of-view.js";
import type { Grid } from "../grid/grid.js";
import { chebyshev, type Position, tileNumber, tileOf } from "../grid/position.js";
import { tilesInEarshot } from "../grid/sound.js";
import { isPlayerLit, type LightWatch, watchLight } from "../light/watch.js";
import type { Monster } from "../model/actors.js";
import type { MonsterKind } from "../model/config.js";
import type { GameState } from "../model/state.js";
import { NOBODY } from "../world/distance.js";
import { type Draft, emit } from "../world/draft.js";
import { monstersOn } from "../world/occupancy.js";
import { gridOf } from "../world/terrain.js";
import { takeUpTrail } from "./trail.js";

/** What the monsters' senses work with, shared through one turn. */
export interface Scene {
  readonly grid: Grid;
  readonly light: LightWatch;
}

export function sceneOf(grid: Grid): Scene {
  return { grid, light: watchLight() };
}

export function seesPlayer(
  state: GameState,
  scene: Scene,
  monster: Monster,
  kind: MonsterKind,
  playerIndex: number,
): boolean {
  const { alive, position } = state.players[playerIndex];
  const tiles = chebyshev(monster.position, position);
  return (
    alive &&
    tiles <= kind.sightTiles &&
    isWatchful(monster, kind) &&
    inSight(scene.grid, monster.position.x, monster.position.y, tileNumber(position.x), tileNumber(position.y)) &&
    (tiles <= kind.darkSightTiles || kind.seesInDark || isPlayerLit(state, scene.light, playerIndex))
  );
}

/** The index of the nearest player that the monster sees, or NOBODY. */
export function nearestSeenPlayer(state: GameState, scene: Scene, monster: Monster, kind: MonsterKind): number {
  let nearest = NOBODY;
  let least = kind.sightTiles + 1;
  for (let index = 0; index < state.players.length; index++) {
    const tiles = chebyshev(monster.position, state.players[index].position);
    if (tiles < least && seesPlayer(state, scene, monster, kind, index)) {
      nearest = index;
      least = tiles;
    }
  }
  return nearest;
}

/** A noise from outside the monsters' turn: a player's step, or the host's. */
export function makeNoise(draft: Draft, position: Position, volume: number): void {
  const grid = gridOf(draft);
  emit(draft, { type: "noiseEmitted", atMs: draft.timeMs, position, volume });
  if (grid !== null && draft.monsters.length > 0) alertListeners(draft, sceneOf(grid), position, volume, NOBODY);
}

export function alertListeners(draft: Draft, scene: Scene, position: Position, volume: number, maker: number): void {
  if (volume === 0) return;
  const origin = tileOf(position);
  for (const index of monstersOn(draft, tilesInEarshot(scene.grid, origin, volume, draft.config.noise.barrierSteps))) {
    const monster = draft.monsters[index];
    const kind = draft.config.monsters[monster.kind];
    const listens =
      index !== maker && isWatchful(monster, kind) && nearestSeenPlayer(draft, scene, monster, kind) === NOBODY;
    if (listens) takeUpTrail(draft, index, origin);
  }
}

function isWatchful(monster: Monster, kind: MonsterKind): boolean {
  return !kind.peaceful || monster.provoked;
}
