import type { GameState, Phase } from "../model/state.js";
import { type Refusal, refuse } from "../model/step.js";

export function refuseOutsidePhase(state: GameState, phase: Phase): Refusal | undefined {
  if (state.phase === phase) return undefined;
  const reason =
    phase === "equipment"
      ? "The investigation has already started."
      : "The investigation has not started. Call startInvestigation.";
  return refuse("wrongPhase", reason);
}
