import { begin, isOver, metricOf, playRound } from "../play/play.js";
import type { Run } from "../play/run.js";
import { rateInterval } from "../stats/intervals.js";
import { formatCounted, formatEstimate, formatValue } from "../words/format.js";
import { type Explorer, report, type Work } from "./explorer.js";
import { meetsGoal, startLine, waitFor } from "./extend.js";
import { crashOf, hasEnded, type Line, movesOf, timeOf, wordsOf } from "./line.js";
import { sendAtOnce } from "./play-move.js";
import { atOnce, shrink } from "./shrink.js";

/** The quickest are kept too, since one of them may be blind. */
const WINS_KEPT = { shortest: 2, quickest: 6 };
const BOT_RUNS = 9;
/** A blind win takes less than this share of the bots' time, and surely wins more than this share of the seeds. */
const SHARE_OF_TIME = 0.1;
const SHARE_OF_WINS = 0.2;
/** The rate is judged each time that the seeds have doubled. Every look is another chance to err, so each is strict. */
const SEEDS = { first: 25, most: 1600 };
const TAIL = 0.001;

/** How a line has fared on fresh seeds. */
interface Trial {
  readonly line: Line;
  wins: number;
  seeds: number;
}

/** Gives the function that looks at the end of each line of the search, and keeps the shortest wins. */
export function winDetector(explorer: Explorer): (line: Line, isNew: boolean) => Work {
  let timesAhead = 0;
  return function* (reached, isNew) {
    // A goal such as surviving is met by letting the clock run out. That is costly, so it is tried less and less often.
    const isAhead = isNew && explorer.wins.length === 0 && meetsGoal(explorer, reached);
    const waitsItOut = isAhead && Number.isInteger(Math.log2(++timesAhead));
    const line = yield* waitFor(
      explorer,
      reached,
      waitsItOut ? explorer.prepared.scenario.end.afterMs - timeOf(reached) : 0,
    );
    if (isWin(explorer, line)) keepWin(explorer, line);
  };
}

function isWin(explorer: Explorer, line: Line): boolean {
  return hasEnded(line) && meetsGoal(explorer, line);
}

function keepWin(explorer: Explorer, win: Line): void {
  if (explorer.wins.some((other) => outdoes(other, win))) return;
  const all = [...explorer.wins.filter((other) => !outdoes(win, other)), win];
  const shortest = all.toSorted((a, b) => a.length - b.length).slice(0, WINS_KEPT.shortest);
  const quickest = all.toSorted((a, b) => timeOf(a) - timeOf(b) || a.length - b.length).slice(0, WINS_KEPT.quickest);
  explorer.wins = [...new Set([...shortest, ...quickest])];
}

/** Whether it takes no longer than the other, and makes no move that the other does not make as often. */
function outdoes(line: Line, other: Line): boolean {
  if (timeOf(line) > timeOf(other) || line.length > other.length) return false;
  const left = wordsOf(other, movesOf(other));
  return wordsOf(line, movesOf(line)).every((words) => left.includes(words) && left.splice(left.indexOf(words), 1));
}

/** Shrinks the wins, and reports one that needs neither time nor a look at the game. */
export function* examineWins(explorer: Explorer, untilStep: number): Work {
  for (const win of explorer.wins) {
    const stillWins = atOnce((line) => isWin(explorer, line) && timeOf(line) <= timeOf(win));
    if (explorer.steps < untilStep) keepWin(explorer, yield* shrink(explorer, win, stillWins));
  }
  const { players } = explorer.prepared.scenario;
  const allowed = explorer.wins.filter((line) => players.every(({ leaveAtMs = 0 }) => timeOf(line) >= leaveAtMs));
  if (allowed.length === 0 || players.some(({ bot }) => bot === undefined)) return;
  const botsMs = yield* timeOfBots(explorer);
  const quick = allowed.filter((line) => timeOf(line) < SHARE_OF_TIME * botsMs);
  const best = yield* raceBlind(explorer, quick, untilStep);
  if (best === undefined) return;

  const { metric } = explorer;
  const { line, wins, seeds } = best;
  const odds = formatEstimate(metric, { ...rateInterval(wins / seeds, seeds), isRate: true });
  const [time, usual] = [timeOf(line), botsMs].map((ms) => formatValue("timeMs", { isRate: false }, ms));
  const message = `Played blind on ${formatCounted(seeds, "fresh seed")}, these moves have ${metric} at ${odds}. They take ${time}, and the bots ${usual}.`;
  report(explorer, { kind: "blindWin", subject: metric, message, certainty: "confirmed", line });
}

/** Gives the line that does best so far more and more seeds, until one surely wins enough or none can. */
function* raceBlind(explorer: Explorer, lines: readonly Line[], untilStep: number): Work<Trial | undefined> {
  const rateOf = ({ wins, seeds }: Trial): number => (seeds === 0 ? 1 : wins / seeds);
  const open = lines.map((line): Trial => ({ line, wins: 0, seeds: 0 }));
  while (open.length > 0) {
    const [trial] = open.sort((a, b) => rateOf(b) - rateOf(a));
    const look = Math.max(SEEDS.first, 2 * trial.seeds);
    if (explorer.steps + (look - trial.seeds) * trial.line.length > untilStep) {
      explorer.unfinished.set("blindWin", "whether a quick win also works blind");
      return undefined;
    }
    while (trial.seeds < look)
      trial.wins += yield* playBlind(explorer, trial.line, `${explorer.seed}:blind:${trial.seeds++}`);
    const { low, high } = rateInterval(rateOf(trial), trial.seeds, TAIL);
    if (low > SHARE_OF_WINS) return trial;
    if (high < SHARE_OF_WINS || trial.seeds >= SEEDS.most) open.shift();
  }
  return undefined;
}

/** The median of the runs that they win, or of all if they win none. */
function* timeOfBots(explorer: Explorer): Work<number> {
  const { prepared, seed, metric } = explorer;
  const runs: Run[] = [];
  while (runs.length < BOT_RUNS) {
    const run = begin(prepared, `${seed}:${runs.length}`);
    explorer.underWay = startLine(explorer, run);
    try {
      while (!isOver(run)) yield playRound(run);
    } catch (error) {
      // A run that the ruleset breaks off is one that the bots did not win.
      crashOf(error);
    }
    runs.push(run);
  }
  const won = runs.filter((run) => metricOf(run, metric) > 0);
  const times = (won.length > 0 ? won : runs).map(({ state }) => state.timeMs).sort((a, b) => a - b);
  return times[times.length >> 1];
}

/** Sends the same actions at the same times. Making the same moves would not be blind, since they find their own way. */
function* playBlind(explorer: Explorer, { run: model, length }: Line, seed: string): Work<number> {
  const run = begin(explorer.prepared, seed);
  explorer.underWay = startLine(explorer, run);
  yield;
  explorer.steps += length;
  try {
    for (const action of model.actions.slice(model.opening.actions.length)) {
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
