import { beginRun, isOver, metricOf, playRound } from "../play/play.js";
import type { Run } from "../play/run.js";
import { rateInterval } from "../stats/intervals.js";
import { formatCounted, formatEstimate, formatValue } from "../words/format.js";
import { type Explorer, report, type Work } from "./explorer.js";
import { meetsGoal, sendAtOnce, startLine, waitFor } from "./extend.js";
import { crashOf, describeMoves, hasEnded, type Line, movesOf, timeOf } from "./line.js";
import { atOnce, shrink } from "./shrink.js";

/** The wins that take least game time are kept as well as those with fewest moves, because one may be a blind win. */
const WINS_KEPT = { shortest: 2, quickest: 6 };
const BOT_RUNS = 9;
/** A blind win takes less than this share of the bots' time. */
const SHARE_OF_BOT_TIME = 0.1;
/** The confidence interval of a blind win's rate on fresh seeds lies wholly above this. */
const LEAST_WIN_RATE = 0.2;
/** The win rate gets an interim analysis after the first seeds, and again each time that their number has doubled. */
const SEEDS = { first: 25, most: 1600 };
/** The one-sided error rate of each interim analysis. It is small because the errors of all the analyses add up. */
const ALPHA_PER_ANALYSIS = 0.001;

/** The results of a line on fresh seeds. */
interface Trial {
  readonly line: Line;
  wins: number;
  seeds: number;
}

/** Returns the detector that examines each line of the search, and keeps the best wins in `explorer.wins`. */
export function winDetector(explorer: Explorer): (line: Line, isNew: boolean) => Work {
  let timesGoalMet = 0;
  return function* (reached, isNew) {
    // A goal such as surviving is won by waiting until the run ends. That is slow, so it is tried only the 1st, 2nd,
    // 4th, 8th... time that a new line meets the goal.
    const meetsGoalNow = isNew && explorer.wins.length === 0 && meetsGoal(explorer, reached);
    const waitsItOut = meetsGoalNow && Number.isInteger(Math.log2(++timesGoalMet));
    const remainingMs = explorer.prepared.scenario.end.afterMs - timeOf(reached);
    const line = waitsItOut ? yield* waitFor(explorer, reached, remainingMs) : reached;
    if (isWin(explorer, line)) keepWin(explorer, line);
  };
}

function isWin(explorer: Explorer, line: Line): boolean {
  return hasEnded(line) && meetsGoal(explorer, line);
}

function keepWin(explorer: Explorer, win: Line): void {
  if (explorer.wins.some((other) => dominates(other, win))) return;
  const all = [...explorer.wins.filter((other) => !dominates(win, other)), win];
  const shortest = all.toSorted((a, b) => a.length - b.length).slice(0, WINS_KEPT.shortest);
  const quickest = all.toSorted((a, b) => timeOf(a) - timeOf(b) || a.length - b.length).slice(0, WINS_KEPT.quickest);
  explorer.wins = [...new Set([...shortest, ...quickest])];
}

/** Whether `line` takes no longer than `other`, and its moves are a subset of the other's, counting repeats. */
function dominates(line: Line, other: Line): boolean {
  if (timeOf(line) > timeOf(other) || line.length > other.length) return false;
  const unmatched = describeMoves(other, movesOf(other));
  for (const move of describeMoves(line, movesOf(line))) {
    const index = unmatched.indexOf(move);
    if (index === -1) return false;
    unmatched.splice(index, 1);
  }
  return true;
}

