import type { EntityKind } from "../model/config.js";
import type { LoadoutItem } from "../model/items.js";
import type { GameState } from "../model/state.js";
import { append, type Draft, deadlineAfter, emit } from "../world/draft.js";
import { spendHeldCharge } from "./charges.js";

export function burnSage(draft: Draft, playerIndex: number, bundle: LoadoutItem): void {
  const { smokeMs, preventionMs } = draft.config.protection.sage;
  const { position } = draft.players[playerIndex];
  spendHeldCharge(draft, playerIndex, bundle);
  draft.lastSage = { atMs: draft.timeMs, preventionMs };
  append(draft, "smoke", { position, untilMs: deadlineAfter(draft, smokeMs) });
  emit(draft, { type: "smokeReleased", atMs: draft.timeMs, position, durationMs: smokeMs });
}

/** How long one bundle holds a kind, from the moment of use. */
export function sagePreventionMs(preventionMs: number, kind: EntityKind): number {
  return Math.round(preventionMs * kind.sagePreventionFactor);
}

/** How much longer the latest bundle holds a kind. */
export function sagePreventionLeftMs({ lastSage, timeMs }: GameState, kind: EntityKind): number {
  return lastSage === null ? 0 : Math.max(0, lastSage.atMs + sagePreventionMs(lastSage.preventionMs, kind) - timeMs);
}
