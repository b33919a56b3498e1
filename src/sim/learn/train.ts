import { sameJson } from "../../kernel/json.js";
import { openStream } from "../../kernel/random.js";
import { show } from "../../kernel/text.js";
import { type Experiment, fail, variantOf } from "../experiment/experiment.js";
import { drive } from "../explore/drive.js";
import { isErrand } from "../policy/errands.js";
import { objectivesOf } from "../scenario/scenario.js";
import { firstDrafts, mixedDraft } from "./drafts.js";
import { drawEdit, type Edit } from "./edits.js";
import { graderOf, meanOf } from "./grade.js";
import { type Notes, type Rules, tidied } from "./notes.js";
import { habitsOf, readied, shortened } from "./prune.js";
import { SCOUTING_STEPS, type Scouting, scout } from "./scout.js";
import { changesFor, study, type Training } from "./training.js";
import { bestOf, isHopeless, isProven, MOST_TRIALS, screen, type Trial, tryTogether } from "./trials.js";

// The course of learning: the explorer scouts, drafts are raced, the best is improved edit by edit, and then shortened.

/** Of the episodes: one mixed draft for so many, and the share that is kept back for shortening. */
const EPISODES_A_DRAFT = 45;
const SHORTENING_SHARE = 0.08;
const EDITS_A_SCREENING = 14;
const MOST_DRAWS = 100;
const MOST_MOMENTS = 96;
/** While the rules stay as they are, it looks at new runs of them after so many rounds. */
const ROUNDS_A_STUDY = 10;
/** After so many in a row, there is little left to learn. */
const ENOUGH_WINS = 100;

/** The best rules that it finds in so many runs, or has found when it is interrupted. */
export async function train(experiment: Experiment, episodes: number): Promise<Rules> {
  const { base, plan } = experiment;
  const lastRun = experiment.runsPlayed + episodes;
  for (const { type, hasChoices } of base.rules.ownActions)
    if (!hasChoices)
      experiment.warnings.add(`${show(type)} has no choices, so a learned bot cannot do it. Give it some.`);
  const scouting = await scouted(experiment);
  const training: Training = {
    experiment,
    prepared: variantOf(base, changesFor(base, [])).prepared,
    grade: graderOf(scouting, base.scenario.end.afterMs),
    lastRun: lastRun - Math.floor(SHORTENING_SHARE * episodes),
    seedsUsed: 0,
    winsInARow: 0,
  };
  const draft = await bestOf(training, firstDrafts(scouting, objectivesOf(base.scenario)));
  const moments = study(training, draft);
  if (moments.length === 0) return draft;

  const { wins, sightings } = scouting;
  const vital = [...wins.flatMap(({ moves }) => moves), ...sightings.filter(({ isFinal }) => isFinal)];
  const notes: Notes = {
    random: openStream(plan.seed, "learn", 0),
    moments,
    sightings,
    vital: new Set([...vital.map(({ rule }) => rule), ...draft.filter(isErrand)].map((rule) => rule.do)),
  };
  const mixed = Array.from({ length: Math.floor(episodes / EPISODES_A_DRAFT) }, () => mixedDraft(notes, draft));
  const best = await improve(training, notes, await bestOf(training, [draft, ...mixed]));
  training.lastRun = lastRun;
  return (await shortened(training, notes, best)).map(tidied);
}

async function scouted(experiment: Experiment): Promise<Scouting> {
  const { base: prepared, plan } = experiment;
  const scouting: Scouting = { wins: [], sightings: [], quotas: [] };
  const task = { prepared, metric: plan.targetMetric, ignore: [], seed: plan.seed, budget: SCOUTING_STEPS.inAll };
  const onSteps = (): void => plan.onProgress?.({ runs: experiment.runsPlayed, totalRuns: experiment.expectedRuns });
  const { isInterrupted, failure } = await drive(task, { ...plan, onSteps }, (explorer) => scout(explorer, scouting));
  experiment.isInterrupted ||= isInterrupted;
  if (failure) fail(experiment, failure.error);
  return scouting;
}

/** Climbs by edits. Each round plays some runs, so the episodes bound it. */
async function improve(training: Training, notes: Notes, start: Rules): Promise<Rules> {
  let best = start;
  let studied: Rules | undefined;
  let trials: Trial[] = [];
  const tried = new Set<number>();
  for (let round = 0; training.winsInARow < ENOUGH_WINS; round++) {
    if (studied !== best || round % ROUNDS_A_STUDY === 0) {
      const moments = study(training, best);
      if (moments.length === 0) return best;
      notes.moments = [...moments, ...notes.moments].slice(0, MOST_MOMENTS);
      best = readied(notes, best);
      studied = best;
      tried.clear();
    }
    const edits = trials.length < MOST_TRIALS ? untriedEdits(notes, best, tried) : [];
    if (edits.length + trials.length === 0) return best;
    const promising = await screen(training, best, edits);
    if (promising === undefined) return best;
    trials = [...trials, ...promising].slice(0, MOST_TRIALS);
    if (trials.length > 0 && !(await tryTogether(training, notes, best, trials))) return best;

    const [proven] = trials.filter(isProven).sort((a, b) => meanOf(b.gains) - meanOf(a.gains));
    best = proven?.edit(best) ?? best;
    trials = trials.filter((trial) => trial !== proven && !isHopeless(trial) && !sameJson(trial.edit(best), best));
  }
  return best;
}

/** Two edits that would do the same at every moment are one. */
function untriedEdits(notes: Notes, best: Rules, tried: Set<number>): Edit[] {
  tried.add(habitsOf(notes, best));
  const edits: Edit[] = [];
  for (let draws = 0; draws < MOST_DRAWS && edits.length < EDITS_A_SCREENING; draws++) {
    const edit = drawEdit(notes, best);
    if (tried.size < tried.add(habitsOf(notes, edit(best))).size) edits.push(edit);
  }
  return edits;
}
