import { TOLERANCE } from "../grid/position.js";
import { isPlaceLit } from "../light/cache.js";
import type { Entity } from "../model/actors.js";
import type { EntityKind } from "../model/config.js";
import type { GameState } from "../model/state.js";
import { meanSanity } from "../players/harm.js";
import { isWithinMeters } from "../world/distance.js";
import type { Draft } from "../world/draft.js";

/**
 * Whether the entity may attempt a hunt of its own accord.
 * Crucifixes do not count here: they stop the attempt itself.
 */
export function isReadyToHunt(draft: Draft, entity: Entity): boolean {
  if (draft.phase !== "investigation" || entity.huntPhase !== "idle" || entity.heldUntilMs !== null) return false;
  const kind = draft.config.entities[entity.kind];
  const sanity = meanSanity(draft);
  if (sanity === undefined || sanity > kind.sanityThreshold + TOLERANCE) return false;
  return !(kind.needsDarkness && standsInLight(draft, entity)) && !feelsCrowded(draft, entity, kind);
}

function standsInLight(draft: Draft, { brightness, position }: Entity): boolean {
  return brightness === null ? isPlaceLit(draft, position) : brightness > 0;
}

function feelsCrowded(state: GameState, entity: Entity, { shyOfCrowd }: EntityKind): boolean {
  if (shyOfCrowd === null) return false;
  const near = state.players.filter(
    ({ alive, position }) => alive && isWithinMeters(state, entity.position, position, shyOfCrowd.radiusMeters),
  );
  return near.length >= shyOfCrowd.players;
}

/**
 * The chance for one tick that adds up to `perSecond` over a second, whatever the tick: 1 − (1 − p)^seconds.
 * Engines disagree on `Math.pow`, so the power is built from products and square roots, on which they agree.
 */
export function chancePerTick(perSecond: number, tickMs: number): number {
  let root = 1 - perSecond;
  let none = 1;
  for (let second = 1000; second <= tickMs; second += 1000) none *= root;
  // The binary digits of the fraction of a second. Twenty-four leave an error below one in a million.
  for (let digit = 0, rest = tickMs % 1000; digit < 24 && rest > 0; digit++) {
    root = Math.sqrt(root);
    rest *= 2;
    if (rest >= 1000) none *= root;
    rest %= 1000;
  }
  return 1 - none;
}
