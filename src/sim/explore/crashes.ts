import { WardlightError } from "../../index.js";
import { checkInvariants } from "../../testing/invariants/check.js";
import { type Explorer, flawOf, report, type Work } from "./explorer.js";
import { type Crash, crashOf, type Line } from "./line.js";
import { atOnce, shrink } from "./shrink.js";

/** Reports the line's crash, if it has a new one. To `inspect` the views and the invariants too costs several moves. */
export function* checkForCrash(explorer: Explorer, line: Line, inspect: boolean): Work {
  const crashIn = (each: Line): Crash | undefined => each.crash ?? (inspect ? inspected(each) : undefined);
  const crash = crashIn(line);
  if (crash === undefined || flawOf(explorer, "crash", crash.subject)) return;
  const reportAt = (each: Line): void => {
    const { subject, message } = crashIn(each) as Crash;
    // A broken invariant is seen only once the move is over.
    const shown = each.crash || subject === "view" ? each : each.last?.from;
    report(explorer, { kind: "crash", subject, message, certainty: "confirmed", line: each, shown });
  };
  // First as it is, so that it is kept if the exploration ends meanwhile.
  reportAt(line);
  reportAt(
    yield* shrink(
      explorer,
      line,
      atOnce((each) => crashIn(each)?.subject === crash.subject),
    ),
  );
}

function inspected({ run: { prepared, state, events }, last }: Line): Crash | undefined {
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
