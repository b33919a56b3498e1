import { type ErrorCode, WardlightError } from "../../index.js";
import type { BotOptions } from "../bots/bot.js";
import { namesAnnounced } from "../loading/missed-endings.js";
import { type Coverage, coverageOfRun } from "../play/coverage.js";
import { awaitedAnnouncements } from "../play/endings.js";
import { type Played, playEach } from "../play/play.js";
import type { Prepared } from "../play/prepare.js";
import type { Death, Killer } from "../play/run.js";
import type { Draws, PlayerOutcome } from "../scenario/metrics.js";
import { addLightSums, LIGHT_SAMPLED_RUNS, type LightSums } from "../stats/heat.js";
import { fingerprintOf } from "./fingerprint.js";
import { type Standing, standingOf } from "./standing.js";

/** Runs that one worker plays in a row. Plain JSON. */
export interface Batch {
  readonly seed: string;
  /** The place of its first run among all of the question's, from 0. */
  readonly first: number;
  readonly count: number;
  readonly samplesLight?: boolean;
  /** Whether each row has its `story`. */
  readonly tellsStories?: boolean;
  /** Whether each row has its `fingerprint`. */
  readonly takesFingerprints?: boolean;
  /** Whether each row has its `standing`. */
  readonly takesStandings?: boolean;
  /** For every player's bot, in place of the scenario's. Where they are all that differs, it spares making a variant. */
  readonly botOptions?: BotOptions;
  readonly timeoutMs: number;
}

/** What a run drew, and how it ended for each player. */
export interface RunStory {
  /** Empty in a scenario that does not vary. */
  readonly draws: Draws;
  /** By the player's id. */
  readonly fates: Readonly<Record<string, PlayerOutcome["fate"]>>;
  /** By the id of each player who died. */
  readonly killers: Readonly<Record<string, Killer>>;
}

/** All that leaves a worker of one run. */
export interface Row {
  readonly values: readonly (number | boolean)[];
  readonly deaths: readonly Death[];
  readonly observed: readonly string[];
  readonly actions: Coverage;
  /** It went on to another floor than the scenario's map. */
  readonly leftMap?: true;
  /** Only where the scenario ends on an announcement. */
  readonly announced?: readonly string[];
  readonly story?: RunStory;
  /** Two runs of one seed have the same if they have the same events and metrics. */
  readonly fingerprint?: number;
  readonly standing?: Standing;
}

export interface BatchResult {
  /** The runs that finished: all of the batch's, unless there is a failure. */
  readonly rows: readonly Row[];
  readonly light?: LightSums;
  /** Why the next run has no row. An error loses its class between threads, so there it is plain data. */
  readonly failure?: Failure;
}

export interface Failure {
  readonly code: ErrorCode;
  readonly message: string;
}

/** Somewhere to play batches: this thread, a pool of threads, or a queue. */
export interface Executor {
  /** How many batches to have under way, so that no worker waits for the next. */
  readonly depth: number;
  play(prepared: Prepared, batch: Batch): Promise<BatchResult>;
  close(): Promise<void>;
}

/** Questions with different seeds share no run, which they would if runs counted up from the seed. */
export function runSeed(seed: string, index: number): string {
  return `${seed}:${index}`;
}

export function playBatch(prepared: Prepared, batch: Batch): BatchResult {
  const { seed, first, count, samplesLight, botOptions, timeoutMs } = batch;
  const options = { timeoutMs, samplesLight: samplesLight && first < LIGHT_SAMPLED_RUNS };
  const seeds = Array.from({ length: count }, (_, offset) => runSeed(seed, first + offset));
  const awaited = awaitedAnnouncements(prepared.scenario);
  const runs: { readonly row: Row; readonly light?: LightSums }[] = [];
  let failure: Failure | undefined;
  try {
    playEach(botOptions ? withBotOptions(prepared, botOptions) : prepared, seeds, options, runs, (run) => ({
      row: rowOf(run, batch, prepared, awaited),
      light: run.light,
    }));
  } catch (error) {
    if (!(error instanceof WardlightError)) throw error;
    failure = error;
  }
  const [light, ...others] = runs.flatMap((run) => run.light ?? []);
  for (const other of others) addLightSums(light, other);
  return { rows: runs.map(({ row }) => row), light, ...(failure && { failure }) };
}

export function withBotOptions(prepared: Prepared, options: BotOptions): Prepared {
  return { ...prepared, bots: prepared.bots.map((bot) => ({ ...bot, options })) };
}

function rowOf(
  run: Played,
  { tellsStories, takesFingerprints, takesStandings }: Batch,
  { game }: Prepared,
  awaited: readonly string[],
): Row {
  const { values, deaths, leftMap, record } = run;
  return {
    values,
    deaths,
    actions: coverageOfRun(run),
    observed: game.observe(record),
    ...(leftMap && { leftMap }),
    ...(awaited.length > 0 && { announced: namesAnnounced(record.events, awaited) }),
    ...(tellsStories && { story: storyOf(run) }),
    ...(takesFingerprints && { fingerprint: fingerprintOf([record.events, values]) }),
    ...(takesStandings && { standing: standingOf({ ...record, actions: run.actions, tracker: run.tracker }) }),
  };
}

function storyOf({ record: { draws = {}, players }, killers }: Played): RunStory {
  return {
    draws,
    fates: Object.fromEntries(players.map(({ id, fate }) => [id, fate])),
    killers: Object.fromEntries(killers.flatMap((killer, index) => (killer ? [[players[index].id, killer]] : []))),
  };
}

export function errorOf(failure: Failure): WardlightError {
  return failure instanceof WardlightError ? failure : new WardlightError(failure.code, failure.message);
}
