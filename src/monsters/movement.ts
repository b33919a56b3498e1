import { doorInStep } from "../grid/line.js";
import type { Position } from "../grid/position.js";
import { rollBetween, rollChance } from "../kernel/random.js";
import { noteTorchbearer } from "../light/watch.js";
import type { MonsterKind } from "../model/config.js";
import { isLitTorch } from "../model/items.js";
import { type Draft, editMonster, emit } from "../world/draft.js";
import { placeMonster } from "../world/occupancy.js";
import { openDoor } from "../world/terrain.js";
import { turnTowards } from "./facing.js";
import type { Scene } from "./senses.js";
import { freeTilesAround, stepAlongTrail } from "./way.js";

/** Steps along the trail, or waits if others fill the way. False if there is no way to go. */
export function followTrail(draft: Draft, scene: Scene, index: number): boolean {
  const monster = draft.monsters[index];
  const tile =
    monster.lastKnownPosition === null ? undefined : stepAlongTrail(draft, scene, monster, monster.lastKnownPosition);
  if (tile) takeStep(draft, scene, index, tile);
  return tile !== undefined;
}

export function wander(draft: Draft, scene: Scene, index: number, kind: MonsterKind): void {
  if (kind.wanderChance === 0) return;
  const monster = editMonster(draft, index);
  if (!rollChance(monster, kind.wanderChance)) return;
  const choices = freeTilesAround(draft, scene, monster.position);
  if (choices.length > 0) takeStep(draft, scene, index, choices[rollBetween(monster, 0, choices.length - 1)]);
}

/** To a neighbouring tile, unless a closed door is in the way: then it opens that. */
export function takeStep(draft: Draft, scene: Scene, index: number, tile: Position): void {
  const { id: monsterId, position: from } = draft.monsters[index];
  const door = doorInStep(scene.grid, from.x, from.y, tile.x, tile.y);
  turnTowards(draft, index, tile);
  if (door !== undefined) {
    openDoor(draft, scene.grid, door);
    return;
  }
  shift(draft, scene, index, tile);
  emit(draft, { type: "monsterMoved", atMs: draft.timeMs, monsterId, position: tile, from });
}

/** Moves a monster and its light within its turn, without an event. */
export function shift(draft: Draft, scene: Scene, index: number, tile: Position): void {
  const { position: from, pocketConsumable } = draft.monsters[index];
  placeMonster(draft, index, tile);
  if (isLitTorch(pocketConsumable)) noteTorchbearer(draft, scene.light, index, from);
}
