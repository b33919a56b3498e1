import type { GameState } from "../../index.js";
import { show } from "../../kernel/text.js";
import { DEFAULT_WITHIN_METERS, type Objective, type ObjectiveProgress } from "../bots/objective.js";
import { type Played, play } from "../play/play.js";
import { goalMetric, isGoalInDoubt, type Prepared } from "../play/prepare.js";
import type { Run } from "../play/run.js";
import type { RunRecord } from "../scenario/metrics.js";
import { objectivesOf } from "../scenario/scenario.js";
import { describeEvent, describeValue } from "../words/describe.js";
import { formatClock } from "../words/format.js";
import type { Ending, Line, Task } from "./recording.js";

// A run's goal for the watch page: what the players had to do, how far they got, and how the run ended.

export interface Outcome {
  readonly prepared: Prepared;
  readonly record: RunRecord;
  /** The metric that the run is judged by, if there is one. */
  readonly metric: string | undefined;
  /** The value of `metric`, from 0 to 1. */
  readonly score: number;
  /** The values of the module's own metrics. */
  readonly moduleMetrics: Readonly<Record<string, number | boolean>>;
  /** Each change in the objective's progress, the earliest first. */
  readonly progress: readonly { readonly atMs: number; readonly progress: ObjectiveProgress }[];
}

export function playForOutcome(
  prepared: Prepared,
  seed: number | string,
  timeoutMs: number,
): Played & { outcome: Outcome } {
  const progress: Outcome["progress"][number][] = [];
  const onRound = ({ state, tracker }: Run): void => {
    if (tracker && tracker.progress !== progress.at(-1)?.progress)
      progress.push({ atMs: state.timeMs, progress: tracker.progress });
  };
  const played = play(prepared, seed, { timeoutMs, onRound });
  const { record, values } = played;
  const { metrics } = prepared;
  const metric = isGoalInDoubt(prepared) ? undefined : goalMetric(prepared);
  const score = Number(values[metrics.findIndex(({ name }) => name === metric)]);
  const moduleMetrics = Object.fromEntries(
    metrics.flatMap(({ name, builtIn }, index) => (builtIn || name === metric ? [] : [[name, values[index]]])),
  );
  return { ...played, outcome: { prepared, record, metric, score, moduleMetrics, progress } };
}

/** The checklist of the goal at one frame. Winning is ticked off only in the last frame. */
export function tasksAt(outcome: Outcome, state: GameState, isLast: boolean): Task[] {
  const { prepared, record, metric, score } = outcome;
  const { end } = prepared.scenario;
  const objectives = objectivesOf(prepared.scenario);
  const isDone = isLast && score >= 1;
  const limit = `before ${clock(end.afterMs)}`;
  if (metric === undefined) {
    const events = [end.onEvent].flat().map(show).join(" or ");
    return [
      { text: `Play until ${events}. No metric "won" says who wins.`, isDone: isLast && record.endedBy !== undefined },
    ];
  }
  if (metric === "survived") return [{ text: `Stay alive until ${clock(end.afterMs)}`, isDone }];
  if (metric === "won" && objectives.length === 0)
    return [{ text: `Win ${limit}, as the module's metric "won" judges it`, isDone }];
  const gone = record.players.filter(
    ({ id, fate }) => fate === "escaped" && !state.players.some((each) => each.id === id),
  );
  const leaving = {
    text: `${objectives.length === 0 ? "Leave" : "Then leave"} alive ${limit}`,
    isDone,
    ...(record.players.length > 1 && { progress: `${gone.length} of ${record.players.length} out` }),
  };
  const progress = outcome.progress.findLast(({ atMs }) => atMs <= state.timeMs)?.progress;
  return [...objectives.map((objective) => taskOf(objective, objectives, progress)), leaving];
}

