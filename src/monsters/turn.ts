import { hurtPlayer } from "../players/harm.js";
import { type Draft, emit } from "../world/draft.js";
import { NO_MONSTER } from "../world/lists.js";
import { type PlayerTile, tileOfPlayer } from "../world/party.js";
import { gridOf } from "../world/terrain.js";
import { followTrail, wander } from "./movement.js";
import { canStrike, chooseQuarry } from "./quarry.js";
import { nearestSeen, type Scene, sceneOf } from "./senses.js";
import { tryLightingTorch } from "./torch.js";
import { ageTrail, takeUpTrail } from "./trail.js";

/** Gives a turn to each monster from the index `first` up to, but not including, `end`. */
export function takeTurns(draft: Draft, first = 0, end = draft.monsters.length): void {
  const grid = gridOf(draft);
  if (grid === null) return;
  let scene = sceneOf(draft, grid);
  for (let index = first; index < end; index++) {
    if (draft.monsters[index] === NO_MONSTER) continue;
    const victim = takeTurn(draft, scene, index);
    if (victim !== undefined && !draft.players[victim.playerIndex].alive) scene = sceneOf(draft, grid);
  }
}

/** Returns the player that it attacked, if it did. */
function takeTurn(draft: Draft, scene: Scene, index: number): PlayerTile | undefined {
  const { id: monsterId, kind: kindName, control, position, lastKnownPosition } = draft.monsters[index];
  const kind = draft.config.monsters[kindName];
  const seen = nearestSeen(draft, scene, draft.monsters[index], kind);
  const quarry = seen && chooseQuarry(draft, scene, index, seen);
  if (seen === undefined) {
    ageTrail(draft, index, kind);
    if (tryLightingTorch(draft, scene, index, kind)) return undefined;
  } else {
    takeUpTrail(draft, index, quarry === undefined ? lastKnownPosition : tileOfPlayer(quarry));
  }
  if (control === "host") return undefined;

  if (quarry !== undefined && canStrike(draft, scene, draft.monsters[index], quarry)) {
    const playerId = draft.players[quarry.playerIndex].id;
    emit(draft, { type: "monsterAttacked", atMs: draft.timeMs, monsterId, position, playerId });
    hurtPlayer(draft, quarry.playerIndex, kind.damage);
    return quarry;
  }
  if (!followTrail(draft, scene, index)) wander(draft, scene, index, kind);
  return undefined;
}
