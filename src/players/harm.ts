import { causedBy } from "../model/events.js";
import { leaveCorpse } from "../world/actors.js";
import { type Draft, editPlayer, emit } from "../world/draft.js";
import { loseSanity } from "./sanity.js";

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
