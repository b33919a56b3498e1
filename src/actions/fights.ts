import * as z from "zod/mini";
import { chebyshev } from "../grid/position.js";
import { show } from "../kernel/text.js";
import { isRefusal, type Reducer, refuse } from "../model/step.js";
import { makeNoise, provoke } from "../monsters/alertness.js";
import { attack, hurtMonster } from "../monsters/combat.js";
import { beginAct } from "../monsters/movement.js";
import { sceneOf } from "../monsters/senses.js";
import { canStrike } from "../monsters/target.js";
import { hurtPlayer } from "../players/harm.js";
import { isShielded, refuseBlocked } from "../world/distance.js";
import { emit } from "../world/draft.js";
import { findLivingPlayer, findMonster } from "../world/ids.js";
import type { PlayerTile } from "../world/party.js";
import { isInLineOfSight, requireGrid } from "../world/terrain.js";
import { defineReducer } from "./command.js";
import {
  hpSchema,
  type MonsterRef,
  monsterRef,
  optionalFlag,
  optionalId,
  type PlayerRef,
  playerRef,
} from "./inputs.js";

/** The input of `attackMonster` and `attackPlayer`. */
export interface AttackInput extends PlayerRef, MonsterRef {
  /** In place of the config's. Only the host may give it. */
  readonly damage?: number;
}

/** The harm that `damageMonster` or `damagePlayer` does, in hit points. */
export interface DamageInput {
  readonly amount: number;
  /** Any name for the cause, such as `"trap"`, or an actor's id. The events carry it. */
  readonly by?: string;
}

const attackSchema = z.strictObject({ ...playerRef, ...monsterRef, damage: z.optional(hpSchema) });
const damage = { amount: hpSchema, by: optionalId };

/** A player strikes a monster on a tile beside them, and not through the crack between two walls. */
export const attackMonster: Reducer<AttackInput> = defineReducer("attackMonster", attackSchema, (draft, input) => {
  const { monsterId, damage = draft.config.players.damage } = input;
  const playerIndex = findLivingPlayer(draft, input.playerId);
  if (isRefusal(playerIndex)) return playerIndex;
  const index = findMonster(draft, monsterId);
  if (isRefusal(index)) return index;
  const player = draft.players[playerIndex];
  const { position } = draft.monsters[index];
  if (chebyshev(player.position, position) > 1)
    return refuse("outOfReach", `The monster ${show(monsterId)} is not beside the player.`);
  if (isShielded(draft, player.position, position)) return refuseBlocked();

  emit(draft, { type: "playerAttacked", atMs: draft.timeMs, playerId: player.id, monsterId, position });
  if (hurtMonster(draft, index, damage, player.id)) provoke(draft, index);
  const { combatVolume } = draft.config.noise;
  if (combatVolume > 0) makeNoise(draft, position, combatVolume, index);
});

/** A monster attacks as it would on its turn, with its kind's reach, in any light and whichever way it faces. */
export const attackPlayer: Reducer<AttackInput> = defineReducer("attackPlayer", attackSchema, (draft, input) => {
  const index = findMonster(draft, input.monsterId);
  if (isRefusal(index)) return index;
  const playerIndex = findLivingPlayer(draft, input.playerId);
  if (isRefusal(playerIndex)) return playerIndex;
  const monster = draft.monsters[index];
  const { id, position } = draft.players[playerIndex];
  if (chebyshev(monster.position, position) > draft.config.monsters[monster.kind].attackTiles) {
    return refuse("outOfReach", `The player ${show(id)} is out of the reach of ${show(monster.id)}.`);
  }
  const scene = sceneOf(draft, requireGrid(draft, "A monster"));
  const victim = scene.party.all.find((each) => each.playerIndex === playerIndex) as PlayerTile;
  if (!isInLineOfSight(draft, monster.position, position) || !canStrike(draft, scene, monster, victim)) {
    return refuse("blocked", `Something is in the way between ${show(monster.id)} and the player.`);
  }
  beginAct(draft, index);
  attack(draft, scene, index, victim, input.damage);
});

/** Hurts a player. If they die, they drop their inventory and the others lose sanity. */
export const damagePlayer: Reducer<PlayerRef & DamageInput> = defineReducer(
  "damagePlayer",
  z.strictObject({ ...playerRef, ...damage }),
  (draft, { playerId, amount, by }) => {
    const index = findLivingPlayer(draft, playerId);
    if (isRefusal(index)) return index;
    hurtPlayer(draft, index, amount, by);
  },
);

/**
 * Hurts a monster, which sets it on the nearest living player; with `provoke: false`, as for a trap, it learns
 * nothing. If it dies, it drops what it carries.
 */
export const damageMonster: Reducer<MonsterRef & DamageInput & { readonly provoke?: boolean }> = defineReducer(
  "damageMonster",
  z.strictObject({ ...monsterRef, ...damage, provoke: optionalFlag }),
  (draft, input) => {
    const index = findMonster(draft, input.monsterId);
    if (isRefusal(index)) return index;
    if (hurtMonster(draft, index, input.amount, input.by) && input.provoke !== false) provoke(draft, index);
  },
);
