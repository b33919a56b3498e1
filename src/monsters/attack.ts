import { hurtPlayer } from "../players/harm.js";
import { type Draft, emit } from "../world/draft.js";
import { type PlayerTile, tileOfPlayer } from "../world/party.js";
import { turnTowards } from "./facing.js";
import { makeNoise } from "./hearing.js";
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
  // A scene holds only until a player dies.
  if (combatVolume > 0)
    makeNoise(draft, struckAt, combatVolume, index, draft.players[victim.playerIndex].alive ? scene : undefined);
}
