import { atHeightOf, groundDistance, type Position, samePosition, sameTile } from "../grid/position.js";
import type { Entity, Player } from "../model/actors.js";
import type { GameState } from "../model/state.js";
import { isShielded, isWithinMeters, nearestOf } from "../world/distance.js";
import { type Draft, editEntity, openDraft } from "../world/draft.js";
import { indexOfId } from "../world/lookup.js";
import { goesInCircles } from "../world/pursuit.js";
import { detectPlayers } from "./detection.js";
import { endOfWalk } from "./errands.js";
import { climb, walk } from "./movement.js";
import { kill } from "./phases.js";

/** One tick of an auto hunter that has detected these players: it chooses one, walks, and kills if it can. */
export function pursue(draft: Draft, index: number, detected: readonly Player[]): void {
  const entity = editEntity(draft, index);
  const quarry = nearestAttainable(draft, entity, detected);
  const keepsCourse = quarry && leavesAnother(draft, entity, quarry) && goesInCircles(foresee(draft, index, quarry));
  closeIn(draft, index, keepsCourse ? undefined : quarry);

  const victim = victimAmong(draft, entity, detected);
  const killsFromMs = (entity.hunt?.startedAtMs ?? 0) + draft.config.hunt.graceMs;
  if (victim !== undefined && draft.timeMs >= killsFromMs) kill(draft, entity, indexOfId(draft.players, victim.id));
}

function nearestAttainable(state: GameState, entity: Entity, detected: readonly Player[]): Player | undefined {
  const nearest = nearestOf(state, entity.position, detected);
  if (nearest === undefined || isAttainable(state, entity, nearest)) return nearest;
  return nearestOf(
    state,
    entity.position,
    detected.filter((other) => other !== nearest && isAttainable(state, entity, other)),
  );
}

function isAttainable(state: GameState, entity: Entity, player: Player): boolean {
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

function leavesAnother({ players }: GameState, entity: Entity, quarry: Player): boolean {
  return !isChasing(entity, quarry) && players.some((player) => player.alive && isChasing(entity, player));
}

/** Without a quarry it goes on with what it was doing. */
function closeIn(draft: Draft, index: number, quarry: Player | undefined): void {
  const entity = editEntity(draft, index);
  if (quarry !== undefined && !isChasing(entity, quarry)) {
    entity.errand = { purpose: "chase", destination: quarry.position, waypoint: null };
  }
  const tilesLeft = walk(draft, index);
  if (quarry === undefined || groundDistance(entity.position, quarry.position) > 0) return;
  if (!canKillFrom(draft, entity.position, quarry)) climb(draft, index, quarry.position, tilesLeft);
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

/** The destination of each tick to come, played out on a draft that is thrown away. */
function* foresee(draft: Draft, index: number, firstQuarry: Player): Generator<Position> {
  const future = openDraft(draft);
  const entity = editEntity(future, index);
  let quarry: Player | undefined = firstQuarry;
  let goal: Position | undefined = firstQuarry.position;
  while (goal !== undefined) {
    yield goal;
    closeIn(future, index, quarry);
    const detected = detectPlayers(future, index);
    if (victimAmong(future, entity, detected) !== undefined) return;
    quarry = nearestAttainable(future, entity, detected);
    goal = quarry?.position ?? entity.errand?.destination;
  }
}
