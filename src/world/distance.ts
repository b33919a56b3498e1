import { blocksBlow, blocksReach } from "../grid/line.js";
import { distance, type Position, TOLERANCE } from "../grid/position.js";
import type { GameState } from "../model/state.js";
import { type Refusal, refuse } from "../model/step.js";
import { gridOf } from "./terrain.js";

function metersBetween(state: GameState, a: Position, b: Position): number {
  return distance(a, b) * state.config.world.metersPerTile;
}

export function isWithinMeters(state: GameState, a: Position, b: Position, meters: number): boolean {
  return metersBetween(state, a, b) <= meters + TOLERANCE;
}

/** Metres as tiles, a little enlarged so that a point at exactly that distance counts as inside. */
export function tilesCovering(state: GameState, meters: number): number {
  return (meters + TOLERANCE) / state.config.world.metersPerTile;
}

/** Its message names no place: a server may pass it to a player who has not seen the item that they asked for. */
export function refuseOutOfReach(state: GameState, hand: Position, to: Position, meters: number): Refusal | undefined {
  if (!isWithinMeters(state, hand, to, meters)) {
    return refuse("outOfReach", `That is more than ${meters} m away.`);
  }
  return refuseThroughWall(state, hand, to);
}

export function refuseThroughWall(state: GameState, from: Position, to: Position): Refusal | undefined {
  const grid = gridOf(state);
  return grid !== null && blocksReach(grid, from, to) ? refuseBlocked() : undefined;
}

/** Whether a wall, window or closed door stops a blow or a kill between two places. */
export function isShielded(state: GameState, from: Position, to: Position): boolean {
  const grid = gridOf(state);
  return grid !== null && blocksBlow(grid, from, to);
}

export function refuseBlocked(): Refusal {
  return refuse("blocked", "A wall, window or closed door is in the way.");
}

/** The candidate nearest to `origin`. Distances that differ only by rounding are a tie, which the earlier one wins. */
export function nearestOf<Candidate extends { readonly position: Position }>(
  state: GameState,
  origin: Position,
  candidates: readonly Candidate[],
): Candidate | undefined {
  let nearest: Candidate | undefined;
  let least = Number.POSITIVE_INFINITY;
  for (const candidate of candidates) {
    const meters = metersBetween(state, origin, candidate.position);
    if (meters < least - TOLERANCE) [nearest, least] = [candidate, meters];
  }
  return nearest;
}
