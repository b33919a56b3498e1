import { EAST, FULL_CIRCLE_DEGREES } from "../grid/cone.js";
import type { Grid } from "../grid/grid.js";
import { doorInStep } from "../grid/line.js";
import { type Position, sameTile } from "../grid/position.js";
import { rollBetween, rollChance } from "../kernel/random.js";
import type { Monster } from "../model/actors.js";
import type { MonsterKind } from "../model/config.js";
import { moveActor, turnMonster } from "../world/actors.js";
import { setOptional } from "../world/copies.js";
import { type Draft, editMonster } from "../world/draft.js";
import { chebyshevTo } from "../world/party.js";
import { swingOpen } from "../world/terrain.js";
import { bestStepAlongTrail, freeTilesAround, stepAlongTrail } from "./pathing.js";
import { isOverlooked, type Scene } from "./senses.js";

/** Steps along the trail, or waits if others fill the way. False if there is no way to go. */
export function followTrail(draft: Draft, scene: Scene, index: number, kind: MonsterKind): boolean {
  const monster = draft.monsters[index];
  const goal = monster.lastKnownPosition;
  if (goal === null) return false;
  const best = kind.sightDegrees < FULL_CIRCLE_DEGREES && bestStepAlongTrail(draft, scene, monster, goal);
  if (best && bumpsIntoPlayer(draft, scene, index, best)) return true;
  const tile = stepAlongTrail(draft, scene, monster, goal);
  if (tile) takeStep(draft, scene, index, tile);
  return tile !== undefined;
}

/** If a player whom it has not noticed stands on the tile that it wants, it turns to face them instead of stepping. */
export function bumpsIntoPlayer(draft: Draft, { party }: Scene, index: number, tile: Position): boolean {
  const monster = draft.monsters[index];
  const kind = draft.config.monsters[monster.kind];
  const bumps =
    kind.sightDegrees < FULL_CIRCLE_DEGREES &&
    party.all.some((player) => chebyshevTo(player, tile.x, tile.y) === 0 && isOverlooked(draft, monster, kind, player));
  if (bumps) turnTowards(draft, index, tile);
  return bumps;
}

export function wander(draft: Draft, scene: Scene, index: number, kind: MonsterKind): void {
  if (kind.wanderChance === 0) return;
  const monster = editMonster(draft, index);
  if (!rollChance(monster, kind.wanderChance)) return;
  const choices = freeTilesAround(draft, scene, monster.position);
  if (choices.length > 0) takeStep(draft, scene, index, choices[rollBetween(monster, 0, choices.length - 1)]);
}

/** Steps to a neighbouring tile. If a closed door is in the way, it opens that instead. */
export function takeStep(draft: Draft, scene: Scene, index: number, tile: Position): void {
  const { x, y } = draft.monsters[index].position;
  const door = doorInStep(scene.grid, x, y, tile.x, tile.y);
  if (door === undefined) {
    stepOnto(draft, index, tile);
  } else {
    turnTowards(draft, index, tile);
    openAndHold(draft, scene.grid, index, door);
  }
}

export function stepOnto(draft: Draft, index: number, tile: Position): void {
  turnTowards(draft, index, tile);
  moveActor(draft, "monsters", index, tile);
}

/**
 * Opening a door takes a whole act.
 * The monster holds it open until its next, or a player could keep shutting it for ever.
 */
export function openAndHold(draft: Draft, grid: Grid, index: number, door: Position): void {
  swingOpen(draft, grid, door);
  editMonster(draft, index).openedDoor = door;
}

/** Forgets what lasts only until a monster's next act. */
export function beginAct(draft: Draft, index: number): void {
  const { openedDoor, gaveWay } = draft.monsters[index];
  if (openedDoor || gaveWay) setOptional<Monster>(editMonster(draft, index), { openedDoor: null, gaveWay: null });
}

/** Turns a monster towards a tile. One that sees all round and has never had a facing is left without one. */
export function turnTowards(draft: Draft, index: number, { x, y }: Position): void {
  const { kind, position, facing, patrol, postFacing } = draft.monsters[index];
  if (facing === undefined && draft.config.monsters[kind].sightDegrees === FULL_CIRCLE_DEGREES) return;
  if (x === position.x && y === position.y) return;
  // A guard who turns on its post remembers how it stood, and stands so again when it is calm.
  if (patrol?.length === 1 && postFacing === undefined && sameTile(position, patrol[0]))
    editMonster(draft, index).postFacing = facing ?? EAST;
  turnMonster(draft, index, { x: x - position.x, y: y - position.y });
}
