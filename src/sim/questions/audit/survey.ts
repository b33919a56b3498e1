import type { Position } from "../../../index.js";
import { type Candidate, candidateOf, playUpTo } from "../../experiment/candidate.js";
import { type Experiment, variantOf } from "../../experiment/experiment.js";
import { race } from "../../experiment/race.js";
import type { StandIn } from "../../play/game.js";
import { builtInName } from "../../play/line-up.js";
import { isList, type PlayerPick } from "../picks.js";
import { changesOf, firstPlays, neighboursOf, type Play, type PlaySpace } from "./plays.js";
import { ownStrategy, type Strategy, strategyOf, withTactics } from "./strategies.js";

// An audit's searches for the best play under each restriction.

/** Returns a play's candidate on one series of seeds. Equal plays get the same candidate, so no run is played twice. */
export type Candidates = (play: Play) => Candidate;

export interface Survey extends PlaySpace {
  readonly experiment: Experiment;
  /** The candidates on the search's seeds. Verdicts use fresh seeds instead, to avoid the winner's curse. */
  readonly candidates: Candidates;
  /** Every play that the search for the best has tried. */
  readonly tried: Map<Candidate, Play>;
}

export interface Camping {
  readonly spot: Position;
  readonly play: Play;
  /** A camper on an ordinary tile, which is drawn at random for each run. */
  readonly anywhere: Play;
}

/** One race plays at most this many times `runs`, however many plays are in it. */
const LARGEST_BUDGET = 5;
const CAMPING_BUDGET = 2;
/** The most steps of hill climbing, each of which searches the best play's neighbours for a better one. */
const MOST_CLIMBS = 3;
/** A built-in bot that wins none of this many runs of a user's game is assumed not to know how to play it. */
const TRIAL_RUNS = 20;
const TRIAL_RUNS_A_SPOT = 5;

export function candidatesOn({ base, plan }: Experiment, picks: readonly PlayerPick[], seed: string): Candidates {
  const known = new Map<string, Candidate>();
  return (play) => {
    const changes = changesOf(picks, play);
    const key = JSON.stringify(changes);
    const candidate = known.get(key) ?? {
      ...candidateOf(variantOf(base, changes), seed, plan.targetMetric),
      observations: [],
    };
    known.set(key, candidate);
    return candidate;
  };
}

/**
 * Starts a survey. Its strategies are the scenario's own bots, each bot of the module, and a built-in bot if that can
 * meet the goal.
 */
export async function openSurvey(experiment: Experiment, picks: readonly PlayerPick[]): Promise<Survey> {
  const { base, plan } = experiment;
  const survey = { experiment, picks, candidates: candidatesOn(experiment, picks, plan.seed), tried: new Map() };
  const expert = base.game.expertFor(base, plan.targetMetric);
  const names = Object.keys(base.module.bots ?? {}).filter((name) => base.bots.some((bot) => bot.name !== name));
  if (base.bots.some(({ builtInName }) => builtInName !== expert.name)) {
    const name = builtInName(base, expert.name);
    const play = { strategy: strategyOf(base, name), choices: [] };
    if (await mayStandIn(survey, expert, [play], TRIAL_RUNS)) names.push(name);
  }
  const bots = [ownStrategy(base) ?? [], names.map((name) => strategyOf(base, name))].flat();
  return { ...survey, strategies: bots.flatMap((strategy) => withTactics(base, strategy)) };
}

async function mayStandIn(
  { experiment, candidates }: Pick<Survey, "experiment" | "candidates">,
  { canMeetGoal }: StandIn,
  plays: readonly Play[],
  trialRuns: number,
): Promise<boolean> {
  if (canMeetGoal !== undefined) return canMeetGoal;
  await playUpTo(experiment, plays.map(candidates), Math.min(trialRuns, experiment.plan.runs));
  return plays.some((play) => candidates(play).values.some((value) => Number(value) > 0));
}

/** The best play of each field, by successive halving. */
export async function bestOf(
  { experiment, candidates }: Survey,
  fields: readonly (readonly Play[])[],
  largestBudget = LARGEST_BUDGET,
): Promise<Play[]> {
  const { runs } = experiment.plan;
  const entrants = fields.map((plays) => [...new Set(plays.map(candidates))]);
  const budget = runs * Math.min(largestBudget, new Set(entrants.flat()).size / 2);
  const ranked = await race(experiment, entrants, { budget, mostRuns: runs, sign: 1 });
  return ranked.map(([best], index) => fields[index].find((play) => candidates(play) === best) as Play);
}

/** Races the first plays, and then climbs from the winner to any neighbour that beats it. */
export async function bestPlay(survey: Survey): Promise<Play> {
  const { experiment } = survey;
  let [best] = await bestOf(survey, [untried(survey, firstPlays(survey, false))]);
  for (let climb = 0; climb < MOST_CLIMBS && !experiment.isInterrupted; climb++) {
    const neighbours = untried(survey, neighboursOf(survey, best));
    if (neighbours.length === 0) break;
    const [challenger] = await bestOf(survey, [neighbours]);
    [best] = await bestOf(survey, [[best, challenger]]);
  }
  return best;
}

function untried({ candidates, tried }: Survey, plays: readonly Play[]): Play[] {
  return plays.filter((play) => !tried.has(candidates(play)) && tried.set(candidates(play), play));
}

/**
 * For each test, finds the best play that passes it, which is `best` itself if that passes. Otherwise a neighbour of
 * `best` must pass.
 */
export async function bestWhere(
  survey: Survey,
  best: Play,
  tests: readonly ((play: Play) => boolean)[],
): Promise<Play[]> {
  const plays = [...neighboursOf(survey, best), ...survey.tried.values()];
  return bestOf(
    survey,
    tests.map((passes) => (passes(best) ? [best] : plays.filter(passes))),
  );
}

/** The best strategy for the scenario's own picks, besides `own`. */
export async function bestRival(survey: Survey, own: Strategy, best: Play): Promise<Play | undefined> {
  if (survey.picks.length === 0 && best.strategy !== own) return best;
  const rivals = survey.strategies
    .filter((strategy) => strategy !== own)
    .map((strategy) => ({ strategy, choices: [] }));
  return rivals.length === 0 ? undefined : (await bestOf(survey, [rivals]))[0];
}

/** The best tile to wait on without items, or why camping is not tried. */
export async function bestCamping(survey: Survey): Promise<Camping | string> {
  const { base, plan } = survey.experiment;
  if (base.scenario.mapChoices !== undefined || base.sampleOpenings.length !== 1)
    return "The map differs from run to run. Audit one map to find its safe spots.";
  const camper = base.game.camperFor(base, plan.targetMetric);
  const playAt = (at: unknown): Play => ({
    strategy: strategyOf(base, builtInName(base, camper.name), { at }),
    choices: survey.picks.map((pick) => (isList(pick) ? [] : undefined)),
  });
  const plays = camper.spots.map(({ x, y }) => playAt([x, y]));
  if (plays.length === 0 || !(await mayStandIn(survey, camper, plays, TRIAL_RUNS_A_SPOT)))
    return "A player who only waits cannot meet the goal.";
  const [play] = await bestOf(survey, [plays], CAMPING_BUDGET);
  const anywhere = playAt({ oneOf: camper.ordinarySpots.map(({ x, y }) => [x, y]) });
  return { spot: camper.spots[plays.indexOf(play)], play, anywhere };
}
