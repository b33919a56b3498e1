import { EAST, type Facing, FULL_CIRCLE_DEGREES } from "../grid/cone.js";
import { type Position, sameTile } from "../grid/position.js";
import { type Draft, editMonster } from "../world/draft.js";
import { carryLights } from "../world/held-lights.js";

/** Turns a monster towards a tile, if the way that it faces can matter: it has a facing, or a cone of sight. */
export function turnTowards(draft: Draft, index: number, { x, y }: Position): void {
  const { kind, position, facing, patrol, postFacing } = draft.monsters[index];
  if (facing === undefined && draft.config.monsters[kind].sightDegrees === FULL_CIRCLE_DEGREES) return;
  if (x === position.x && y === position.y) return;
  if (patrol?.length === 1 && postFacing === undefined && sameTile(position, patrol[0]))
    editMonster(draft, index).postFacing = facing ?? EAST;
  face(draft, index, { x: x - position.x, y: y - position.y });
}

export function face(draft: Draft, index: number, facing: Facing): void {
  const monster = editMonster(draft, index);
  monster.facing = facing;
  carryLights(draft, { monsterId: monster.id }, monster.position);
}
