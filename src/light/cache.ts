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

/** Whether the player stands in a brightness of `least` or more. A host's figure between 0 and 1 counts as 1. */
export function isPlayerLit(draft: Draft, playerIndex: number, least = 1): boolean {
  const { brightness } = draft.players[playerIndex];
  if (brightness !== null) return brightness >= least || (least === 1 && brightness > 0);
  return cacheOf(draft).isPlayerLit(playerIndex, least);
}

/** Whether any light falls on a position. It gathers every light, so for a player `isPlayerLit` is quicker. */
export function isPlaceLit(draft: Draft, position: Position): boolean {
  return !isDark(draft) || cacheOf(draft).isPlaceLit(position);
}

function cacheOf(draft: Draft): CachedLight {
  draft[NOTES].lightCache ??= new CachedLight(draft);
  return draft[NOTES].lightCache as CachedLight;
}

class CachedLight implements LightCache {
  /** By player: the brightness from everything but the monsters' torches. */
  private readonly otherLight: (number | undefined)[] = [];
  /** By player: the last question about the monsters' torches, and its answer. */
  private torchlight: ({ readonly least: number; readonly isLit: boolean } | undefined)[] = [];
  /**
   * The sorted ranks of the torchbearers whose light can reach a player. The others do not matter here, even under the
   * cap on carried lights: it ranks by the distance to a player, so they all come after these.
   */
  private nearRanks: number[] | undefined;
  private party: Party | undefined;
  /** For `isPlaceLit`: every light that shines, and the answers so far by tile. */
  private places: { readonly lights: readonly Light[]; readonly isLit: Map<number, boolean> } | undefined;

  constructor(private readonly draft: Draft) {}

  isPlayerLit(playerIndex: number, least: number): boolean {
    const { draft, otherLight, torchlight } = this;
    const { position } = draft.players[playerIndex];
    otherLight[playerIndex] ??= brightnessAt(draft, position, lightsBesidesMonsters);
    if (otherLight[playerIndex] >= least) return true;
    if (draft.monsters.length === 0) return false;
    let answer = torchlight[playerIndex];
    if (answer?.least !== least) {
      answer = { least, isLit: this.isLitByMonster(tileOf(position), least) };
      torchlight[playerIndex] = answer;
    }
    return answer.isLit;
  }

  isPlaceLit(position: Position): boolean {
    this.places ??= { lights: gatherLights(this.draft), isLit: new Map() };
    const { lights, isLit } = this.places;
    const key = tileKey(tileOf(position));
    const answer = isLit.get(key) ?? brightnessAt(this.draft, position, () => lights) > 0;
    isLit.set(key, answer);
    return answer;
  }

  torchMoved(monsterIndex: number, from: Position | null, to: Position | null): void {
    this.places = undefined;
    const ranks = this.nearRanks;
    if (ranks === undefined) return;
    const oldRank = from && this.rankIfNear(monsterIndex, from);
    const newRank = to && this.rankIfNear(monsterIndex, to);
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
    if (firstChanged < capOf(this.draft)) this.torchlight = [];
  }

  private isLitByMonster({ x, y }: Position, least: number): boolean {
    const { draft } = this;
    this.nearRanks ??= this.findNearRanks();
    const grid = gridOf(draft);
    const shining = Math.min(this.nearRanks.length, capOf(draft));
    for (let place = 0; place < shining; place++) {
      const light = lightOfMonster(draft, monsterOfRank(this.nearRanks[place]));
      if (brighterOf(least - 1, grid, light, x, y) >= least) return true;
    }
    return false;
  }

  private findNearRanks(): number[] {
    const ranks: number[] = [];
    for (const index of torchbearersOf(this.draft)) {
      const rank = this.rankIfNear(index, this.draft.monsters[index].position);
      if (rank !== null) ranks.push(rank);
    }
    // A typed array sorts numbers without calling back for each pair.
    return ranks.length < 2 ? ranks : [...new Float64Array(ranks).sort()];
  }

  /** The rank of a torchbearer on `tile`, or `null` if its light reaches no player from there. */
  private rankIfNear(monsterIndex: number, tile: Position): number | null {
    const { radius } = this.draft.config.lighting.carriedTorch;
    this.party ??= partyOf(this.draft);
    const rank = rankOf(playersAround(this.party, tile.x, tile.y, radius), monsterIndex, tile);
    return rank < firstRankAt(radius * radius) ? rank : null;
  }
}

/** Where `rank` stands, or would stand, in a sorted list. */
function placeOf(ranks: readonly number[], rank: number): number {
  return bisect(ranks.length, (place) => ranks[place] < rank);
}
