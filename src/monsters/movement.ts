import { doorInStep } from "../grid/line.js";
import { chebyshev, type Position } from "../grid/position.js";
import { descend, type Search, settle } from "../grid/search.js";
import { searchTowards } from "../grid/shared-search.js";
import { firstDirection, openSteps, STEP_X, STEP_Y } from "../grid/steps.js";
import { PASSABLE } from "../grid/terrain.js";
import { rollBetween, rollChance } from "../kernel/random.js";
import { noteOpenedDoor, noteTorchbearer } from "../light/watch.js";
import type { Monster } from "../model/actors.js";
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
export function followTrail(draft: Draft, scene: Scene, index: number): boolean {
  const monster = draft.monsters[index];
  const search = monster.lastKnownPosition && wayTo(draft, scene, monster, monster.lastKnownPosition);
  if (!search) return false;
  const direction = freeDirection(draft, scene, search, monster.position);
  if (direction >= 0) takeStep(draft, scene, index, direction);
  return true;
}

/** Whether a step would bring it closer to `goal`, were nobody in the way. */
export function hasWayTo(draft: Draft, scene: Scene, monster: Monster, goal: Position): boolean {
  const search = wayTo(draft, scene, monster, goal);
  if (search === undefined) return false;
  const { x, y } = monster.position;
  // The way to a wall or a window ends beside it.
  return chebyshev(monster.position, goal) > 1 || descend(search, x, y, openSteps(scene.grid, x, y, PASSABLE)) >= 0;
}

/** The tile that a step towards `goal` would end on. Nothing if the monster would wait, or open a door. */
export function imaginedStep(draft: Draft, scene: Scene, monster: Monster, goal: Position): Position | undefined {
  const search = wayTo(draft, scene, monster, goal);
  const direction = search === undefined ? -1 : freeDirection(draft, scene, search, monster.position);
  if (direction < 0) return undefined;
  const { x, y } = monster.position;
  const tile = { x: x + STEP_X[direction], y: y + STEP_Y[direction] };
  return doorInStep(scene.grid, x, y, tile.x, tile.y) === undefined ? tile : undefined;
}

/** Moves a monster and its light without an event. */
export function imagineAt(draft: Draft, scene: Scene, index: number, tile: Position): void {
  const { position: from, pocketConsumable } = draft.monsters[index];
  placeMonster(draft, index, tile);
  if (isLitTorch(pocketConsumable)) noteTorchbearer(draft, scene.light, index, from);
}

/** A search that has found the monster's way to another tile. It holds until the next search is asked for. */
function wayTo(
  draft: Draft,
  { grid }: Scene,
  { kind, position: { x, y } }: Monster,
  goal: Position,
): Search | undefined {
  if (goal.x === x && goal.y === y) return undefined;
  const search = searchTowards(grid, goal, draft.config.monsters[kind].pathSearchTiles, draft.monsters.length);
  return settle(search, grid, x, y) ? search : undefined;
}

/** The best step that leads closer and meets nobody, or -1. */
function freeDirection(draft: Draft, { grid, party }: Scene, search: Search, { x, y }: Position): number {
  let allowed = openSteps(grid, x, y, PASSABLE);
  let direction = descend(search, x, y, allowed);
  while (direction >= 0 && hasBody(draft, party, x + STEP_X[direction], y + STEP_Y[direction])) {
    allowed &= ~(1 << direction);
    direction = descend(search, x, y, allowed);
  }
  return direction;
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
