import { type BatchResult, errorOf, type Row, runSeed } from "../batches/batch.js";
import { warningsOf } from "../loading/warnings.js";
import type { HeatMap } from "../stats/heat.js";
import { type Estimate, marginOf } from "../stats/intervals.js";
import { estimateOf, type Tally } from "../stats/tally.js";
import { countRun, type Inquiry, type Variant } from "./inquiry.js";
import { enter, heatMapOf, type Ledger, openLedger } from "./ledger.js";
import type { Plan } from "./options.js";
import { RUNS_A_BATCH, resultsOf, type VariantBatch } from "./playing.js";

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

/** Fewer runs can look precise by luck. */
const FEWEST_RUNS_FOR_A_TARGET = 100;

export interface Measured {
  readonly ledgers: readonly Ledger[];
  readonly answer: Answer;
}

export interface MeasureOptions {
  /** Picks the estimates that must meet a target error. By default, each variant's own. */
  readonly watched?: (tallies: readonly Tally[]) => Estimate[];
  /** Gets the first variant's row of each seed that has been tallied. */
  readonly onSeed?: (row: Row) => void;
}

/**
 * Plays the same seeds on every variant, a batch of each in turn, and tallies them in the order of the seeds. The
 * first variant is the baseline of paired differences. Whatever goes wrong is noted in the inquiry and not thrown, so
 * that the runs before it are kept.
 */
export async function measure(
  inquiry: Inquiry,
  variants: readonly Variant[],
  plan: Plan,
  { watched = (tallies) => tallies.map(estimateOf), onSeed }: MeasureOptions = {},
): Promise<Measured> {
  for (const warning of variants.flatMap(({ prepared }) => warningsOf(prepared))) inquiry.warnings.add(warning);
  const ledgers = variants.map(({ prepared }, index) =>
    openLedger(prepared, plan.heatMap && index === 0, variants[0].prepared),
  );
  const targets = ledgers.map(({ tallies }) => tallies.get(plan.targetMetric) as Tally);
  let wanted = plan.targetError === undefined ? plan.runs : Math.min(plan.runs, FEWEST_RUNS_FOR_A_TARGET);
  let round: BatchResult[] = [];
  try {
    for await (const [{ batch }, result] of resultsOf(inquiry, batchesOf(variants, plan))) {
      round.push(result);
      if (round.length === variants.length) {
        // A seed counts once every variant has played it.
        const finished = round.map((each) => ({ ...each, rows: each.rows.slice(0, result.rows.length) }));
        round = [];
        for (const [index, ledger] of ledgers.entries()) enter(ledger, batch, finished[index], finished[0]);
        for (const [offset, row] of finished[0].rows.entries()) {
          onSeed?.(row);
          const seed = runSeed(batch.seed, batch.first + offset);
          for (const [index, variant] of variants.entries())
            countRun(inquiry, variant, seed, finished[index].rows[offset]);
        }
      }
      if (result.failure) throw errorOf(result.failure);
      if (round.length === 0) wanted = runsWanted(plan, ledgers[0].runs, () => watched(targets));
      plan.onProgress?.({
        runs: ledgers[0].runs * variants.length + round.length * batch.count,
        totalRuns: wanted * variants.length,
      });
      if (ledgers[0].runs >= wanted) break;
    }
  } catch (error) {
    inquiry.failure = { error };
  }
  const [{ runs, prepared }] = ledgers;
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

function* batchesOf(variants: readonly Variant[], { seed, runs, heatMap }: Plan): Generator<VariantBatch> {
  for (let first = 0; first < runs; first += RUNS_A_BATCH) {
    const count = Math.min(RUNS_A_BATCH, runs - first);
    for (const [index, variant] of variants.entries()) {
      yield { variant, batch: { seed, first, count, samplesLight: heatMap && index === 0 } };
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
