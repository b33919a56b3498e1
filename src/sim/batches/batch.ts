import { type ErrorCode, WardlightError } from "../../index.js";
import { mix } from "../../kernel/hash.js";
import { namesAnnounced } from "../loading/missed-endings.js";
import { type Coverage, coverageOfRun } from "../play/coverage.js";
import { awaitedAnnouncements } from "../play/endings.js";
import { type Played, playEach } from "../play/play.js";
import type { Prepared } from "../play/prepare.js";
import type { Death, Killer } from "../play/run.js";
import type { Draws, PlayerOutcome } from "../scenario/metrics.js";
import { addLightSums, LIGHT_SAMPLED_RUNS, type LightSums } from "../stats/heat.js";

/** Consecutive runs that one worker plays. It is plain JSON, so that it can go to another thread or machine. */
export interface Batch {
  readonly seed: string;
  /** The index of the batch's first run in the series that `seed` names, from 0. */
  readonly first: number;
  readonly count: number;
  readonly samplesLight?: boolean;
  /** Whether each row has its `story`. */
  readonly tellsStories?: boolean;
  /** Whether each row has its `fingerprint`. */
  readonly takesFingerprints?: boolean;
  readonly timeoutMs: number;
}

/** What a run drew at random from the scenario's choices, and how it ended for each player. */
export interface RunStory {
  /** This is empty if the scenario does not vary from run to run. */
  readonly draws: Draws;
  /** Each player's fate, by the player's id. */
  readonly fates: Readonly<Record<string, PlayerOutcome["fate"]>>;
  /** What killed each player who died, by the player's id. */
  readonly killers: Readonly<Record<string, Killer>>;
}

/** Everything that a worker sends back about one run. */
export interface Row {
  readonly values: readonly (number | boolean)[];
  readonly deaths: readonly Death[];
  readonly observed: readonly string[];
  readonly actions: Coverage;
  /** Set if the run went on to a floor other than the scenario's map. */
  readonly leftMap?: true;
  /** The names of some of the run's announcements. Present only if the scenario ends on an announcement. */
  readonly announced?: readonly string[];
  readonly story?: RunStory;
  /** A hash of the run's events and metrics, which tells whether two runs of one seed went the same way. */
  readonly fingerprint?: number;
}

export interface BatchResult {
  /** The runs that finished: all of the batch's, unless there is a failure. */
  readonly rows: readonly Row[];
  readonly light?: LightSums;
  /** Why the run after the last row failed. An error loses its class between threads, so a worker sends plain data. */
  readonly failure?: Failure;
}

export interface Failure {
  readonly code: ErrorCode;
  readonly message: string;
}

/** Somewhere to play batches: this thread, a pool of threads, or a queue. */
export interface Executor {
  /** How many batches to have under way at once, so that no worker waits for its next one. */
  readonly concurrency: number;
  play(prepared: Prepared, batch: Batch): Promise<BatchResult>;
  close(): Promise<void>;
}

/** The seed of one run of a series. With `seed + index`, neighbouring seeds would share most of their runs. */
export function runSeed(seed: string, index: number): string {
  return `${seed}:${index}`;
}

export function playBatch(prepared: Prepared, batch: Batch): BatchResult {
  const { seed, first, count, samplesLight, timeoutMs } = batch;
  const options = { timeoutMs, samplesLight: samplesLight && first < LIGHT_SAMPLED_RUNS };
  const seeds = Array.from({ length: count }, (_, offset) => runSeed(seed, first + offset));
  const awaited = awaitedAnnouncements(prepared.scenario);
  const runs: { readonly row: Row; readonly light?: LightSums }[] = [];
  let failure: Failure | undefined;
  try {
    playEach(prepared, seeds, options, runs, (run) => ({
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

function rowOf(
  run: Played,
  { tellsStories, takesFingerprints }: Batch,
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

const bits = new DataView(new ArrayBuffer(8));

/**
 * A 32-bit hash of plain JSON. It walks the value, since `JSON.stringify` of a run's events would take a good part of
 * the run's time.
 */
function fingerprintOf(value: unknown, hash = 0): number {
  let next = hash;
  if (typeof value === "number") {
    // Adding 0 turns -0 into 0.
    bits.setFloat64(0, value + 0);
    next = mix(next ^ bits.getInt32(0)) ^ bits.getInt32(4);
  } else if (typeof value === "string") {
    for (let index = 0; index < value.length; index++) next = Math.imul(next, 31) + value.charCodeAt(index);
  } else if (Array.isArray(value)) {
    for (const member of value) next = fingerprintOf(member, next);
  } else if (typeof value === "object" && value !== null) {
    for (const key in value) next = fingerprintOf((value as Record<string, unknown>)[key], next + key.length);
  } else {
    next += value ? 2 : 1;
  }
  return mix(next);
}
