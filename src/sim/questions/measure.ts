import { type Batch, type BatchResult, errorOf } from "../batches/batch.js";
import { inOrder } from "../batches/in-order.js";
import type { Prepared } from "../play/prepare.js";
import type { HeatMap } from "../stats/heat.js";
import { type Estimate, marginOf } from "../stats/intervals.js";
import { estimateOf, type Tally } from "../stats/tally.js";
import type { Inquiry } from "./inquiry.js";
import { enter, heatMapOf, type Ledger, openLedger } from "./ledger.js";
import type { Plan } from "./options.js";

/** What the answers to all questions have. */
export interface Answer {
  /** The scenario's name. */
  readonly scenario: string;
  readonly seed: string;
  /** Those that finished, for each variant. */
  readonly runs: number;
  /** Whether `signal` or a failure stopped it early. */
  readonly interrupted: boolean;
  /** With the option `heatMap`: of the scenario itself, of a sweep's first point, or of a tuning's confirmation. */
  readonly heatMap?: HeatMap;
}

/** The same for any number of workers, so that a target error is always met after the same run. */
const RUNS_A_BATCH = 10;
/** Fewer runs can look precise by luck. */
const FEWEST_RUNS_FOR_A_TARGET = 100;

export interface Measured {
  readonly ledgers: readonly Ledger[];
  readonly answer: Answer;
}

/**
 * Plays the same seeds on every prepared, a batch of each in turn, and tallies them in the order of the seeds. The
 * first prepared is the baseline of paired differences. `watched` picks the estimates that must meet a target error.
 * Whatever goes wrong is noted in the inquiry and not thrown, so that the runs before it are kept.
 */
export async function measure(
  inquiry: Inquiry,
  allPrepared: readonly Prepared[],
  plan: Plan,
  watched: (tallies: readonly Tally[]) => Estimate[] = (tallies) => tallies.map(estimateOf),
): Promise<Measured> {
  const ledgers = allPrepared.map((prepared, index) =>
    openLedger(prepared, plan.heatMap && index === 0, allPrepared[0]),
  );
  const targets = ledgers.map(({ tallies }) => tallies.get(plan.targetMetric) as Tally);
  let wanted = plan.targetError === undefined ? plan.runs : Math.min(plan.runs, FEWEST_RUNS_FOR_A_TARGET);
  let round: BatchResult[] = [];
  try {
    for await (const [batch, result] of resultsOf(inquiry, allPrepared, plan)) {
      round.push(result);
      if (round.length === allPrepared.length) {
        // A seed counts once every prepared has played it.
        const finished = result.rows.length;
        for (const [index, ledger] of ledgers.entries())
          enter(ledger, batch, { ...round[index], rows: round[index].rows.slice(0, finished) }, round[0]);
        round = [];
      }
      if (result.failure) throw errorOf(result.failure);
      if (round.length === 0) wanted = runsWanted(plan, ledgers[0].runs, () => watched(targets));
      plan.onProgress?.({
        runs: ledgers[0].runs * allPrepared.length + round.length * batch.count,
        totalRuns: wanted * allPrepared.length,
      });
      if (ledgers[0].runs >= wanted) break;
    }
  } catch (error) {
    inquiry.failure = { error };
  }
  const [{ runs, prepared }] = ledgers;
  inquiry.runsPlayed += runs * allPrepared.length;
  const heatMap = heatMapOf(ledgers[0]);
  return {
    ledgers,
    answer: {
      scenario: prepared.scenario.name,
      seed: plan.seed,
      runs,
      interrupted: runs < wanted || inquiry.failure !== undefined,
      ...(heatMap && { heatMap }),
    },
  };
}

async function* resultsOf(
  { executor, failure }: Inquiry,
  allPrepared: readonly Prepared[],
  plan: Plan,
): AsyncGenerator<[Batch, BatchResult]> {
  if (failure !== undefined) return;
  const playOne = async ([prepared, batch]: [Prepared, Batch]): Promise<[Batch, BatchResult]> => [
    batch,
    await executor.play(prepared, batch),
  ];
  yield* inOrder(batchesOf(allPrepared, plan), executor.depth, playOne, plan.signal);
}

function* batchesOf(
  allPrepared: readonly Prepared[],
  { seed, runs, heatMap, timeoutMs }: Plan,
): Generator<[Prepared, Batch]> {
  for (let first = 0; first < runs; first += RUNS_A_BATCH) {
    const count = Math.min(RUNS_A_BATCH, runs - first);
    for (const [index, prepared] of allPrepared.entries()) {
      yield [prepared, { seed, first, count, timeoutMs, samplesLight: heatMap && index === 0 }];
    }
  }
}

/** An interval narrows with the square root of the runs. */
function runsWanted(plan: Plan, played: number, estimates: () => Estimate[]): number {
  const { runs: most, runsWithoutSpread, targetError } = plan;
  if (targetError === undefined) return most;
  const margins = estimates().map(marginOf);
  const excess = Math.max(0, ...margins.filter(Number.isFinite)) / targetError;
  const needed = excess <= 1 ? played : Math.max(played + 1, Math.ceil(played * excess * excess));
  // Runs that all agree meet no target, and those of a metric that is truly constant never will.
  const fewest = margins.every(Number.isFinite) ? FEWEST_RUNS_FOR_A_TARGET : runsWithoutSpread;
  return Math.min(most, Math.max(fewest, needed));
}
