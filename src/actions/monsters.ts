import * as z from "zod/mini";
import { positionSchema, sameTile, tileOf } from "../grid/position.js";
import { nameSchema } from "../kernel/scalars.js";
import { kindNamed } from "../model/parse-config.js";
import { isRefusal, type OptionalInputReducer, type Reducer } from "../model/step.js";
import { createMonster, hurtMonster, type SpawnMonsterInput } from "../monsters/life.js";
import { relocateMonster } from "../monsters/movement.js";
import { takeTurns } from "../monsters/turn.js";
import { emit, listIn } from "../world/draft.js";
import { isItemIdTaken, refuseTakenId } from "../world/ids.js";
import { expectRoom, NOBODY } from "../world/list-draft.js";
import { findMonster, indexOfMonster } from "../world/lookup.js";
import { deleteMonster, hasBody, refuseOccupied } from "../world/occupancy.js";
import { partyOf } from "../world/party.js";
import { openDoor, refuseUnlessGround, requireGrid } from "../world/terrain.js";
import { planWalk } from "../world/walk.js";
import { defineReducer } from "./command.js";
import { controlSchema, hpSchema, itemInputSchema, type Move, move, optionalFlag, optionalId } from "./inputs.js";

export interface ByMonster {
  readonly monsterId: string;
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
  }),
  (draft, input) => {
    kindNamed(draft.config.monsters, input.kind, "spawnMonster");
    requireGrid(draft, "A monster");
    expectRoom(listIn(draft, "monsters"));
    const tile = tileOf(input.position);
    const refusal =
      refuseTakenId(input.id, (id) => indexOfMonster(draft, id) !== NOBODY) ??
      refuseTakenId(input.pocketConsumable?.id, (id) => isItemIdTaken(draft, id)) ??
      refuseUnlessGround(draft, tile) ??
      (hasBody(draft, partyOf(draft), tile.x, tile.y) ? refuseOccupied(tile) : undefined);
    if (refusal) return refusal;
    createMonster(draft, input, tile);
  },
);

/**
 * Gives one monster its turn, or all of them in spawn order: each senses, then lights its torch, attacks or moves.
 * It burns no fuel and leaves the clock alone. It is for a host with its own scheduler; otherwise use `endTurn`.
 */
export const monsterTurn: OptionalInputReducer<Partial<ByMonster>> = defineReducer(
  "monsterTurn",
  z.strictObject({ monsterId: optionalId }),
  (draft, { monsterId }) => {
    const index = monsterId === undefined ? undefined : findMonster(draft, monsterId);
    if (isRefusal(index)) return index;
    if (draft.phase === "equipment") return;
    if (index === undefined) takeTurns(draft);
    else takeTurns(draft, index, index + 1);
  },
);

/** Walks a monster along a straight line, in silence. At a closed door it opens the door and stops before it. */
export const moveMonster: Reducer<ByMonster & Move> = defineReducer(
  "moveMonster",
  z.strictObject({ monsterId: nameSchema, ...move }),
  (draft, { monsterId, to, teleport }) => {
    const index = findMonster(draft, monsterId);
    if (isRefusal(index)) return index;
    const from = draft.monsters[index].position;
    const party = partyOf(draft);
    const walk = planWalk(draft, from, { to: tileOf(to), teleport }, (x, y) => hasBody(draft, party, x, y));
    if (isRefusal(walk)) return walk;
    if (!sameTile(from, walk.end)) relocateMonster(draft, index, walk.end);
    if (walk.door) openDoor(draft, requireGrid(draft, "A door"), walk.door);
  },
);

/** Hurts a monster, which sets it on the nearest living player. If it dies, it drops what it carries. */
export const damageMonster: Reducer<ByMonster & { readonly amount: number }> = defineReducer(
  "damageMonster",
  z.strictObject({ monsterId: nameSchema, amount: hpSchema }),
  (draft, { monsterId, amount }) => {
    const index = findMonster(draft, monsterId);
    if (isRefusal(index)) return index;
    hurtMonster(draft, index, amount);
  },
);

/** Takes a monster out of the game together with what it carries. */
export const removeMonster: Reducer<ByMonster> = defineReducer(
  "removeMonster",
  z.strictObject({ monsterId: nameSchema }),
  (draft, { monsterId }) => {
    const index = findMonster(draft, monsterId);
    if (isRefusal(index)) return index;
    const { position } = draft.monsters[index];
    deleteMonster(draft, index);
    emit(draft, { type: "monsterRemoved", atMs: draft.timeMs, monsterId, position });
  },
);
