import type { Batch, BatchResult, Executor } from "../batches/batch.js";
import { inOrder } from "../batches/in-order.js";
import type { Stage } from "../play/stage.js";
import type { HeatMap } from "../stats/heat.js";
import { type Estimate, marginOf } from "../stats/intervals.js";
import { estimateOf, type Tally } from "../stats/tally.js";
import { enter, heatMapOf, type Ledger, openLedger } from "./ledger.js";
import type { Plan } from "./options.js";

/** What the answers to all questions have. */
export interface Answer {
  /** The scenario's name. */
  readonly scenario: string;
  readonly seed: string;
  /** Those that finished, for each variant. */
  readonly runs: number;
  /** Whether `signal` stopped it early. */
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
 * Plays the same seeds on every stage, a batch of each in turn, and tallies them in the order of the seeds. The
 * first stage is the baseline of paired differences. `watched` picks the estimates that must meet a target error.
 */
export async function measure(
  executor: Executor,
  stages: readonly Stage[],
  plan: Plan,
  watched: (tallies: readonly Tally[]) => Estimate[] = (tallies) => tallies.map(estimateOf),
): Promise<Measured> {
  const ledgers = stages.map((stage, index) => openLedger(stage, plan.heatMap && index === 0));
  const targets = ledgers.map(({ tallies }) => tallies.get(plan.targetMetric) as Tally);
  const playOne = async ([stage, batch]: [Stage, Batch]): Promise<[Batch, BatchResult]> => [
    batch,
    await executor.play(stage, batch),
  ];
  let round: BatchResult[] = [];
  let wanted = plan.targetError === undefined ? plan.runs : Math.min(plan.runs, FEWEST_RUNS_FOR_A_TARGET);

  for await (const [batch, result] of inOrder(batchesOf(stages, plan), executor.depth, playOne, plan.signal)) {
    round.push(result);
    if (round.length === stages.length) {
      for (const [index, ledger] of ledgers.entries()) enter(ledger, batch, round[index], round[0]);
      round = [];
      wanted = runsWanted(plan, ledgers[0].runs, () => watched(targets));
    }
    plan.onProgress?.({
      runs: ledgers[0].runs * stages.length + round.length * batch.count,
      totalRuns: wanted * stages.length,
    });
    if (ledgers[0].runs >= wanted) break;
  }
  const [{ runs, stage }] = ledgers;
  const heatMap = heatMapOf(ledgers[0]);
  return {
    ledgers,
    answer: {
      scenario: stage.scenario.name,
      seed: plan.seed,
      runs,
      interrupted: runs < wanted,
      ...(heatMap && { heatMap }),
    },
  };
}

function* batchesOf(stages: readonly Stage[], { seed, runs, heatMap, timeoutMs }: Plan): Generator<[Stage, Batch]> {
  for (let first = 0; first < runs; first += RUNS_A_BATCH) {
    const count = Math.min(RUNS_A_BATCH, runs - first);
    for (const [index, stage] of stages.entries()) {
      yield [stage, { seed, first, count, timeoutMs, samplesLight: heatMap && index === 0 }];
    }
  }
}

/** An interval narrows with the square root of the runs. */
function runsWanted({ runs: most, targetError }: Plan, played: number, estimates: () => Estimate[]): number {
  if (targetError === undefined) return most;
  const excess = Math.max(...estimates().map(marginOf)) / targetError;
  const needed = excess <= 1 ? played : Math.max(played + 1, Math.ceil(played * excess * excess));
  return Math.min(most, Math.max(FEWEST_RUNS_FOR_A_TARGET, needed));
}
