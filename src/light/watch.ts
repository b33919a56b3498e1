import type { TerrainChange } from "../grid/grid.js";
import { type Position, tileOf } from "../grid/position.js";
import type { GameState } from "../model/state.js";
import { gridOf } from "../world/terrain.js";
import { brighterOf, brightnessAt } from "./brightness.js";
import {
  firstRankAt,
  lightOfMonster,
  lightsBesidesMonsters,
  monsterOfRank,
  rankOf,
  torchbearersOf,
} from "./sources.js";

/**
 * Whether each player stands in light, remembered through a stretch in which the players stand still: one turn of
 * the monsters, or the ticks between two turns. It notices doors and deaths itself; tell it about torchbearers.
 */
export interface LightWatch {
  terrainChanges: readonly TerrainChange[] | undefined;
  livingPlayers: number;
  /** By player: lit by anything but a monster's torch. */
  litOtherwise: (boolean | undefined)[];
  litByMonster: (boolean | undefined)[];
  /**
   * The sorted ranks of the torchbearers that are within their own radius of a player. No other can light one, nor
   * push one that can out of the cap, which ranks by that same distance.
   */
  nearRanks: number[] | undefined;
}

export function watchLight(): LightWatch {
  return { terrainChanges: undefined, livingPlayers: 0, litOtherwise: [], litByMonster: [], nearRanks: undefined };
}

export function isPlayerLit(state: GameState, watch: LightWatch, playerIndex: number): boolean {
  const { brightness, position } = state.players[playerIndex];
  if (brightness !== null) return brightness > 0;
  catchUp(state, watch);
  watch.litOtherwise[playerIndex] ??= brightnessAt(state, position, lightsBesidesMonsters) > 0;
  if (watch.litOtherwise[playerIndex]) return true;
  watch.litByMonster[playerIndex] ??= isLitByMonster(state, watch, tileOf(position));
  return watch.litByMonster[playerIndex];
}

/** Call after a monster has carried a lit torch a step from `from`, or has lit one, when `from` is `null`. */
export function noteTorchbearer(
  state: GameState,
  watch: LightWatch,
  monsterIndex: number,
  from: Position | null,
): void {
  catchUp(state, watch);
  const ranks = watch.nearRanks;
  if (ranks === undefined) return;
  const far = firstFarRank(state);
  const oldRank = from === null ? far : rankOf(state, monsterIndex, from);
  const newRank = rankOf(state, monsterIndex, state.monsters[monsterIndex].position);
  if (oldRank < far) ranks.splice(placeOf(ranks, oldRank), 1);
  if (newRank < far) ranks.splice(placeOf(ranks, newRank), 0, newRank);
  if (oldRank < far || newRank < far) watch.litByMonster = [];
}

function catchUp(state: GameState, watch: LightWatch): void {
  let livingPlayers = 0;
  for (const { alive } of state.players) if (alive) livingPlayers++;
  if (watch.terrainChanges === state.terrainChanges && watch.livingPlayers === livingPlayers) return;
  if (watch.livingPlayers !== livingPlayers) watch.nearRanks = undefined;
  watch.terrainChanges = state.terrainChanges;
  watch.livingPlayers = livingPlayers;
  watch.litOtherwise = [];
  watch.litByMonster = [];
}

function isLitByMonster(state: GameState, watch: LightWatch, { x, y }: Position): boolean {
  const far = firstFarRank(state);
  watch.nearRanks ??= torchbearersOf(state)
    .map((index) => rankOf(state, index, state.monsters[index].position))
    .filter((rank) => rank < far)
    .sort((a, b) => a - b);
  const grid = gridOf(state);
  const shining = Math.min(watch.nearRanks.length, state.config.lighting.maxCarriedLights ?? Number.POSITIVE_INFINITY);
  for (let place = 0; place < shining; place++) {
    if (brighterOf(0, grid, lightOfMonster(state, monsterOfRank(watch.nearRanks[place])), x, y) > 0) return true;
  }
  return false;
}

function firstFarRank(state: GameState): number {
  const { radius } = state.config.lighting.carriedTorch;
  return firstRankAt(radius * radius);
}

/** Where `rank` stands, or would stand, in a sorted list. */
function placeOf(ranks: readonly number[], rank: number): number {
  let low = 0;
  let high = ranks.length;
  while (low < high) {
    const middle = (low + high) >> 1;
    if (ranks[middle] < rank) low = middle + 1;
    else high = middle;
  }
  return low;
}
