import { sameTile, TOLERANCE } from "../grid/position.js";
import { sameJson } from "../kernel/json.js";
import type { Monster, PatrolTile } from "../model/actors.js";
import { turnMonster } from "../world/actors.js";
import { setOptional } from "../world/copies.js";
import { type Draft, editMonster } from "../world/draft.js";

// Where a monster is in its patrol, and its waits. A wait runs on while the monster is pushed or drawn off its tile,
// so that no traffic can keep a patrol from going on.

/** The place of the tile that it is to walk to or stand on. It moves on from one that it has reached and is done with. */
export function nextPatrolIndex(monster: Monster, patrol: readonly PatrolTile[]): number {
  const { position, patrolIndex = 0 } = monster;
  const isDone = sameTile(position, patrol[patrolIndex]) && waitAt(patrol, patrolIndex) === 0;
  return isDone ? (patrolIndex + 1) % patrol.length : patrolIndex;
}

/** A post is never left, so it has no wait to count. */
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

/** At the start of an act, which takes so many turns: ends a wait that has run out, and counts down one that has not. */
export function passWait(draft: Draft, index: number, turns: number): void {
  const { patrol, patrolIndex = 0, waitTurnsLeft, gaveWay, position } = draft.monsters[index];
  // One that came onto its tile by changing places pays for that step with this act.
  if (patrol === undefined || (gaveWay && sameTile(position, patrol[patrolIndex]))) return;
  if (waitTurnsLeft === 0) {
    const next = (patrolIndex + 1) % patrol.length;
    setOptional<Monster>(editMonster(draft, index), { patrolIndex: next, waitTurnsLeft: null });
  }
  stopAtTile(draft, index);
  const left = draft.monsters[index].waitTurnsLeft;
  if (left !== undefined) editMonster(draft, index).waitTurnsLeft = left - turns > TOLERANCE ? left - turns : 0;
}
