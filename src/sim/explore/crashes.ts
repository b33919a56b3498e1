import { WardlightError } from "../../index.js";
import { checkInvariants } from "../../testing/invariants/check.js";
import { type Explorer, flawOf, report, type Work } from "./explorer.js";
import { type Crash, crashOf, type Line } from "./line.js";
import { atOnce, shrink } from "./shrink.js";

/**
 * Reports the line's crash, unless one with the same subject is known. With `shouldInspect` it also checks the
 * invariants and every player's view, which costs as much as several moves.
 */
export function* checkForCrash(explorer: Explorer, line: Line, shouldInspect: boolean): Work {
  const crashIn = (each: Line): Crash | undefined => each.crash ?? (shouldInspect ? inspectionCrash(each) : undefined);
  const crash = crashIn(line);
  if (crash === undefined || flawOf(explorer, "crash", crash.subject)) return;
  const reportAt = (each: Line): void => {
    const { subject, message } = crashIn(each) as Crash;
    // The replay must end before the crash, but a broken invariant is found only after the move that broke it.
    const shown = each.crash || subject === "view" ? each : each.last?.from;
    report(explorer, { kind: "crash", subject, message, certainty: "confirmed", line: each, shown });
  };
  // The line is reported before it is shrunk, so that the finding survives if the exploration ends meanwhile.
  reportAt(line);
  const stillCrashes = atOnce((each) => crashIn(each)?.subject === crash.subject);
  reportAt(yield* shrink(explorer, line, stillCrashes));
}

function inspectionCrash({ run: { prepared, state, events }, last }: Line): Crash | undefined {
  const before = last?.from.run;
  try {
    if (before) checkInvariants(before.state, { state, events: events.slice(before.events.length) });
    for (const { id } of state.players) prepared.rules.viewFor(state, id);
    return undefined;
  } catch (error) {
    if (!(error instanceof WardlightError && error.code === "invariantBroken")) return crashOf(error);
    return { subject: String(error.faults[0].path[0]), message: error.message };
  }
}