/** Shrinks the wins, and reports a blind win: one that is far quicker than the bots and never looks at the game. */
export function* examineWins(explorer: Explorer, untilStep: number): Work {
  for (const win of explorer.wins) {
    const stillWins = atOnce((line) => isWin(explorer, line) && timeOf(line) <= timeOf(win));
    if (explorer.steps < untilStep) keepWin(explorer, yield* shrink(explorer, win, stillWins));
  }
  const { players } = explorer.prepared.scenario;
  const allowed = explorer.wins.filter((line) => players.every(({ leaveAtMs = 0 }) => timeOf(line) >= leaveAtMs));
  if (allowed.length === 0 || players.some(({ bot }) => bot === undefined)) return;
  const botsMs = yield* medianBotTime(explorer);
  const quick = allowed.filter((line) => timeOf(line) < SHARE_OF_BOT_TIME * botsMs);
  const best = yield* findBlindWinner(explorer, quick, untilStep);
  if (best === undefined) return;

  const { metric } = explorer;
  const { line, wins, seeds } = best;
  const winRate = formatEstimate(metric, { ...rateInterval(wins / seeds, seeds), isRate: true });
  const [time, botTime] = [timeOf(line), botsMs].map((ms) => formatValue("timeMs", { isRate: false }, ms));
  const message = `Played blind on ${formatCounted(seeds, "fresh seed")}, these moves have ${metric} at ${winRate}. They take ${time}, and the bots ${botTime}.`;
  report(explorer, { kind: "blindWin", subject: metric, message, certainty: "confirmed", line });
}

/** Plays the best line so far on more seeds, until one is shown to win often enough or all are ruled out. */
function* findBlindWinner(explorer: Explorer, lines: readonly Line[], untilStep: number): Work<Trial | undefined> {
  const rateOf = ({ wins, seeds }: Trial): number => (seeds === 0 ? 1 : wins / seeds);
  const undecided = lines.map((line): Trial => ({ line, wins: 0, seeds: 0 }));
  while (undecided.length > 0) {
    const [trial] = undecided.sort((a, b) => rateOf(b) - rateOf(a));
    const seedsWanted = Math.max(SEEDS.first, 2 * trial.seeds);
    if (explorer.steps + (seedsWanted - trial.seeds) * trial.line.length > untilStep) {
      explorer.unfinished.set("blindWin", "whether a quick win also works blind");
      return undefined;
    }
    while (trial.seeds < seedsWanted)
      trial.wins += yield* playBlind(explorer, trial.line, `${explorer.seed}:blind:${trial.seeds++}`);
    const { low, high } = rateInterval(rateOf(trial), trial.seeds, ALPHA_PER_ANALYSIS);
    if (low > LEAST_WIN_RATE) return trial;
    if (high < LEAST_WIN_RATE || trial.seeds >= SEEDS.most) undecided.shift();
  }
  return undefined;
}

/** The median game time of the runs that the bots win, or of all their runs if they win none. */
function* medianBotTime(explorer: Explorer): Work<number> {
  const { prepared, seed, metric } = explorer;
  const runs: Run[] = [];
  while (runs.length < BOT_RUNS) {
    const run = beginRun(prepared, `${seed}:${runs.length}`);
    explorer.currentLine = startLine(explorer, run);
    try {
      while (!isOver(run)) yield playRound(run);
    } catch (error) {
      // A run in which the ruleset fails just ends there. `crashOf` throws any other error again.
      crashOf(error);
    }
    runs.push(run);
  }
  const won = runs.filter((run) => metricOf(run, metric) > 0);
  const times = (won.length > 0 ? won : runs).map(({ state }) => state.timeMs).sort((a, b) => a - b);
  return times[times.length >> 1];
}

/**
 * Sends the line's actions at the same times on another seed, and returns the metric, clamped to between 0 and 1.
 * Replaying the moves would not be blind, because a move looks at the state to find its route and its target.
 */
function* playBlind(explorer: Explorer, { run: original, length }: Line, seed: string): Work<number> {
  const run = beginRun(explorer.prepared, seed);
  explorer.currentLine = startLine(explorer, run);
  yield;
  explorer.steps += length;
  try {
    for (const action of original.actions.slice(original.opening.actions.length)) {
      if (isOver(run)) break;
      const sender = "paced" in action && run.players.find(({ id }) => id === action.playerId);
      if (sender) sendAtOnce(run, sender, action);
      else if (action.type === "advance") yield playRound(run, () => []);
    }
  } catch (error) {
    crashOf(error);
  }
  return isOver(run) ? Math.min(1, Math.max(0, metricOf(run, explorer.metric))) : 0;
}
