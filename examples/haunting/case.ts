import type { Refusal, RulesetAnswer } from "wardlight";
import type { Context, Data } from "./data.js";
import { GHOST, ghostOf, summonGhost } from "./ghost.js";
import type { Kind } from "./knobs.js";
import { isBeside, placesOf } from "./places.js";
import { rewire } from "./power.js";
import { readingsWanted } from "./readings.js";

const caseIsClosed: Refusal = { code: "caseIsClosed", message: "The case is closed." };

/** Each map is a new case, so a host gives the team its next one with `enterFloor`. */
export function openCase(context: Context): RulesetAnswer {
  return [
    { type: "setData", data: { readings: 0, suspect: null, outcome: "open" } },
    rewire(context, { powerOn: !context.knobs.startsTripped, switchedOn: [] }),
    summonGhost(context),
  ];
}

/** It is never refused for being wrong, which would give the kind away. */
export function nameGhost({ data }: Context, { kind }: { kind: Kind }): RulesetAnswer | Refusal {
  return data.outcome === "open" ? [{ type: "setData", data: { suspect: kind } }] : caseIsClosed;
}

export function driveOff(context: Context): RulesetAnswer | Refusal {
  const { state, data } = context;
  const van = placesOf(state.map, "van");
  if (data.outcome !== "open") return caseIsClosed;
  if (data.suspect === null) return { code: "noSuspect", message: "Name the ghost first." };
  if (readingsWanted(context) > 0)
    return { code: "noProof", message: "Take more readings in the cold room, with its light on." };
  if (state.players.some(({ id, alive }) => alive && !isBeside(context, id, van)))
    return { code: "teamIsApart", message: "All who are alive must be at the van." };
  return closeCase(context, data.suspect === ghostOf(context)?.entity.kind ? "solved" : "mistaken");
}

export function loseIfNobodyIsLeft(context: Context): RulesetAnswer {
  const { state, data } = context;
  return data.outcome === "open" && !state.players.some(({ alive }) => alive) && closeCase(context, "lost");
}

function closeCase(context: Context, outcome: Data["outcome"]): RulesetAnswer {
  return [
    { type: "setData", data: { outcome } },
    ghostOf(context) && { type: "removeEntity", entityId: GHOST },
    { type: "announce", name: "caseClosed", data: outcome, audience: "everyone" },
  ];
}
