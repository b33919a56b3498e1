import { EAST, FULL_CIRCLE_DEGREES } from "../grid/cone.js";
import { type Position, sameTile } from "../grid/position.js";
import { turnMonster } from "../world/actors.js";
import { type Draft, editMonster } from "../world/draft.js";

/** Turns a monster towards a tile, if the way that it faces can matter: it has a facing, or a cone of sight. */
export function turnTowards(draft: Draft, index: number, { x, y }: Position): void {
  const { kind, position, facing, patrol, postFacing } = draft.monsters[index];
  if (facing === undefined && draft.config.monsters[kind].sightDegrees === FULL_CIRCLE_DEGREES) return;
  if (x === position.x && y === position.y) return;
  if (patrol?.length === 1 && postFacing === undefined && sameTile(position, patrol[0]))
    editMonster(draft, index).postFacing = facing ?? EAST;
  turnMonster(draft, index, { x: x - position.x, y: y - position.y });
}
