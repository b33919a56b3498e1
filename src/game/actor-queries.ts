import * as z from "zod/mini";
import type { Position } from "../grid/position.js";
import { kindsFitting } from "../hunt/clues.js";
import { detects } from "../hunt/detection.js";
import { speedFactorOf } from "../hunt/effects.js";
import { isReadyToHunt } from "../hunt/readiness.js";
import { listOf } from "../kernel/collections.js";
import { copyOf } from "../kernel/copy.js";
import { nameSchema } from "../kernel/scalars.js";
import { check } from "../kernel/validate.js";
import type { Entity, HuntPhase, Player } from "../model/actors.js";
import type { Config } from "../model/config.js";
import type { GameEvent, PlayerEvent } from "../model/events.js";
import { defaultConfig, parseAnyConfigOver } from "../model/parse-config.js";
import { expectState, type GameState } from "../model/state.js";
import { groundWatchedBy, nearestSeen, sceneOf } from "../monsters/senses.js";
import { openDraft } from "../world/draft.js";
import { requireId, requirePlayer } from "../world/ids.js";
import type { PlayerTile } from "../world/party.js";
import { requireGrid } from "../world/terrain.js";

/** What `entityStatus` returns. */
export interface EntityStatus {
  readonly huntPhase: HuntPhase;
  readonly blinded: boolean;
  /** What a host should multiply the entity's speed by: its own factor, and salt's while that slows it. */
  readonly speedFactor: number;
  /** How much longer sage holds it from starting a hunt. */
  readonly preventedForMs: number;
  /** The players that it detects now. Only a hunter detects anyone. */
  readonly detectedPlayerIds: readonly string[];
}

const eventsSchema = listOf(z.object({ type: z.string(), atMs: z.number() }));

/** A copy of the player with this id, living or dead. Any `data` in it may be large, and is the state's frozen own. */
export function playerOf(state: GameState, playerId?: string): Player {
  expectState(state, "playerOf");
  return copyOf(state.players[requirePlayer(state, playerId, "playerOf")], "data");
}

/** Whether the monster would see the player if its turn came now. A peaceful one sees nobody until it is provoked. */
export function monsterSees(state: GameState, monsterId: string, playerId?: string): boolean {
  expectState(state, "monsterSees");
  const monster = state.monsters[requireId(state.monsters, monsterId, "monsterSees: monsterId")];
  const playerIndex = requirePlayer(state, playerId, "monsterSees");
  const scene = sceneOf(state, requireGrid(state, "A monster"));
  const isThatPlayer = (player: PlayerTile): boolean => player.playerIndex === playerIndex;
  return nearestSeen(openDraft(state), scene, monster, state.config.monsters[monster.kind], isThatPlayer) !== undefined;
}

/** The tiles on which the monster would see a player, by the light that is there now, row by row. */
export function watchedTiles(state: GameState, monsterId: string): Position[] {
  expectState(state, "watchedTiles");
  const monster = state.monsters[requireId(state.monsters, monsterId, "watchedTiles: monsterId")];
  return groundWatchedBy(state, requireGrid(state, "A monster"), monster, state.config.monsters[monster.kind]);
}

/** Whether the entity is idle, sanity is low enough, its kind's condition holds and no sage holds it. */
export function canHunt(state: GameState, entityId: string): boolean {
  const entity = entityOf(state, entityId, "canHunt");
  return isReadyToHunt(openDraft(state), entity);
}

/** What a host needs to drive an entity. It tells the kind, so keep it from players. */
export function entityStatus(state: GameState, entityId: string): EntityStatus {
  const entity = entityOf(state, entityId, "entityStatus");
  return {
    huntPhase: entity.huntPhase,
    blinded: entity.blindUntilMs !== null,
    speedFactor: speedFactorOf(state, entity),
    preventedForMs: (entity.heldUntilMs ?? state.timeMs) - state.timeMs,
    detectedPlayerIds: state.players.filter((player) => detects(state, entity, player)).map(({ id }) => id),
  };
}

/**
 * The kinds that an entity may still be, from how it met salt and how soon after sage it hunted. The true kind is
 * always among them. Pass the current config, and events in their order: a game's, or those of `eventsFor`.
 */
export function possibleKinds(
  config: Config,
  events: readonly (GameEvent | PlayerEvent)[],
  entityId: string,
): string[] {
  check(eventsSchema, events, "possibleKinds: events");
  return kindsFitting(
    parseAnyConfigOver(defaultConfig, config),
    events,
    check(nameSchema, entityId, "possibleKinds: entityId"),
  );
}

function entityOf(state: GameState, entityId: string, subject: string): Entity {
  expectState(state, subject);
  return state.entities[requireId(state.entities, entityId, `${subject}: entityId`)];
}
