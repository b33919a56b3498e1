import type { Facing } from "../grid/cone.js";
import { sameTile, tileOf } from "../grid/position.js";
import type { Monster, PatrolTile } from "../model/actors.js";
import { turnMonster } from "../world/actors.js";
import { setOptional, wouldChange } from "../world/copies.js";
import { type Draft, editMonster } from "../world/draft.js";
import { nextPatrolIndex, stopAtTile, waitAt } from "./patrol.js";
import type { Scene } from "./senses.js";
import { headFor } from "./traffic.js";

// What the host tells a monster: which way to look, and where to patrol or stand.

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

/** A tile that it is done with, or that the terrain or a player keeps it from, gives way to the next. */
export function walkPatrol(draft: Draft, scene: Scene, index: number, patrol: NonNullable<Monster["patrol"]>): void {
  const { patrolIndex = 0, waitTurnsLeft } = draft.monsters[index];
  let next = nextPatrolIndex(draft.monsters[index], patrol);
  const isDueToWait = waitAt(patrol, next) > 0 && sameTile(draft.monsters[index].position, patrol[next]);
  const keepsTile = headFor(draft, scene, index, patrol[next]) || isDueToWait || waitTurnsLeft !== undefined;
  if (!keepsTile) next = (next + 1) % patrol.length;
  if (next !== patrolIndex) editMonster(draft, index).patrolIndex = next;

  const { position, postFacing } = draft.monsters[index];
  if (postFacing !== undefined && sameTile(position, patrol[0])) {
    turnMonster(draft, index, postFacing);
    setOptional<Monster>(editMonster(draft, index), { postFacing: null });
  }
  stopAtTile(draft, index);
}
