import { inSight } from "../grid/field-of-view.js";
import type { Grid } from "../grid/grid.js";
import { type Position, tileOf } from "../grid/position.js";
import { tilesInEarshot } from "../grid/sound.js";
import { isPlayerLit, type LightWatch, watchLight } from "../light/watch.js";
import type { Monster } from "../model/actors.js";
import type { MonsterKind } from "../model/config.js";
import type { GameState } from "../model/state.js";
import { NOBODY } from "../world/distance.js";
import { type Draft, emit } from "../world/draft.js";
import { monstersOn } from "../world/occupancy.js";
import { kingMovesTo, type Party, type PlayerTile, partyOf, playersAround } from "../world/party.js";
import { gridOf } from "../world/terrain.js";
import { takeUpTrail } from "./trail.js";

/** What the monsters' senses work with. It holds until a player moves or dies. */
export interface Scene {
  readonly grid: Grid;
  readonly party: Party;
  readonly light: LightWatch;
}

export function sceneOf(state: GameState, grid: Grid): Scene {
  const party = partyOf(state);
  return { grid, party, light: watchLight(party) };
}

/** The nearest player that the monster sees, or only whether it sees the one at `onlyIndex`. */
export function nearestSeen(
  state: GameState,
  scene: Scene,
  monster: Monster,
  kind: MonsterKind,
  onlyIndex = NOBODY,
): PlayerTile | undefined {
  if (!isWatchful(monster, kind)) return undefined;
  const x = monster.position.x | 0;
  const y = monster.position.y | 0;
  let nearest: PlayerTile | undefined;
  let least = kind.sightTiles + 1;
  for (const player of playersAround(scene.party, x, y, kind.sightTiles)) {
    const tiles = kingMovesTo(player, x, y);
    if (tiles >= least || (onlyIndex !== NOBODY && onlyIndex !== player.playerIndex)) continue;
    const shows =
      tiles <= kind.darkSightTiles || kind.seesInDark || isPlayerLit(state, scene.light, player.playerIndex);
    if (shows && inSight(scene.grid, x, y, player.tileX, player.tileY)) {
      nearest = player;
      least = tiles;
    }
  }
  return nearest;
}

/** A noise from outside the monsters' turn: a player's step, or the host's. */
export function makeNoise(draft: Draft, position: Position, volume: number): void {
  const grid = gridOf(draft);
  emit(draft, { type: "noiseEmitted", atMs: draft.timeMs, position, volume });
  if (grid !== null && draft.monsters.length > 0) alertListeners(draft, sceneOf(draft, grid), position, volume, NOBODY);
}

export function alertListeners(draft: Draft, scene: Scene, position: Position, volume: number, maker: number): void {
  if (volume === 0) return;
  const origin = tileOf(position);
  for (const index of monstersOn(draft, tilesInEarshot(scene.grid, origin, volume, draft.config.noise.barrierSteps))) {
    const monster = draft.monsters[index];
    const kind = draft.config.monsters[monster.kind];
    const listens =
      index !== maker && isWatchful(monster, kind) && nearestSeen(draft, scene, monster, kind) === undefined;
    if (listens) takeUpTrail(draft, index, origin);
  }
}

function isWatchful(monster: Monster, kind: MonsterKind): boolean {
  return !kind.peaceful || monster.provoked;
}
