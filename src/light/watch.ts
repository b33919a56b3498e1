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
 * Whether each player stands in light, remembered while the party holds: through the monsters' turn, or the ticks
 * between two turns. Tell it of each door that opens and each torch that is lit or carried.
 */
export interface LightWatch {
  readonly party: Party;
  /** By player: lit by anything but a monster's torch. */
  litOtherwise: (boolean | undefined)[];
  litByMonster: (boolean | undefined)[];
  /**
   * The sorted ranks of the torchbearers that are within their own radius of a player. No other can light one, nor
   * push one that can out of the cap, which ranks by that same distance.
   */
  nearRanks: number[] | undefined;
  /** Every light that shines, and by tile whether any light falls on the tiles that have been asked about. */
  everywhere: { readonly lights: readonly Light[]; readonly litTiles: Map<number, boolean> } | undefined;
}

export function watchLight(party: Party): LightWatch {
  return { party, litOtherwise: [], litByMonster: [], nearRanks: undefined, everywhere: undefined };
}

/** A watch for the ticks between two turns. It starts afresh whenever an entity has opened a door or killed. */
export function renewingWatch(draft: Draft): () => LightWatch {
  let watch: LightWatch | undefined;
  let changesSeen = 0;
  return () => {
    if (watch === undefined || changesSeen !== draft[NOTES].lightChanges) watch = watchLight(partyOf(draft));
    changesSeen = draft[NOTES].lightChanges;
    return watch;
  };
}

/** For any place, where `isPlayerLit` needs only the lights near the party. Not for use in the monsters' turn. */
export function isPlaceLit(state: GameState, watch: LightWatch, position: Position): boolean {
  if (!isDark(state)) return true;
  watch.everywhere ??= { lights: gatherLights(state), litTiles: new Map() };
  const { lights, litTiles } = watch.everywhere;
  const key = tileKey(tileOf(position));
  const isLit = litTiles.get(key) ?? brightnessAt(state, position, () => lights) > 0;
  litTiles.set(key, isLit);
  return isLit;
}

export function isPlayerLit(state: GameState, watch: LightWatch, playerIndex: number): boolean {
  const { brightness, position } = state.players[playerIndex];
  if (brightness !== null) return brightness > 0;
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

export function noteOpenedDoor(watch: LightWatch): void {
  watch.litOtherwise = [];
  watch.litByMonster = [];
}

function isLitByMonster(state: GameState, watch: LightWatch, { x, y }: Position): boolean {
  const far = firstFarRank(state);
  watch.nearRanks ??= torchbearersOf(state)
    .map((index) => rankIfNear(state, watch, index, state.monsters[index].position))
    .filter((rank) => rank < far)
    .sort((a, b) => a - b);
  const grid = gridOf(state);
  const shining = Math.min(watch.nearRanks.length, capOf(state));
  for (let place = 0; place < shining; place++) {
    if (brighterOf(0, grid, lightOfMonster(state, monsterOfRank(watch.nearRanks[place])), x, y) > 0) return true;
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
