import { meanOf } from "./decisions.js";
import type { Milestone } from "./quotas.js";
import type { Scouting } from "./scout.js";
import { ELAPSED, HARM, HEALTH, type Standing } from "./standing.js";

// A policy that has never won must still be told from a worse one, and a close win from an easy one. So a run is graded
// by its metric, and by a little more for each thing that points the same way (reward shaping).

export type Grader = (value: number, standing: Standing) => number;

/** A win has made all the progress. Health counts in proportion to progress, or it would pay never to set out. */
const WORTH = { metric: 0.4, progress: 0.8, health: 0.4, haste: 0.1 };
/** A quota that has gone the wrong way counts against a run, up to this share of it. */
const WORST_SETBACK = -0.2;
/** Where nothing shows what the goal is, so much harm to monsters counts as half of the way. */
const USUAL_HARM = 20;

export function graderOf({ wins, quotas }: Scouting, afterMs: number): Grader {
  const milestones = milestonesOf(wins);
  const isToLast = quotas.every(({ isAtEnd }) => isAtEnd) && wins.every(({ lastMove }) => lastMove === "wait");
  const isAimless = wins.length + quotas.length === 0;
  const timeShareOf = (standing: Standing): number => Math.min(1, standing[ELAPSED] / afterMs);
  // Each measure of progress has a weight by how surely it is the goal's.
  const measures = [
    {
      weight: quotas.length === 0 ? 0 : isToLast ? 0.7 : 3,
      of: (standing: Standing) => shareAlong(quotas, standing, WORST_SETBACK),
    },
    { weight: milestones.length > 0 ? 1 : 0, of: (standing: Standing) => shareAlong(milestones, standing, 0) },
    { weight: isToLast ? (isAimless ? 0.2 : 1) : 0, of: timeShareOf },
    { weight: isAimless ? 0.5 : 0.02, of: varietyOf },
    { weight: isAimless ? 0.5 : 0, of: ({ [HARM]: harm = 0 }: Standing) => harm / (harm + USUAL_HARM) },
  ].filter(({ weight }) => weight > 0);
  const progressOf = (standing: Standing): number =>
    meanOf(measures.map(({ weight, of }) => weight * of(standing))) / meanOf(measures.map(({ weight }) => weight));

  return (value, standing) => {
    const progress = value > 0 ? 1 : progressOf(standing);
    const haste = value > 0 && !isToLast ? 1 - timeShareOf(standing) : 0;
    return WORTH.metric * value + progress * (WORTH.progress + WORTH.health * standing[HEALTH]) + WORTH.haste * haste;
  };
}

function shareAlong(milestones: readonly Milestone[], standing: Standing, least: number): number {
  return meanOf(
    milestones.map(({ name, from, gain }) => Math.max(least, Math.min(1, ((standing[name] ?? 0) - from) / gain))),
  );
}

/** The numbers that every win moved the same way, each with the least that one moved it. */
function milestonesOf(wins: Scouting["wins"]): Milestone[] {
  const names = new Set(wins.flatMap(({ from, to }) => [from, ...to].flatMap(Object.keys)));
  // A win that ends with a walk has fought only those who stood in its way.
  if (wins.every(({ lastMove }) => lastMove === "go"))
    for (const name of [HARM, "saw.monsterDied", "did.attackMonster"]) names.delete(name);
  return [...names].flatMap((name) => {
    const gains = wins.map(({ from, to }) =>
      to.map((end) => (end[name] ?? 0) - (from[name] ?? 0)).reduce((a, b) => (Math.abs(b) > Math.abs(a) ? b : a)),
    );
    const isSteady = gains.every((gain) => gain > 0) || gains.every((gain) => gain < 0);
    if (!isSteady || name === ELAPSED || name === HEALTH) return [];
    const [gain] = gains.sort((a, b) => Math.abs(a) - Math.abs(b));
    return { name, from: wins[0].from[name] ?? 0, gain };
  });
}

/** With no win to go by, it pays to have done and caused many different things. */
function varietyOf(standing: Standing): number {
  const count = Object.keys(standing).filter((name) => /^did\..*\/|^(saw|heard|holds)\./.test(name)).length;
  return count / (count + 4);
}
