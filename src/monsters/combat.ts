import { causedBy } from "../model/events.js";
import { hurtPlayer } from "../players/harm.js";
import { removeActor } from "../world/actors.js";
import { type Draft, editMonster, emit } from "../world/draft.js";
import { dropToGround } from "../world/ground-items.js";
import { type PlayerTile, tileOfPlayer } from "../world/party.js";
import { makeNoise } from "./alertness.js";
import { turnTowards } from "./movement.js";
import type { Scene } from "./senses.js";

export function attack(draft: Draft, scene: Scene, index: number, victim: PlayerTile, damage?: number): void {
  const { id: monsterId, kind, position } = draft.monsters[index];
  const { id: playerId, position: struckAt } = draft.players[victim.playerIndex];
  turnTowards(draft, index, tileOfPlayer(victim));
  emit(draft, { type: "monsterAttacked", atMs: draft.timeMs, monsterId, position, playerId });
  const amount = damage ?? draft.config.monsters[kind].damage;
  // A ruleset that rolls its own damage sets the kind's to 0, and must not get two events for one blow.
  if (amount > 0 || draft.ruleset === undefined) hurtPlayer(draft, victim.playerIndex, amount, monsterId);
  const { combatVolume } = draft.config.noise;
  // The scene is out of date if the player died.
  if (combatVolume > 0)
    makeNoise(draft, struckAt, combatVolume, index, draft.players[victim.playerIndex].alive ? scene : undefined);
}

/** Returns whether the monster survives. It does not learn of the blow unless the caller provokes it. */
export function hurtMonster(draft: Draft, index: number, amount: number, by: string | undefined): boolean {
  const monster = editMonster(draft, index);
  monster.hp = Math.max(0, monster.hp - amount);
  const { id: monsterId, position, hp } = monster;
  emit(draft, { type: "monsterDamaged", atMs: draft.timeMs, monsterId, position, amount, hp, ...causedBy(by) });
  if (hp === 0) killMonster(draft, index, by);
  return hp > 0;
}

export function killMonster(draft: Draft, index: number, by?: string): void {
  const { id: monsterId, kind, position, pocketConsumable } = draft.monsters[index];
  emit(draft, { type: "monsterDied", atMs: draft.timeMs, monsterId, position, kind, ...causedBy(by) });
  if (pocketConsumable !== null) dropToGround(draft, pocketConsumable, position, { monsterId });
  removeActor(draft, "monsters", index);
}
