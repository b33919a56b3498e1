import { runSeed } from "../batches/batch.js";
import { type Standing, standingOf } from "../batches/standing.js";
import { PATIENCE, searchForWin } from "../explore/calm-search.js";
import type { Explorer, Work } from "../explore/explorer.js";
import { meetsGoal, startLine, waitFor } from "../explore/extend.js";
import { beginningsOf, type Line } from "../explore/line.js";
import { atOnce, shrink } from "../explore/shrink.js";
import { begin } from "../play/play.js";
import { type Milestone, quotasAtStart, quotasOfWin } from "./quotas.js";
import { type Sighting, sightingOf } from "./sightings.js";

// Before any run, the explorer searches the calm game on the true state. That shows the learner a way to win, and
// where each action works and what it changes. None of it reaches the bot, other than as rules about its own view.

export interface Scouting {
  /** One for each seed on which the calm game was won. */
  readonly wins: CalmWin[];
  readonly sightings: Sighting[];
  readonly quotas: Milestone[];
}

export interface CalmWin {
  readonly moves: readonly Sighting[];
  readonly from: Standing;
  /** Before the last move and after it, since that may spend what was gathered for it. */
  readonly to: readonly Standing[];
}

/** It searches for long only while it has no idea of what a win takes. A glance is enough to see each action work. */
export const SCOUTING_STEPS = { inAll: 24_000, firstWin: 20_000, glance: 3000 };
/** At each place it waits so long, to see what that does. */
const LINGERING_MS = 2000;
const MOST_SEEDS = 6;
const MOST_SIGHTINGS = { aMove: 4, inAll: 200 };
const NOTHING_TO_SEE = ["go", "wait", "sneak", "open", "close"];

/** It adds to `scouting` as it goes, so that what it has found outlasts the budget. */
export function* scout(explorer: Explorer, scouting: Scouting): Work {
  const { wins, sightings, quotas } = scouting;
  const timesSeen = new Map<string, number>();
  for (let index = 0; index < MOST_SEEDS; index++) {
    const opening = startLine(explorer, begin(explorer.prepared, runSeed(`${explorer.seed}:scout`, index)));
    if (index === 0) quotas.push(...(yield* quotasAtStart(explorer, opening)));
    const steps = quotas.length + wins.length > 0 ? SCOUTING_STEPS.glance : SCOUTING_STEPS.firstWin;
    const { win, search } = yield* searchForWin(explorer, opening, steps, PATIENCE);
    // The later lines have spent more, and so show better what a place restores.
    for (const { line } of search.archive.cells.toReversed()) {
      const { last } = line;
      if (last === undefined || (last.move.verb !== "go" && NOTHING_TO_SEE.includes(last.move.verb))) continue;
      // Moves that differ only in a position are one.
      const key = JSON.stringify(last.move, (field, value) => (field === "x" || field === "y" ? 0 : value));
      const times = timesSeen.get(key) ?? 0;
      if (times >= MOST_SIGHTINGS.aMove || sightings.length >= MOST_SIGHTINGS.inAll) continue;
      timesSeen.set(key, times + 1);
      const shown = last.move.verb === "go" ? yield* waitFor(explorer, line, LINGERING_MS) : line;
      if (shown.crash === undefined) sightings.push(...sightingOf(shown).filter(({ rule }) => rule.do !== "go"));
      yield;
    }
    if (win === undefined) return;
    yield* noteWin(explorer, scouting, win);
    if (explorer.steps > SCOUTING_STEPS.glance) return;
  }
}

function* noteWin(explorer: Explorer, { wins, sightings, quotas }: Scouting, win: Line): Work {
  const stillWins = atOnce((line) => meetsGoal(explorer, line));
  const skeleton = yield* shrink(explorer, win, stillWins);
  const lines = beginningsOf(skeleton);
  const moves = lines.flatMap(sightingOf);
  wins.push({ moves, from: standingOf(lines[0].run), to: lines.slice(-2).map(({ run }) => standingOf(run)) });
  sightings.push(...moves.filter(({ rule }) => !NOTHING_TO_SEE.includes(rule.do)));
  if (wins.length === 1 && quotas.length === 0) quotas.push(...(yield* quotasOfWin(explorer, lines[0], skeleton)));
}
