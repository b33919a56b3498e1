import type { Facing } from "../grid/cone.js";
import { type Position, sameTile, tileOf } from "../grid/position.js";
import type { Monster } from "../model/actors.js";
import { setOptional, wouldChange } from "../world/copies.js";
import { type Draft, editMonster } from "../world/draft.js";
import { face } from "./facing.js";
import type { Scene } from "./senses.js";
import { headFor, nextPatrolIndex } from "./traffic.js";

// What the host tells a monster: which way to look, and where to patrol or stand.

export interface Orders {
  readonly facing?: Facing | null;
  readonly patrol?: readonly Position[] | null;
}

/** `null` takes an order back. A patrol begins at its first tile, unless it is the one that is being walked. */
export function giveOrders(draft: Draft, index: number, { facing, patrol }: Orders): void {
  const monster = draft.monsters[index];
  const tiles = patrol ? patrol.map(tileOf) : patrol;
  const isNewPatrol = wouldChange<Monster>(monster, { patrol: tiles });
  const route = tiles === undefined ? monster.patrol : tiles;
  const isAwayFromPost = route?.length === 1 && !sameTile(monster.position, route[0]);
  const fields = {
    facing,
    ...(isNewPatrol && { patrol: tiles, patrolIndex: tiles && 0 }),
    ...((isNewPatrol || facing !== undefined) && { postFacing: (isAwayFromPost && facing) || null }),
  };
  if (wouldChange<Monster>(monster, fields)) setOptional<Monster>(editMonster(draft, index), fields);
}

/** A tile that it has reached, or that the terrain or a player keeps it from, gives way to the next. */
export function walkPatrol(draft: Draft, scene: Scene, index: number, patrol: NonNullable<Monster["patrol"]>): void {
  const { patrolIndex = 0 } = draft.monsters[index];
  let next = nextPatrolIndex(draft.monsters[index], patrol);
  if (!headFor(draft, scene, index, patrol[next])) next = (next + 1) % patrol.length;
  if (next !== patrolIndex) editMonster(draft, index).patrolIndex = next;

  const { position, postFacing } = draft.monsters[index];
  if (postFacing === undefined || !sameTile(position, patrol[0])) return;
  face(draft, index, postFacing);
  setOptional<Monster>(editMonster(draft, index), { postFacing: null });
}
