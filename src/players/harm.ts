import { causedBy } from "../model/events.js";
import { type Draft, editPlayer, emit, NOTES } from "../world/draft.js";
import { dropToGround } from "../world/ground-items.js";
import { removeHeldLights } from "../world/held-lights.js";
import { NO_ITEM } from "../world/lists.js";
import { loseSanity } from "./sanity.js";

export function hurtPlayer(draft: Draft, index: number, amount: number, by?: string): void {
  const player = editPlayer(draft, index);
  player.hp = Math.max(0, player.hp - amount);
  const { id: playerId, position, hp } = player;
  emit(draft, { type: "playerDamaged", atMs: draft.timeMs, playerId, position, amount, hp, ...causedBy(by) });
  if (hp === 0) killPlayer(draft, index, by);
}

export function killPlayer(draft: Draft, index: number, by?: string): void {
  const player = editPlayer(draft, index);
  const { id: playerId, position, inventory } = player;
  player.hp = 0;
  player.alive = false;
  player.inventory = [];
  draft[NOTES].lightChanges++;
  emit(draft, { type: "playerDied", atMs: draft.timeMs, playerId, position, ...causedBy(by) });
  for (const item of inventory) if (item !== NO_ITEM) dropToGround(draft, item, position, { playerId });
  removeHeldLights(draft, { playerId });
  for (let other = 0; other < draft.players.length; other++) {
    if (draft.players[other].alive) loseSanity(draft, other, draft.config.sanity.deathLoss);
  }
}
