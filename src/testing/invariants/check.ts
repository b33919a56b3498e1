import { type GameState, type Step, WardlightError } from "../../index.js";
import { show } from "../../kernel/text.js";
import { faultsError } from "../../kernel/validate.js";
import { blindEntitiesAreHarmless, huntPhasesKeepTheirOrder, noHuntNearCrucifix, noHuntUnderSage } from "./hunts.js";
import { chargesFallOneByOne, fuelNeverRises, itemsAreConserved, litTorchesBurnTogether } from "./items.js";
import {
  loadoutsStayLocked,
  paceReturnsWithTime,
  refusalChangesNothing,
  setupNeverChanges,
  stateIsValid,
  theDeadStayDead,
  timeRunsForward,
} from "./world.js";

/** The keys of `invariants`. Later versions may add names. */
export type InvariantName =
  | "fuelNeverRises"
  | "litTorchesBurnTogether"
  | "itemsAreConserved"
  | "chargesFallOneByOne"
  | "noHuntUnderSage"
  | "noHuntNearCrucifix"
  | "huntPhasesKeepTheirOrder"
  | "blindEntitiesAreHarmless"
  | "refusalChangesNothing"
  | "timeRunsForward"
  | "loadoutsStayLocked"
  | "paceReturnsWithTime"
  | "theDeadStayDead"
  | "setupNeverChanges"
  | "stateIsValid";

/** Each check yields one sentence for every violation that it finds. */
const CHECKS: Readonly<Record<InvariantName, (before: GameState, step: Step) => Iterable<string>>> = {
  fuelNeverRises,
  litTorchesBurnTogether,
  itemsAreConserved,
  chargesFallOneByOne,
  noHuntUnderSage,
  noHuntNearCrucifix,
  huntPhasesKeepTheirOrder,
  blindEntitiesAreHarmless,
  refusalChangesNothing,
  timeRunsForward,
  loadoutsStayLocked,
  paceReturnsWithTime,
  theDeadStayDead,
  setupNeverChanges,
  stateIsValid,
};

const NAMES = Object.keys(CHECKS) as InvariantName[];

/** The invariants that hold for every step, by name. Each function works like `checkInvariants` for one invariant. */
export const invariants = Object.freeze(
  Object.fromEntries(NAMES.map((name) => [name, (before: GameState, step: Step) => runChecks([name], before, step)])),
) as Readonly<Record<InvariantName, (before: GameState, step: Step) => void>>;

/**
 * Throws an `invariantBroken` error that names each invariant that the step breaks. The step may come from any
 * reducer, from `run`, or from code of your own that wraps them.
 */
export function checkInvariants(before: GameState, step: Step): void {
  runChecks(NAMES, before, step);
}

function runChecks(names: readonly InvariantName[], before: GameState, step: Step): void {
  if (!Array.isArray(before?.players) || !Array.isArray(step?.events) || !Array.isArray(step.state?.players)) {
    const message = `checkInvariants: got ${show(before)} and ${show(step)}. Pass a state, and the whole Step that a reducer made of it.`;
    throw new WardlightError("invalidInput", message);
  }
  const faults = names.flatMap((name) =>
    Array.from(CHECKS[name](before, step), (message) => ({ path: [name], message })),
  );
  if (faults.length > 0) throw faultsError("invariantBroken", "Invariant broken", faults);
}
