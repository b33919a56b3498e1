import { rollChance } from "../kernel/random.js";
import { isPlayerLit } from "../light/cache.js";
import { isDark } from "../light/sources.js";
import type { Monster } from "../model/actors.js";
import type { MonsterKind } from "../model/config.js";
import { withFlame } from "../torches/burn.js";
import { setPocket } from "../world/belongings.js";
import { type Draft, editMonster, emit } from "../world/draft.js";
import { chebyshevTo, nearestPlayer, playersAround } from "../world/party.js";
import { makeNoise } from "./alertness.js";
import type { Scene } from "./senses.js";

/** For a monster that sees no player. True if it lit its torch, which takes its turn. */
export function tryLightingTorch(draft: Draft, scene: Scene, index: number, kind: MonsterKind): boolean {
  const torch = draft.monsters[index].pocketConsumable;
  if (torch?.type !== "torch" || torch.lit) return false;
  const chance = chanceToLight(draft, scene, draft.monsters[index], kind);
  if (chance === 0 || !rollChance(editMonster(draft, index), chance)) return false;

  const { id: monsterId, position } = draft.monsters[index];
  const volume = draft.config.torches.lightNoise;
  setPocket(draft, index, withFlame(torch, true));
  emit(draft, { type: "torchLit", atMs: draft.timeMs, itemId: torch.id, position, monsterId });
  if (volume > 0) makeNoise(draft, position, volume, index, scene);
  return true;
}

function chanceToLight(draft: Draft, scene: Scene, monster: Monster, kind: MonsterKind): number {
  const { lightDistance, freshTrailTurns, freshTrailChance } = draft.config.torches;
  const chance = kind.torch?.lightChance ?? 0;
  if (chance === 0 || !monster.alerted || !isDark(draft)) return 0;
  const { x, y } = monster.position;
  const target = nearestPlayer(playersAround(scene.party, x, y, lightDistance.max), monster.position);
  if (target === undefined) return 0;
  const tiles = chebyshevTo(target, x, y);
  if (
    tiles < lightDistance.min ||
    tiles > lightDistance.max ||
    isPlayerLit(draft, target.playerIndex, kind.minVisibleBrightness)
  )
    return 0;
  return monster.trailTurns <= freshTrailTurns ? chance + freshTrailChance : chance;
}
