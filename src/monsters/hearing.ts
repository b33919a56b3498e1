import { type Position, tileOf } from "../grid/position.js";
import { tilesInEarshot } from "../grid/sound.js";
import { type Draft, emit } from "../world/draft.js";
import { NOT_FOUND } from "../world/list-draft.js";
import { monstersOn } from "../world/occupancy.js";
import { gridOf } from "../world/terrain.js";
import { prefersPlace } from "./quarry.js";
import { isWatchful, nearestSeen, type Scene, sceneOf } from "./senses.js";
import { takeUpTrail } from "./trail.js";

/** A noise that `maker`, a monster's index, does not heed. In the monsters' turn, pass their scene. */
export function makeNoise(draft: Draft, position: Position, volume: number, maker = NOT_FOUND, scene?: Scene): void {
  const grid = gridOf(draft);
  emit(draft, { type: "noiseEmitted", atMs: draft.timeMs, position, volume });
  if (grid !== null && draft.monsters.length > 0)
    alertListeners(draft, scene ?? sceneOf(draft, grid), position, volume, maker);
}

function alertListeners(draft: Draft, scene: Scene, position: Position, volume: number, maker: number): void {
  if (volume === 0) return;
  const origin = tileOf(position);
  for (const index of monstersOn(draft, tilesInEarshot(scene.grid, origin, volume, draft.config.noise.barrierSteps))) {
    const monster = draft.monsters[index];
    const kind = draft.config.monsters[monster.kind];
    if (index === maker || !isWatchful(monster, kind)) continue;
    const seen = nearestSeen(draft, scene, monster, kind);
    if (seen === undefined || prefersPlace(draft, scene, monster, seen, origin)) takeUpTrail(draft, index, origin);
  }
}
