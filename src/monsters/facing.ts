import { FULL_CIRCLE_DEGREES } from "../grid/cone.js";
import type { Position } from "../grid/position.js";
import { type Draft, editMonster } from "../world/draft.js";
import { carryLights } from "../world/held-lights.js";

/** Turns a monster towards a tile, if the way that it faces can matter: it has a facing, or a cone of sight. */
export function turnTowards(draft: Draft, index: number, { x, y }: Position): void {
  const { id: monsterId, kind, position, facing } = draft.monsters[index];
  if (facing === undefined && draft.config.monsters[kind].sightDegrees === FULL_CIRCLE_DEGREES) return;
  if (x === position.x && y === position.y) return;
  editMonster(draft, index).facing = { x: x - position.x, y: y - position.y };
  carryLights(draft, { monsterId }, position);
}
