import { type Roller, rollFraction } from "../../kernel/random.js";
import type { PolicyCondition, PolicyRule } from "../policy/policy.js";
import { isOfChoice } from "../policy/senses.js";
import type { Draft, Table } from "./decisions.js";
import { obscurityOf, type SenseList, type Vocabulary } from "./vocabulary.js";

// Searches for the rules that best explain what the present ones do not, by a score test of each. As in multivariate
// adaptive regression splines, a candidate is a simpler rule with one more condition.

export interface RuleSearch {
  readonly vocabulary: Vocabulary;
  readonly roller: Roller;
  readonly mostNewRules: number;
  /** A new rule must be so many standard errors from having no effect. */
  readonly leastEvidence: number;
  /** Which senses a new rule may have for its `per`, and for its `when`. By default, all. */
  readonly allows?: { readonly per: (sense: string) => boolean; readonly when: (sense: string) => boolean };
}

interface Search extends RuleSearch {
  readonly regressorOf: (rule: Draft) => Float64Array;
  readonly residuals: Float64Array;
}

/** The decisions sorted into bins by one sense. Bin `i` has those from `bounds[i - 1]` on, and below `bounds[i]`. */
interface Bins {
  readonly sense: string;
  readonly bounds: readonly number[];
  readonly binOfRow: Uint8Array;
  /** Whether the sense has only whole values, so that "below 3" can be written as "at most 2". */
  readonly isWhole: boolean;
}

/** Each step tries only some of the candidates, since a rule that matters will still matter at the next. */
const MOST_TRIED = { pairs: 40, choiceSenses: 8, thresholds: 8, parents: 40, senses: 64 };
const MOST_CONDITIONS = 2;
/** A sense with many values is cut at these quantiles. The outer ones are there for rare dangers. */
const QUANTILES = [0.02, 0.06, 0.125, 0.25, 0.375, 0.5, 0.625, 0.75, 0.875, 0.94, 0.98];
const ROWS_FOR_QUANTILES = 256;
const GOLDEN_RATIO = (1 + Math.sqrt(5)) / 2;
/** There are far more rules with one more part, so chance alone flatters the best of them by about this factor. */
const PRICE_OF_A_PART = 1.15;
const PRICE_OF_OBSCURITY = 1.08;
/** Added to the variance of a condition's share of the decisions, so that a handful of them proves nothing. */
const LEAST_SHARE = 0.005;

/** The best first. */
export function promisingRules(table: Table, rules: readonly PolicyRule[], search: Search): Draft[] {
  const { vocabulary, roller, regressorOf, residuals, leastEvidence } = search;
  if (search.mostNewRules === 0) return [];
  const { verb } = table;
  const ofInputs = [...((search.allows ? undefined : vocabulary.inputs.get(verb)?.values()) ?? [])].map((input) => ({
    do: verb,
    input,
  }));
  const usable = (list: SenseList | undefined, field: "per" | "when"): string[] =>
    [...(list?.indexes.keys() ?? [])].filter((sense) => search.allows?.[field](sense) ?? true);
  const ofSenses = usable(vocabulary.ofOptions.get(verb), "per").map((per) => ({ do: verb, per }));
  const pairs = ofInputs.flatMap((one) => ofSenses.map((other) => ({ ...one, ...other })));
  const thresholds = sampleOf(
    roller,
    ofSenses.filter(({ per }) => isOfChoice(per)),
    MOST_TRIED.choiceSenses,
  ).flatMap((draft) => {
    const { bounds, isWhole } = boundsOf(table.columnOf(draft));
    const conditions = bounds.length > 1 ? bounds.flatMap((bound) => sidesOf(draft.per, bound, isWhole)) : [];
    return sampleOf(roller, conditions, MOST_TRIED.thresholds).map((condition) => ({ do: verb, when: [condition] }));
  });
  const bins = sampleOf(roller, usable(vocabulary.ofStandpoints, "when"), Infinity)
    .map((sense) => binsOf(table, sense))
    .filter(({ bounds }) => bounds.length > 0)
    .slice(0, MOST_TRIED.senses);

  const present = rules
    .map(({ weight, ...draft }) => draft)
    .filter(({ when = [], per }) => when.length < MOST_CONDITIONS && (per || !search.allows));
  const drafts: Draft[] = [...ofInputs, ...ofSenses, ...thresholds, ...sampleOf(roller, pairs, MOST_TRIED.pairs)];
  const parents = new Set([...present, ...sampleOf(roller, drafts, MOST_TRIED.parents)]);
  return [...present, ...drafts]
    .map((draft) => bestVariantOf(draft, regressorOf(draft), residuals, parents.has(draft) ? bins : []))
    .filter(({ evidence }) => evidence >= leastEvidence)
    .sort((a, b) => b.evidence - a.evidence)
    .map(({ draft }) => draft);
}

