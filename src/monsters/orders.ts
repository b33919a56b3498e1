import type { Facing } from "../grid/cone.js";
import { sameTile, TOLERANCE, tileOf } from "../grid/position.js";
import { sameJson } from "../kernel/json.js";
import type { Monster, PatrolTile } from "../model/actors.js";
import { turnMonster } from "../world/actors.js";
import { setOptional, wouldChange } from "../world/copies.js";
import { type Draft, editMonster } from "../world/draft.js";

// A monster's orders from the host: which way to look, and where to patrol or stand. traffic.ts does the walking. A
// wait on patrol runs on while the monster is pushed or drawn off its tile, so that no traffic can stall a patrol.

export interface Orders {
  readonly facing?: Facing | null;
  readonly patrol?: readonly PatrolTile[] | null;
}

/** `null` takes an order back. A patrol begins at its first tile, unless it is the one that is being walked. */
export function giveOrders(draft: Draft, index: number, { facing, patrol }: Orders): void {
  const monster = draft.monsters[index];
  const tiles = patrol ? patrol.map(patrolTileOf) : patrol;
  const isNewPatrol = wouldChange<Monster>(monster, { patrol: tiles });
  const route = tiles === undefined ? monster.patrol : tiles;
  const isAwayFromPost = route?.length === 1 && !sameTile(monster.position, route[0]);
  const fields = {
    facing,
    ...(isNewPatrol && { patrol: tiles, patrolIndex: tiles && 0, waitTurnsLeft: null }),
    ...((isNewPatrol || facing !== undefined) && { postFacing: (isAwayFromPost && facing) || null }),
  };
  if (wouldChange<Monster>(monster, fields)) setOptional<Monster>(editMonster(draft, index), fields);
}

function patrolTileOf(given: PatrolTile): PatrolTile {
  const { waitTurns, facing } = given;
  return { ...tileOf(given), ...(waitTurns ? { waitTurns } : undefined), ...(facing && { facing }) };
}

/**
 * The index of the tile that it should walk to or stand on:
 * the next one, if it has reached its own and need not wait there.
 */
export function nextPatrolIndex(monster: Monster, patrol: readonly PatrolTile[]): number {
  const { position, patrolIndex = 0 } = monster;
  const isDone = sameTile(position, patrol[patrolIndex]) && waitAt(patrol, patrolIndex) === 0;
  return isDone ? (patrolIndex + 1) % patrol.length : patrolIndex;
}

/** The turns to wait at a tile of a patrol. A patrol of one tile is a post, which is never left and so has no wait. */
export function waitAt(patrol: readonly PatrolTile[], patrolIndex: number): number {
  return patrol.length > 1 ? (patrol[patrolIndex].waitTurns ?? 0) : 0;
}

/** The tile of its patrol that it was heading for, if it is on it and has nothing else to do. */
function reachedTile({ patrol, patrolIndex = 0, position, alerted, goal, control }: Monster): PatrolTile | undefined {
  if (patrol === undefined || alerted || goal !== undefined || control === "host") return undefined;
  return sameTile(position, patrol[patrolIndex]) ? patrol[patrolIndex] : undefined;
}

/** If it has reached a tile of its patrol, it looks the way that the tile says, and begins the tile's wait. */
export function stopAtTile(draft: Draft, index: number): void {
  const monster = draft.monsters[index];
  const tile = reachedTile(monster);
  if (tile === undefined) return;
  const waitTurns = waitAt(monster.patrol ?? [], monster.patrolIndex ?? 0);
  if (waitTurns > 0 && monster.waitTurnsLeft === undefined) editMonster(draft, index).waitTurnsLeft = waitTurns;
  if (tile.facing && !sameJson(tile.facing, monster.facing)) turnMonster(draft, index, tile.facing);
}

/**
 * Call at the start of an act, which lasts `turns`.
 * It ends a wait that has run out, and counts down one that has not.
 */
export function countDownWait(draft: Draft, index: number, turns: number): void {
  const { patrol, patrolIndex = 0, waitTurnsLeft, gaveWay, position } = draft.monsters[index];
  // If it came onto its tile by changing places, this act counts as that step and not as waiting.
  if (patrol === undefined || (gaveWay && sameTile(position, patrol[patrolIndex]))) return;
  if (waitTurnsLeft === 0) {
    const next = (patrolIndex + 1) % patrol.length;
    setOptional<Monster>(editMonster(draft, index), { patrolIndex: next, waitTurnsLeft: null });
  }
  stopAtTile(draft, index);
  const left = draft.monsters[index].waitTurnsLeft;
  if (left !== undefined) editMonster(draft, index).waitTurnsLeft = left - turns > TOLERANCE ? left - turns : 0;
}
