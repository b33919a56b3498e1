import type { Position } from "../grid/position.js";
import type { MonsterKind } from "../model/config.js";
import { type Draft, editMonster, emit } from "../world/draft.js";
import { nearestPlayer, partyOf, tileOfPlayer } from "../world/party.js";

export function takeUpTrail(draft: Draft, index: number, tile: Position | null): void {
  const monster = editMonster(draft, index);
  monster.lastKnownPosition = tile;
  monster.trailTurns = 0;
  if (monster.alerted) return;
  monster.alerted = true;
  emit(draft, { type: "monsterAlerted", atMs: draft.timeMs, monsterId: monster.id, position: monster.position });
}

/** Makes a monster hostile for good, and sets it on the nearest living player. */
export function provoke(draft: Draft, index: number): void {
  const monster = editMonster(draft, index);
  const culprit = nearestPlayer(partyOf(draft).all, monster.position);
  monster.provoked = true;
  takeUpTrail(draft, index, culprit === undefined ? null : tileOfPlayer(culprit));
}

export function ageTrail(draft: Draft, index: number, kind: MonsterKind): void {
  if (!draft.monsters[index].alerted) return;
  if (++editMonster(draft, index).trailTurns >= kind.alertTurns) calm(draft, index);
}

export function calm(draft: Draft, index: number): void {
  if (!draft.monsters[index].alerted) return;
  const monster = editMonster(draft, index);
  monster.alerted = false;
  monster.lastKnownPosition = null;
  monster.trailTurns = 0;
  emit(draft, { type: "monsterCalmed", atMs: draft.timeMs, monsterId: monster.id, position: monster.position });
}