function taskOf(objective: Objective, all: readonly Objective[], progress: ObjectiveProgress | undefined): Task {
  const text = describeObjective(objective);
  const isDone = progress?.unmet.every((each) => describeObjective(each) !== text) ?? false;
  if (progress === undefined || "room" in objective) return { text, isDone };
  if ("identify" in objective) return { text, isDone, progress: progress.possibleKinds.join(" or ") };
  // The progress holds the time of only the first `nearEntityMs` objective.
  const isTimed = !isDone && objective === all.find((each) => "nearEntityMs" in each);
  return { text, isDone, ...(isTimed && { progress: `${formatClock(progress.nearMs)} so far` }) };
}

function describeObjective(objective: Objective): string {
  if ("identify" in objective) return "Identify each entity";
  if ("room" in objective) return `Spend ${clock(objective.forMs)} in the room ${show(objective.room)}`;
  const { nearEntityMs, withinMeters = DEFAULT_WITHIN_METERS } = objective;
  return `Observe an entity from within ${withinMeters} m for ${clock(nearEntityMs)}`;
}

function clock(ms: number): string {
  return formatClock(ms).replace(/\.0$/, "");
}

/** Changes the line of a player who leaves, so that it shows whether they won. */
export function withVerdict({ record, metric, score }: Outcome, line: Line): Line {
  const player = record.players.find(({ id, fate }) => id === line.playerId && fate === "escaped");
  if (player === undefined || metric === undefined) return line;
  if (metric !== "won" || (player.won ?? score >= 1)) return { ...line, tone: "success" };
  // A module's `won` may be a share of the team, which does not say whether this player is among the winners.
  return player.won === undefined && score > 0 ? line : { ...line, text: `${line.text} without winning`, tone: "harm" };
}

const MOST_FATES_LISTED = 4;

/** `fates` has the line of each player who died or left. A replay has no outcome, so it is neither won nor lost. */
export function endingOf(outcome: Outcome | undefined, fates: ReadonlyMap<unknown, Line>): Ending {
  const fateLines = [...fates.values()].slice(-MOST_FATES_LISTED).map(({ text }) => text);
  if (fates.size > MOST_FATES_LISTED)
    fateLines.unshift(`${fates.size - MOST_FATES_LISTED} of the players died or left earlier`);
  const sentences = (parts: readonly string[]): string => parts.map((part) => `${part}.`).join(" ");
  if (outcome === undefined) return { verdict: "The replay ends", reasons: sentences(fateLines) };
  const { prepared, record, metric, score, moduleMetrics, progress } = outcome;
  const counts = Object.entries(moduleMetrics).map(([name, value]) => `${name} ${describeValue(value)}`);
  const unmet = progress.at(-1)?.progress.unmet ?? [];
  const reasons = sentences([
    ...fateLines,
    ...stopReasonOf(prepared, record),
    ...unmet.map(
      (objective) => `Not done: ${describeObjective(objective).replace(/^./, (first) => first.toLowerCase())}`,
    ),
    ...(counts.length > 0 ? [`Metrics: ${counts.join(", ")}`] : []),
  ]);
  if (metric === undefined) return { verdict: "Ended", reasons };
  if (score >= 1) return { verdict: metric === "survived" ? "Survived" : "Won", reasons, tone: "success" };
  return score > 0 ? { verdict: "Partly won", reasons, tone: "hunt" } : { verdict: "Lost", reasons, tone: "harm" };
}

/** Why the run stopped. It gives no reason if the run stopped because no player was left. */
function stopReasonOf({ scenario: { end } }: Prepared, { endedBy, players, state }: RunRecord): string[] {
  if (endedBy) return [`The run ends since ${describeEvent(endedBy)}`];
  if (players.every(({ fate }) => fate !== "alive")) return [];
  if (state.timeMs >= end.afterMs) return ["Time runs out"];
  const isDeath = end.onFirstDeath && players.some(({ fate }) => fate === "died");
  return [`The run ends at the first ${isDeath ? "death" : "escape"}`];
}
