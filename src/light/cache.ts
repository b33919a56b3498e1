import { type Position, tileKey, tileOf } from "../grid/position.js";
import { bisect } from "../kernel/bisect.js";
import { type Draft, type LightCache, NOTES } from "../world/draft.js";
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

// Whether a place is lit, for the rules that ask on every tick and for every monster. The answers are kept in the draft,
// whose writers drop them when the light changes.

interface CachedLight extends LightCache {
  /** By player: the brightness from everything but the monsters' torches. */
  readonly otherLight: (number | undefined)[];
  /** By player: the last question about the monsters' torches, and its answer. */
  torchlight: ({ readonly least: number; readonly isLit: boolean } | undefined)[];
  /**
   * The sorted ranks of the torchbearers whose light can reach a player. The others do not matter here, even under the
   * cap on carried lights: it ranks by the distance to a player, so they all come after these.
   */
  nearRanks: number[] | undefined;
  party: Party | undefined;
  /** For `isPlaceLit`: every light that shines, and the answers so far by tile. */
  places: { readonly lights: readonly Light[]; readonly isLit: Map<number, boolean> } | undefined;
}

/** Whether the player stands in a brightness of `least` or more. A host's figure between 0 and 1 counts as 1. */
export function isPlayerLit(draft: Draft, playerIndex: number, least = 1): boolean {
  const { brightness, position } = draft.players[playerIndex];
  if (brightness !== null) return brightness >= least || (least === 1 && brightness > 0);
  const { otherLight, torchlight } = cacheOf(draft);
  otherLight[playerIndex] ??= brightnessAt(draft, position, lightsBesidesMonsters);
  if (otherLight[playerIndex] >= least) return true;
  if (draft.monsters.length === 0) return false;
  let answer = torchlight[playerIndex];
  if (answer?.least !== least) {
    answer = { least, isLit: isLitByMonster(draft, tileOf(position), least) };
    torchlight[playerIndex] = answer;
  }
  return answer.isLit;
}

/** Whether any light falls on a position. It gathers every light, so for a player `isPlayerLit` is quicker. */
export function isPlaceLit(draft: Draft, position: Position): boolean {
  if (!isDark(draft)) return true;
  const cache = cacheOf(draft);
  cache.places ??= { lights: gatherLights(draft), isLit: new Map() };
  const { lights, isLit } = cache.places;
  const key = tileKey(tileOf(position));
  const answer = isLit.get(key) ?? brightnessAt(draft, position, () => lights) > 0;
  isLit.set(key, answer);
  return answer;
}

function cacheOf(draft: Draft): CachedLight {
  const notes = draft[NOTES];
  notes.lightCache ??= emptyCache();
  return notes.lightCache as CachedLight;
}

/** Every tick makes one, and V8 makes a literal sooner than an instance of a class. */
function emptyCache(): CachedLight {
  return { otherLight: [], torchlight: [], nearRanks: undefined, party: undefined, places: undefined, torchMoved };
}

function torchMoved(draft: Draft, monsterIndex: number, from: Position | null, to: Position | null): void {
  const cache = cacheOf(draft);
  cache.places = undefined;
  const ranks = cache.nearRanks;
  if (ranks === undefined) return;
  const oldRank = from && rankIfNear(draft, cache, monsterIndex, from);
  const newRank = to && rankIfNear(draft, cache, monsterIndex, to);
  let firstChanged = Number.POSITIVE_INFINITY;
  if (oldRank !== null) {
    firstChanged = placeOf(ranks, oldRank);
    ranks.splice(firstChanged, 1);
  }
  if (newRank !== null) {
    const place = placeOf(ranks, newRank);
    ranks.splice(place, 0, newRank);
    firstChanged = Math.min(firstChanged, place);
  }
  // The torches past the cap do not shine, so a change among them alone leaves the answers true.
  if (firstChanged < capOf(draft)) cache.torchlight = [];
}

function isLitByMonster(draft: Draft, { x, y }: Position, least: number): boolean {
  const cache = cacheOf(draft);
  cache.nearRanks ??= findNearRanks(draft, cache);
  const grid = gridOf(draft);
  const shining = Math.min(cache.nearRanks.length, capOf(draft));
  for (let place = 0; place < shining; place++) {
    const light = lightOfMonster(draft, monsterOfRank(cache.nearRanks[place]));
    if (brighterOf(least - 1, grid, light, x, y) >= least) return true;
  }
  return false;
}

function findNearRanks(draft: Draft, cache: CachedLight): number[] {
  const ranks: number[] = [];
  for (const index of torchbearersOf(draft)) {
    const rank = rankIfNear(draft, cache, index, draft.monsters[index].position);
    if (rank !== null) ranks.push(rank);
  }
  // A typed array sorts numbers without calling back for each pair.
  return ranks.length < 2 ? ranks : [...new Float64Array(ranks).sort()];
}

/** The rank of a torchbearer on `tile`, or `null` if its light reaches no player from there. */
function rankIfNear(draft: Draft, cache: CachedLight, monsterIndex: number, tile: Position): number | null {
  const { radius } = draft.config.lighting.carriedTorch;
  cache.party ??= partyOf(draft);
  const rank = rankOf(playersAround(cache.party, tile.x, tile.y, radius), monsterIndex, tile);
  return rank < firstRankAt(radius * radius) ? rank : null;
}

/** Where `rank` stands, or would stand, in a sorted list. */
function placeOf(ranks: readonly number[], rank: number): number {
  return bisect(ranks.length, (place) => ranks[place] < rank);
}
