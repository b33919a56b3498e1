import { isPlayerLit } from "../light/cache.js";
import { causedBy } from "../model/events.js";
import type { GameState } from "../model/state.js";
import { leaveCorpse } from "../world/actors.js";
import { type Draft, editPlayer, emit } from "../world/draft.js";

// How players lose hit points and sanity, and die.

export function hurtPlayer(draft: Draft, index: number, amount: number, by?: string): void {
  const player = editPlayer(draft, index);
  player.hp = Math.max(0, player.hp - amount);
  const { id: playerId, position, hp } = player;
  emit(draft, { type: "playerDamaged", atMs: draft.timeMs, playerId, position, amount, hp, ...causedBy(by) });
  if (hp === 0) killPlayer(draft, index, by);
}

export function killPlayer(draft: Draft, index: number, by?: string): void {
  const { id: playerId, position } = draft.players[index];
  emit(draft, { type: "playerDied", atMs: draft.timeMs, playerId, position, ...causedBy(by) });
  leaveCorpse(draft, index);
  for (let other = 0; other < draft.players.length; other++) {
    if (draft.players[other].alive) loseSanity(draft, other, draft.config.sanity.deathLoss);
  }
}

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
