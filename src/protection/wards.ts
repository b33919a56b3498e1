import { type Capsule, entryFraction, nearestOnAxis } from "../grid/capsule.js";
import { between, groundDistance, type Position } from "../grid/position.js";
import type { Entity } from "../model/actors.js";
import type { EntityKind } from "../model/config.js";
import type { LoadoutItem, PlacedItem } from "../model/items.js";
import type { GameState } from "../model/state.js";
import { isWithinMeters, nearestOf, tilesCovering } from "../world/distance.js";
import { append, type Draft, deadlineAfter, emit, removeAt } from "../world/draft.js";
import { spendHeldCharge } from "./loadout.js";

// Where crucifixes, sage and salt take effect, and the smoke and footprints that they leave.
// What they do to an entity is in hunt/.

/** The crucifix that would prevent this entity's hunt. Walls and floors do not matter to it. */
export function wardingCrucifix(state: GameState, { kind, position }: Entity): PlacedItem | undefined {
  const meters = state.config.protection.crucifix.radiusMeters * state.config.entities[kind].crucifixRadiusFactor;
  const inReach = state.placedItems.filter(
    (item) => item.type === "crucifix" && isWithinMeters(state, position, item.position, meters),
  );
  return nearestOf(state, position, inReach);
}

export function burnSage(draft: Draft, playerIndex: number, bundle: LoadoutItem): void {
  const { smokeMs, preventionMs } = draft.config.protection.sage;
  const { position } = draft.players[playerIndex];
  spendHeldCharge(draft, playerIndex, bundle);
  draft.lastSage = { atMs: draft.timeMs, preventionMs };
  append(draft, "smoke", { position, untilMs: deadlineAfter(draft, smokeMs) });
  emit(draft, { type: "smokeReleased", atMs: draft.timeMs, position, durationMs: smokeMs });
}

/** For how long one bundle of sage keeps a kind from hunting. */
export function sagePreventionMs(preventionMs: number, kind: EntityKind): number {
  return Math.round(preventionMs * kind.sagePreventionFactor);
}

/** For how much longer the latest bundle keeps a kind from hunting. */
export function sagePreventionLeftMs({ lastSage, timeMs }: GameState, kind: EntityKind): number {
  return lastSage === null ? 0 : Math.max(0, lastSage.atMs + sagePreventionMs(lastSage.preventionMs, kind) - timeMs);
}

interface SaltCrossing {
  readonly salt: PlacedItem;
  /** The middle of the pile, or the point of the line where the entity came in. */
  readonly position: Position;
  /** How much of the movement lies before the crossing, from 0 to 1. */
  readonly fraction: number;
}

/** The salt that a straight movement enters, in the order of entering. */
export function saltCrossings(state: GameState, from: Position, to: Position): SaltCrossing[] {
  if (state.placedItems.length === 0) return [];
  const radius = tilesCovering(state, state.config.protection.salt.radiusMeters);
  const height = tilesCovering(state, state.config.protection.salt.heightMeters);
  const crossings: SaltCrossing[] = [];
  for (const salt of state.placedItems) {
    if (salt.type !== "salt") continue;
    const capsule: Capsule = { start: salt.position, end: salt.lineEnd ?? salt.position, radius, height };
    const fraction = entryFraction(capsule, from, to);
    if (fraction === undefined) continue;
    crossings.push({ salt, position: nearestOnAxis(capsule, between(from, to, fraction)), fraction });
  }
  return crossings.sort((a, b) => a.fraction - b.fraction);
}

export function leaveFootprint(draft: Draft, position: Position, from: Position, to: Position): void {
  const length = groundDistance(from, to);
  const heading = length === 0 ? { x: 0, y: 0 } : { x: (to.x - from.x) / length, y: (to.y - from.y) / length };
  const untilMs = deadlineAfter(draft, draft.config.protection.salt.footprintMs);
  append(draft, "footprints", { position, heading, untilMs });
}

const TRACES = [
  { list: "smoke", ending: "smokeCleared" },
  { list: "footprints", ending: "footprintFaded" },
] as const;

/** Removes the smoke and footprints whose time is up. */
export function fadeTraces(draft: Draft): void {
  for (const { list, ending } of TRACES) {
    for (let index = 0; index < draft[list].length; index++) {
      const { position, untilMs } = draft[list][index];
      if (untilMs > draft.timeMs) continue;
      removeAt(draft, list, index--);
      emit(draft, { type: ending, atMs: draft.timeMs, position });
    }
  }
}