/** The draft as it is, or with the one condition that gives the most evidence. */
function bestVariantOf(
  draft: Draft,
  regressor: Float64Array,
  residuals: Float64Array,
  allBins: readonly Bins[],
): { draft: Draft; evidence: number } {
  const [rows, scores, variances]: number[][] = [[], [], []];
  let [total, totalVariance] = [0, Number.MIN_VALUE];
  for (let row = 0; row < regressor.length; row++) {
    if (Math.abs(regressor[row]) < 0.01) continue;
    const score = regressor[row] * residuals[row];
    // Half is what was observed, and half what residuals of size 1 would give, which is steadier for few rows.
    const variance = (score * score + regressor[row] * regressor[row]) / 2;
    rows.push(row);
    total += scores[scores.push(score) - 1];
    totalVariance += variances[variances.push(variance) - 1];
  }
  const { input, per, when = [] } = draft;
  const parts = when.length + Number(input !== undefined && per !== undefined);
  const price = PRICE_OF_A_PART ** parts * PRICE_OF_OBSCURITY ** (per === undefined ? 0 : obscurityOf(per));
  let best = { draft, evidence: (PRICE_OF_A_PART * Math.abs(total)) / Math.sqrt(totalVariance) / price };
  for (const { sense, bounds, binOfRow, isWhole } of allBins) {
    const fullPrice = price * PRICE_OF_OBSCURITY ** obscurityOf(sense);
    const consider = (score: number, variance: number, condition: PolicyCondition): void => {
      const evidence = Math.abs(score) / Math.sqrt(variance + LEAST_SHARE * totalVariance) / fullPrice;
      if (evidence > best.evidence) best = { draft: { ...draft, when: [...when, condition] }, evidence };
    };
    const [sums, squares] = [new Float64Array(bounds.length + 1), new Float64Array(bounds.length + 1)];
    for (let index = 0; index < rows.length; index++) {
      const bin = binOfRow[rows[index]];
      sums[bin] += scores[index];
      squares[bin] += variances[index];
    }
    let [below, varianceBelow] = [0, 0];
    for (const [bin, bound] of bounds.entries()) {
      below += sums[bin];
      varianceBelow += squares[bin];
      const [isBelow, isAbove] = sidesOf(sense, bound, isWhole);
      consider(below, varianceBelow, isBelow);
      consider(total - below, totalVariance - varianceBelow, isAbove);
    }
  }
  return best;
}

function binsOf({ valuesOf }: Table, sense: string): Bins {
  const values = valuesOf(sense);
  const { bounds, isWhole } = boundsOf(values);
  const binOfRow = new Uint8Array(bounds.length > 0 ? values.length : 0);
  for (let row = 0; row < binOfRow.length; row++) {
    let bin = 0;
    while (bin < bounds.length && values[row] >= bounds[bin]) bin++;
    binOfRow[row] = bin;
  }
  return { sense, bounds, binOfRow, isWhole };
}

function boundsOf(values: Float32Array): Pick<Bins, "bounds" | "isWhole"> {
  const count = Math.min(values.length, ROWS_FOR_QUANTILES);
  // Multiples of the golden ratio spread the rows evenly, and fall in step with no period in them.
  const sorted = Float32Array.from({ length: count }, (_, index) =>
    count === values.length ? values[index] : values[Math.floor(((index * GOLDEN_RATIO) % 1) * values.length)],
  ).sort();
  const distinct = [...new Set(sorted)];
  const cuts =
    distinct.length <= QUANTILES.length + 1 ? distinct : QUANTILES.map((share) => sorted[Math.floor(share * count)]);
  const isWhole = distinct.every(Number.isInteger);
  // A bound on other values lies a little below one of them, so that none is on both sides of it.
  return { bounds: [...new Set(isWhole ? cuts : cuts.map(justBelow))].filter((bound) => bound > sorted[0]), isWhole };
}

function sidesOf(sense: string, bound: number, isWhole: boolean): [below: PolicyCondition, above: PolicyCondition] {
  return [
    { sense, atMost: isWhole ? bound - 1 : bound },
    { sense, atLeast: bound },
  ];
}

function justBelow(value: number): number {
  return Number((value - Math.max(0.01, Math.abs(value) * 0.05)).toPrecision(2));
}

function sampleOf<Value>(roller: Roller, values: readonly Value[], count: number): Value[] {
  return values
    .map((value) => ({ value, lot: rollFraction(roller) }))
    .sort((a, b) => a.lot - b.lot)
    .slice(0, count)
    .map(({ value }) => value);
}
