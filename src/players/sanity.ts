import { isPlayerLit } from "../light/cache.js";
import type { GameState } from "../model/state.js";
import { type Draft, editPlayer } from "../world/draft.js";

/** Sanity is kept to nine decimals. Otherwise ten thousand ticks of 0.005 would miss 50, and a threshold with it. */
const PRECISION = 1e9;

export function loseSanity(draft: Draft, playerIndex: number, amount: number): void {
  const { sanity } = draft.players[playerIndex];
  if (sanity === 0 || amount === 0) return;
  editPlayer(draft, playerIndex).sanity = Math.max(0, Math.round((sanity - amount) * PRECISION) / PRECISION);
}

/** One tick's loss, for every living player. */
export function drainSanity(draft: Draft): void {
  const { drainPerSecond, darkDrainPerSecond } = draft.config.sanity;
  for (let index = 0; index < draft.players.length; index++) {
    const { alive, sanity } = draft.players[index];
    if (!alive || sanity === 0) continue;
    const perSecond = isPlayerLit(draft, index) ? drainPerSecond : darkDrainPerSecond;
    loseSanity(draft, index, (perSecond * draft.config.world.tickMs) / 1000);
  }
}

/** The mean over the living players, or nothing if there are none. */
export function meanSanity({ players }: GameState): number | undefined {
  let total = 0;
  let living = 0;
  for (const { alive, sanity } of players) {
    if (!alive) continue;
    total += sanity;
    living++;
  }
  return living === 0 ? undefined : total / living;
}
