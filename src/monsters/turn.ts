import { chebyshev, tileOf } from "../grid/position.js";
import type { MonsterKind } from "../model/config.js";
import { hurtPlayer } from "../players/harm.js";
import { NOBODY } from "../world/distance.js";
import { type Draft, emit } from "../world/draft.js";
import { gridOf } from "../world/terrain.js";
import { followTrail, wander } from "./movement.js";
import { nearestSeenPlayer, type Scene, sceneOf } from "./senses.js";
import { tryLightingTorch } from "./torch.js";
import { ageTrail, takeUpTrail } from "./trail.js";

/** Gives a turn to each monster from the index `first` up to, but not including, `end`. */
export function takeTurns(draft: Draft, first = 0, end = draft.monsters.length): void {
  const grid = gridOf(draft);
  if (grid === null) return;
  const scene = sceneOf(grid);
  for (let index = first; index < end; index++) takeTurn(draft, scene, index);
}

function takeTurn(draft: Draft, scene: Scene, index: number): void {
  const monster = draft.monsters[index];
  const kind = draft.config.monsters[monster.kind];
  const quarry = nearestSeenPlayer(draft, scene, monster, kind);
  if (quarry === NOBODY) {
    ageTrail(draft, index, kind);
    if (tryLightingTorch(draft, scene, index, kind)) return;
  } else {
    takeUpTrail(draft, index, tileOf(draft.players[quarry].position));
  }
  if (monster.control === "host") return;
  if (quarry !== NOBODY && tryAttacking(draft, index, kind, quarry)) return;
  if (!followTrail(draft, scene, index, kind)) wander(draft, scene, index, kind);
}

function tryAttacking(draft: Draft, index: number, kind: MonsterKind, playerIndex: number): boolean {
  const { id: monsterId, position } = draft.monsters[index];
  const player = draft.players[playerIndex];
  if (chebyshev(position, player.position) > kind.attackTiles) return false;
  emit(draft, { type: "monsterAttacked", atMs: draft.timeMs, monsterId, position, playerId: player.id });
  hurtPlayer(draft, playerIndex, kind.damage);
  return true;
}
