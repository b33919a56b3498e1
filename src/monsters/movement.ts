import { doorInStep } from "../grid/line.js";
import type { Position } from "../grid/position.js";
import { descend, settle } from "../grid/search.js";
import { searchTowards } from "../grid/shared-search.js";
import { firstDirection, openSteps, STEP_X, STEP_Y } from "../grid/steps.js";
import { PASSABLE } from "../grid/terrain.js";
import { rollBetween, rollChance } from "../kernel/random.js";
import { noteOpenedDoor, noteTorchbearer } from "../light/watch.js";
import type { MonsterKind } from "../model/config.js";
import { isLitTorch } from "../model/items.js";
import { type Draft, editMonster, emit } from "../world/draft.js";
import { hasBody, placeMonster } from "../world/occupancy.js";
import { openDoor } from "../world/terrain.js";
import type { Scene } from "./senses.js";

export function relocateMonster(draft: Draft, index: number, tile: Position): void {
  const { id: monsterId, position: from } = draft.monsters[index];
  placeMonster(draft, index, tile);
  emit(draft, { type: "monsterMoved", atMs: draft.timeMs, monsterId, position: tile, from });
}

/** Steps along the trail, or waits if others fill the way. False if there is no way to go. */
export function followTrail(draft: Draft, scene: Scene, index: number, kind: MonsterKind): boolean {
  const { position, lastKnownPosition: goal } = draft.monsters[index];
  const { x, y } = position;
  if (goal === null || (goal.x === x && goal.y === y)) return false;
  const search = searchTowards(scene.grid, goal, kind.pathSearchTiles, draft.monsters.length);
  if (!settle(search, scene.grid, x, y)) return false;
  let allowed = openSteps(scene.grid, x, y, PASSABLE);
  for (let direction = descend(search, x, y, allowed); direction >= 0; direction = descend(search, x, y, allowed)) {
    if (!hasBody(draft, scene.party, x + STEP_X[direction], y + STEP_Y[direction])) {
      takeStep(draft, scene, index, direction);
      break;
    }
    allowed &= ~(1 << direction);
  }
  return true;
}

export function wander(draft: Draft, scene: Scene, index: number, kind: MonsterKind): void {
  if (kind.wanderChance === 0) return;
  const monster = editMonster(draft, index);
  if (!rollChance(monster, kind.wanderChance)) return;
  const { x, y } = monster.position;
  const choices: number[] = [];
  for (let left = openSteps(scene.grid, x, y, PASSABLE); left !== 0; left &= left - 1) {
    const direction = firstDirection(left);
    if (!hasBody(draft, scene.party, x + STEP_X[direction], y + STEP_Y[direction])) choices.push(direction);
  }
  if (choices.length > 0) takeStep(draft, scene, index, choices[rollBetween(monster, 0, choices.length - 1)]);
}

function takeStep(draft: Draft, scene: Scene, index: number, direction: number): void {
  const { position: from, pocketConsumable } = draft.monsters[index];
  const tile = { x: from.x + STEP_X[direction], y: from.y + STEP_Y[direction] };
  const door = doorInStep(scene.grid, from.x, from.y, tile.x, tile.y);
  if (door !== undefined) {
    openDoor(draft, scene.grid, door);
    noteOpenedDoor(scene.light);
    return;
  }
  relocateMonster(draft, index, tile);
  if (isLitTorch(pocketConsumable)) noteTorchbearer(draft, scene.light, index, from);
}
