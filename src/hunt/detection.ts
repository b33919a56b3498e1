import type { Entity, Hunt, Player } from "../model/actors.js";
import type { GameState } from "../model/state.js";
import { loseSanity } from "../players/harm.js";
import { isWithinMeters } from "../world/distance.js";
import { type Draft, editEntity, emit } from "../world/draft.js";
import { isInLineOfSight, terrainOf } from "../world/terrain.js";

/**
 * The players that a hunter detects on this tick.
 * It remembers them, and each loses sanity the first time in a hunt.
 */
export function detectPlayers(draft: Draft, index: number): Player[] {
  const entity = draft.entities[index];
  const { hunt } = entity;
  if (hunt === null || entity.blindUntilMs !== null) return [];
  const detected: Player[] = [];
  const trackedPlayerIds: string[] = [];
  let { detectedPlayerIds } = hunt;
  for (let playerIndex = 0; playerIndex < draft.players.length; playerIndex++) {
    const player = draft.players[playerIndex];
    const isDetected = detects(draft, entity, player);
    if (isDetected || wasWatchedHiding(draft, hunt, player)) trackedPlayerIds.push(player.id);
    if (!isDetected) continue;
    detected.push(player);
    if (detectedPlayerIds.includes(player.id)) continue;
    detectedPlayerIds = [...detectedPlayerIds, player.id];
    loseSanity(draft, playerIndex, draft.config.sanity.detectedLoss);
    emit(draft, { type: "playerDetected", atMs: draft.timeMs, playerId: player.id, entityId: entity.id });
  }
  if (detectedPlayerIds !== hunt.detectedPlayerIds || !sameIds(trackedPlayerIds, hunt.trackedPlayerIds)) {
    editEntity(draft, index).hunt = { ...hunt, trackedPlayerIds, detectedPlayerIds };
  }
  return detected;
}

/** Whether the entity would detect the player if a tick came now. */
export function detects(state: GameState, entity: Entity, player: Player): boolean {
  const { hunt } = entity;
  if (hunt === null || entity.blindUntilMs !== null || !player.alive) return false;
  const isExposed = hunt.searchesHidingSpots || hunt.trackedPlayerIds.includes(player.id) || !isHiding(state, player);
  return isExposed && (entity.detects?.includes(player.id) ?? canSense(state, entity, player));
}

/** Clears a player who has left from every entity's mind, so that a newcomer with the same id starts unknown. */
export function forgetPlayer(draft: Draft, playerId: string): void {
  const others = (ids: readonly string[]): string[] => ids.filter((id) => id !== playerId);
  for (let index = 0; index < draft.entities.length; index++) {
    const { hunt, detects: judged } = draft.entities[index];
    if (judged?.includes(playerId)) editEntity(draft, index).detects = others(judged);
    if (!hunt?.detectedPlayerIds.includes(playerId)) continue;
    editEntity(draft, index).hunt = {
      ...hunt,
      trackedPlayerIds: others(hunt.trackedPlayerIds),
      detectedPlayerIds: others(hunt.detectedPlayerIds),
    };
  }
}

function wasWatchedHiding(state: GameState, hunt: Hunt, player: Player): boolean {
  return player.alive && hunt.trackedPlayerIds.includes(player.id) && isHiding(state, player);
}

function isHiding(state: GameState, { hidden, position }: Player): boolean {
  return hidden === true || terrainOf(state, position) === "hidingSpot";
}

function canSense(state: GameState, entity: Entity, { position, electronics, speaking }: Player): boolean {
  const { detectMeters, electronicsMeters, speakingMeters } = state.config.hunt;
  const meters = detectMeters + (electronics ? electronicsMeters : 0) + (speaking ? speakingMeters : 0);
  return isWithinMeters(state, entity.position, position, meters) && isInLineOfSight(state, entity.position, position);
}

function sameIds(a: readonly string[], b: readonly string[]): boolean {
  return a.length === b.length && a.every((id, index) => id === b[index]);
}
