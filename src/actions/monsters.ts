import * as z from "zod/mini";
import { type Facing, facingSchema } from "../grid/cone.js";
import { type Position, positionSchema, tileOf } from "../grid/position.js";
import { withData } from "../kernel/data.js";
import { nameSchema } from "../kernel/scalars.js";
import type { Control, Monster, PatrolTile } from "../model/actors.js";
import { kindNamed } from "../model/parse-config.js";
import { isRefusal, type OptionalInputReducer, type Reducer } from "../model/step.js";
import { alertTo, calm } from "../monsters/alertness.js";
import { killMonster } from "../monsters/combat.js";
import { beginAct, openAndHold, turnTowards } from "../monsters/movement.js";
import { giveOrders } from "../monsters/orders.js";
import { createMonster, type SpawnMonsterInput } from "../monsters/spawn.js";
import { takeTurns } from "../monsters/turn.js";
import { moveActor, removeActor } from "../world/actors.js";
import { setOptional, wouldChange } from "../world/copies.js";
import { editMonster, emit, listIn } from "../world/draft.js";
import { findMonster, indexOfMonster, refuseTakenId } from "../world/ids.js";
import { expectRoom, NOT_FOUND } from "../world/list-draft.js";
import { indexesOf } from "../world/lists.js";
import { isItemIdTaken } from "../world/make-item.js";
import { hasBody, refuseOccupied } from "../world/occupancy.js";
import { partyOf } from "../world/party.js";
import { refuseAnyOutsideMap, refuseUnlessGround, requireGrid } from "../world/terrain.js";
import { planWalk } from "../world/walk.js";
import { defineReducer } from "./command.js";
import {
  clearable,
  controlSchema,
  hpSchema,
  itemInputSchema,
  type MonsterRef,
  type MoveInput,
  monsterRef,
  move,
  optionalFlag,
  optionalId,
  patrolSchema,
} from "./inputs.js";

/** The input of `updateMonster`. */
export interface UpdateMonsterInput extends MonsterRef {
  /** With 0 it dies. */
  readonly hp?: number;
  readonly control?: Control;
  readonly facing?: Facing | null;
  /** The tiles that it walks round while it is calm. One tile is a post. */
  readonly patrol?: readonly PatrolTile[] | null;
  /** It walks there and stands, before attacking or following a trail, until this is cleared. */
  readonly goal?: Position | null;
  /** A position alerts it to that tile, and `null` calms it. */
  readonly trail?: Position | null;
}

/**
 * Puts a monster on a free tile. On a dark floor a torch-bearing kind may come with a torch, sometimes a lit one.
 *
 * @example
 * state = spawnMonster(state, { kind: "goblin", position: { x: 9, y: 1 }, alerted: true }).state;
 */
export const spawnMonster: Reducer<SpawnMonsterInput> = defineReducer(
  "spawnMonster",
  z.strictObject({
    kind: nameSchema,
    position: positionSchema,
    id: optionalId,
    alerted: optionalFlag,
    control: z.optional(controlSchema),
    pocketConsumable: z.optional(z.nullable(itemInputSchema)),
    hp: z.optional(hpSchema.check(z.positive())),
    facing: z.optional(facingSchema),
    patrol: z.optional(patrolSchema),
    ...withData,
  }),
  (draft, input) => {
    kindNamed(draft.config.monsters, input.kind, "spawnMonster");
    requireGrid(draft, "A monster");
    expectRoom(listIn(draft, "monsters"));
    const tile = tileOf(input.position);
    const refusal =
      refuseTakenId(input.id, (id) => indexOfMonster(draft, id) !== NOT_FOUND) ??
      refuseTakenId(input.pocketConsumable?.id, (id) => isItemIdTaken(draft, id)) ??
      refuseUnlessGround(draft, tile) ??
      refuseAnyOutsideMap(draft, input.patrol ?? []) ??
      (hasBody(draft, partyOf(draft), tile.x, tile.y) ? refuseOccupied(tile) : undefined);
    if (refusal) return refusal;
    createMonster(draft, input, tile);
  },
);

/**
 * Gives one monster its turn, or all of them in spawn order: each senses, then lights its torch, attacks or moves.
 * It burns no fuel and leaves the clock alone. It is for a host with its own scheduler; otherwise use `endTurn`.
 */
export const monsterTurn: OptionalInputReducer<Partial<MonsterRef>> = defineReducer(
  "monsterTurn",
  z.strictObject({ monsterId: optionalId }),
  (draft, { monsterId }) => {
    const index = monsterId === undefined ? undefined : findMonster(draft, monsterId);
    if (isRefusal(index)) return index;
    if (draft.phase === "equipment") return;
    takeTurns(draft, index === undefined ? indexesOf(draft.monsters) : [index]);
  },
);

/** Walks a monster along a straight line, in silence. At a closed door it opens the door and stops before it. */
export const moveMonster: Reducer<MonsterRef & MoveInput> = defineReducer(
  "moveMonster",
  z.strictObject({ ...monsterRef, ...move }),
  (draft, { monsterId, to, teleport }) => {
    const index = findMonster(draft, monsterId);
    if (isRefusal(index)) return index;
    const from = draft.monsters[index].position;
    const party = partyOf(draft);
    const walk = planWalk(draft, from, { to: tileOf(to), teleport }, (x, y) => hasBody(draft, party, x, y));
    if (isRefusal(walk)) return walk;
    beginAct(draft, index);
    if (!teleport) turnTowards(draft, index, tileOf(to));
    moveActor(draft, "monsters", index, walk.end, teleport);
    if (walk.door) openAndHold(draft, requireGrid(draft, "A door"), index, walk.door);
  },
);

/**
 * Sets any of these on one monster. `null` clears one.
 *
 * @example
 * updateMonster(state, { monsterId: "guard", patrol: [{ x: 1, y: 1 }, { x: 9, y: 1 }], trail: null });
 */
export const updateMonster: Reducer<UpdateMonsterInput> = defineReducer(
  "updateMonster",
  z.strictObject({
    ...monsterRef,
    hp: z.optional(hpSchema),
    control: z.optional(controlSchema),
    facing: clearable(facingSchema),
    patrol: clearable(patrolSchema),
    goal: clearable(positionSchema),
    trail: clearable(positionSchema),
  }),
  (draft, { monsterId, hp, control, facing, patrol, goal, trail }) => {
    const index = findMonster(draft, monsterId);
    if (isRefusal(index)) return index;
    const refusal = refuseAnyOutsideMap(draft, [goal, trail, ...(patrol ?? [])]);
    if (refusal) return refusal;
    if (hp === 0) return void killMonster(draft, index);

    const fields = { hp, control, goal: goal && tileOf(goal) };
    if (wouldChange<Monster>(draft.monsters[index], fields)) setOptional<Monster>(editMonster(draft, index), fields);
    giveOrders(draft, index, { facing, patrol });
    if (trail === null) calm(draft, index);
    else if (trail !== undefined) alertTo(draft, index, tileOf(trail));
  },
);

/** Takes a monster out of the game together with what it carries. */
export const removeMonster: Reducer<MonsterRef> = defineReducer(
  "removeMonster",
  z.strictObject(monsterRef),
  (draft, { monsterId }) => {
    const index = findMonster(draft, monsterId);
    if (isRefusal(index)) return index;
    const { position } = draft.monsters[index];
    emit(draft, { type: "monsterRemoved", atMs: draft.timeMs, monsterId, position });
    removeActor(draft, "monsters", index);
  },
);
