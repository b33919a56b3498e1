import { type Position, tileOf } from "../grid/position.js";
import type { GameState } from "../model/state.js";
import { type Draft, NOTES } from "../world/draft.js";
import { tileKey } from "../world/lists.js";
import { type Party, partyOf, playersAround } from "../world/party.js";
import { gridOf } from "../world/terrain.js";
import { brighterOf, brightnessAt } from "./brightness.js";
import {
  capOf,
  firstRankAt,
  gatherLights,
  isDark,
  type Light,
  lightOfMonster,
  lightsBesidesMonsters,
  monsterOfRank,
  rankOf,
  torchbearersOf,
} from "./sources.js";

/**
 * What is known of the light, remembered through the monsters' turn or the ticks between two turns. It notices the
 * changes that a draft counts in `lightChanges`. Only a monster's torch is too common for that: use `noteTorchbearer`.
 */
export interface LightWatch {
  party: Party;
  changesSeen: number;
  /** By player: the light of everything but the monsters' torches. */
  otherLight: (number | undefined)[];
  /** By player: whether a monster's torch gives the brightness that was last asked for. */
  litByMonster: (boolean | undefined)[];
  readonly askedFor: number[];
  /**
   * The sorted ranks of the torchbearers that are within their own radius of a player. No other can light one, nor
   * push one that can out of the cap, which ranks by that same distance.
   */
  nearRanks: number[] | undefined;
  /** Every light that shines, and by tile whether any light falls on those that have been asked about. */
  everywhere: { readonly lights: readonly Light[]; readonly litTiles: Map<number, boolean> } | undefined;
}

export function watchLight(state: GameState, party = partyOf(state)): LightWatch {
  return {
    party,
    changesSeen: changesIn(state),
    otherLight: [],
    litByMonster: [],
    askedFor: [],
    nearRanks: undefined,
    everywhere: undefined,
  };
}

/** Whether the player stands in a brightness of `least` or more. A host's figure between 0 and 1 counts as 1. */
export function isPlayerLit(state: GameState, watch: LightWatch, playerIndex: number, least = 1): boolean {
  const { brightness, position } = state.players[playerIndex];
  if (brightness !== null) return brightness >= least || (least === 1 && brightness > 0);
  keepFresh(state, watch);
  watch.otherLight[playerIndex] ??= brightnessAt(state, position, lightsBesidesMonsters);
  if (watch.otherLight[playerIndex] >= least) return true;
  if (state.monsters.length === 0) return false;
  if (watch.litByMonster[playerIndex] === undefined || watch.askedFor[playerIndex] !== least) {
    watch.litByMonster[playerIndex] = isLitByMonster(state, watch, tileOf(position), least);
    watch.askedFor[playerIndex] = least;
  }
  return watch.litByMonster[playerIndex];
}

/** For any place, where `isPlayerLit` needs only the lights near the party. Not for use in the monsters' turn. */
export function isPlaceLit(state: GameState, watch: LightWatch, position: Position): boolean {
  if (!isDark(state)) return true;
  keepFresh(state, watch);
  watch.everywhere ??= { lights: gatherLights(state), litTiles: new Map() };
  const { lights, litTiles } = watch.everywhere;
  const key = tileKey(tileOf(position));
  const isLit = litTiles.get(key) ?? brightnessAt(state, position, () => lights) > 0;
  litTiles.set(key, isLit);
  return isLit;
}

function keepFresh(state: GameState, watch: LightWatch): void {
  if (watch.changesSeen !== changesIn(state)) Object.assign(watch, watchLight(state));
}

/** A finished state never changes. */
function changesIn(state: GameState): number {
  return (state as Partial<Draft>)[NOTES]?.lightChanges ?? 0;
}

/** Call after a monster has carried a lit torch a step from `from`, or has lit one, when `from` is `null`. */
export function noteTorchbearer(
  state: GameState,
  watch: LightWatch,
  monsterIndex: number,
  from: Position | null,
): void {
  const ranks = watch.nearRanks;
  if (ranks === undefined) return;
  const far = firstFarRank(state);
  const oldRank = from === null ? far : rankIfNear(state, watch, monsterIndex, from);
  const newRank = rankIfNear(state, watch, monsterIndex, state.monsters[monsterIndex].position);
  let firstChanged = Number.POSITIVE_INFINITY;
  if (oldRank < far) {
    firstChanged = placeOf(ranks, oldRank);
    ranks.splice(firstChanged, 1);
  }
  if (newRank < far) {
    const place = placeOf(ranks, newRank);
    ranks.splice(place, 0, newRank);
    firstChanged = Math.min(firstChanged, place);
  }
  if (firstChanged < capOf(state)) watch.litByMonster = [];
}

function nearRanksOf(state: GameState, watch: LightWatch): number[] {
  const far = firstFarRank(state);
  const ranks: number[] = [];
  for (const index of torchbearersOf(state)) {
    const rank = rankIfNear(state, watch, index, state.monsters[index].position);
    if (rank < far) ranks.push(rank);
  }
  // A typed array sorts numbers without calling back for each pair.
  return ranks.length < 2 ? ranks : [...new Float64Array(ranks).sort()];
}

function isLitByMonster(state: GameState, watch: LightWatch, { x, y }: Position, least: number): boolean {
  watch.nearRanks ??= nearRanksOf(state, watch);
  const grid = gridOf(state);
  const shining = Math.min(watch.nearRanks.length, capOf(state));
  for (let place = 0; place < shining; place++) {
    if (brighterOf(least - 1, grid, lightOfMonster(state, monsterOfRank(watch.nearRanks[place])), x, y) >= least)
      return true;
  }
  return false;
}

/** The true rank if that is near, and some far one if it is not. */
function rankIfNear(state: GameState, { party }: LightWatch, index: number, tile: Position): number {
  return rankOf(playersAround(party, tile.x, tile.y, state.config.lighting.carriedTorch.radius), index, tile);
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
