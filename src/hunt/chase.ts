import { atHeightOf, groundDistance, type Position, samePosition, sameTile } from "../grid/position.js";
import type { Entity, Player } from "../model/actors.js";
import type { GameState } from "../model/state.js";
import { isShielded, isWithinMeters, nearestOf } from "../world/distance.js";
import { type Draft, editEntity, openDraft } from "../world/draft.js";
import { indexOfId } from "../world/ids.js";
import { neverEnds } from "../world/pursuit.js";
import { detectPlayers } from "./detection.js";
import { endOfWalk } from "./errands.js";
import { climb, walk } from "./movement.js";
import { kill } from "./phases.js";

/** One tick of an auto hunter that has detected these players: it chooses one, walks, and kills if it can. */
export function pursue(draft: Draft, index: number, detected: readonly Player[]): void {
  const entity = editEntity(draft, index);
  const target = nearestReachable(draft, entity, detected);
  const keepsTarget = target && switchesTarget(draft, entity, target) && neverEnds(simulateChase(draft, index, target));
  closeIn(draft, index, keepsTarget ? undefined : target);

  const victim = victimAmong(draft, entity, detected);
  const killsFromMs = (entity.hunt?.startedAtMs ?? 0) + draft.config.hunt.graceMs;
  if (victim !== undefined && draft.timeMs >= killsFromMs) kill(draft, entity, indexOfId(draft.players, victim.id));
}

function nearestReachable(state: GameState, entity: Entity, detected: readonly Player[]): Player | undefined {
  const nearest = nearestOf(state, entity.position, detected);
  if (nearest === undefined || isReachable(state, entity, nearest)) return nearest;
  return nearestOf(
    state,
    entity.position,
    detected.filter((other) => other !== nearest && isReachable(state, entity, other)),
  );
}

function isReachable(state: GameState, entity: Entity, player: Player): boolean {
  if (isChasing(entity, player) || canKillFrom(state, entity.position, player)) return true;
  const end = endOfWalk(state, entity, player.position);
  // The way to a player who is walled in ends beside them.
  return (
    end !== undefined &&
    (sameTile(end, player.position) || canKillFrom(state, atHeightOf(entity.position, end.x, end.y), player))
  );
}

function isChasing({ errand }: Entity, { position }: Player): boolean {
  return errand?.purpose === "chase" && samePosition(errand.destination, position);
}

function switchesTarget({ players }: GameState, entity: Entity, target: Player): boolean {
  return !isChasing(entity, target) && players.some((player) => player.alive && isChasing(entity, player));
}

/** Walks towards the target. Without one, the entity goes on with its errand. */
function closeIn(draft: Draft, index: number, target: Player | undefined): void {
  const entity = editEntity(draft, index);
  if (target !== undefined && !isChasing(entity, target)) {
    entity.errand = { purpose: "chase", destination: target.position, waypoint: null };
  }
  const tilesLeft = walk(draft, index);
  if (target === undefined || groundDistance(entity.position, target.position) > 0) return;
  if (!canKillFrom(draft, entity.position, target)) climb(draft, index, target.position, tilesLeft);
}

function victimAmong(state: GameState, { position }: Entity, detected: readonly Player[]): Player | undefined {
  return nearestOf(
    state,
    position,
    detected.filter((player) => canKillFrom(state, position, player)),
  );
}

function canKillFrom(state: GameState, from: Position, { position }: Player): boolean {
  return isWithinMeters(state, from, position, state.config.hunt.killMeters) && !isShielded(state, from, position);
}

/** Yields where the entity would head on each tick to come. It plays on a second draft, which is thrown away. */
function* simulateChase(draft: Draft, index: number, firstTarget: Player): Generator<Position> {
  const future = openDraft(draft);
  const entity = editEntity(future, index);
  let target: Player | undefined = firstTarget;
  let goal: Position | undefined = firstTarget.position;
  while (goal !== undefined) {
    yield goal;
    closeIn(future, index, target);
    const detected = detectPlayers(future, index);
    if (victimAmong(future, entity, detected) !== undefined) return;
    target = nearestReachable(future, entity, detected);
    goal = target?.position ?? entity.errand?.destination;
  }
}
