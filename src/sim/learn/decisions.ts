import type { Data } from "../../index.js";
import { isWithin, softmax } from "../policy/bot.js";
import { hasInput, type Option, type Standpoint } from "../policy/options.js";
import type { Policy, PolicyRule } from "../policy/policy.js";
import { isOfChoice } from "../policy/senses.js";
import type { Vocabulary } from "./vocabulary.js";

// Decisions are recorded with every sense of the vocabulary, so that a rule can be tried on them without another run.

/** A rule that has no weight yet. */
export type Draft = Omit<PolicyRule, "weight">;

export interface Decision {
  readonly verb: string;
  /** By the index of the sense in `ofStandpoints`. */
  readonly senses: Float32Array;
  /** For each sense in `ofOptions`, its value for each option. */
  readonly optionSenses: Float32Array;
  readonly inputs: readonly Data[];
  /** 0 for doing nothing, and otherwise the option's number from 1. */
  readonly chosen: number;
  /** The chance with which that was chosen. A decision that the explorer made has none. */
  readonly chance?: number;
  /** How much better the run went from here than was expected, in standard deviations. */
  advantage: number;
}

/**
 * The decisions on one verb, laid out for arithmetic. A column has an entry for each alternative of each decision: first
 * for doing nothing, and then for each option.
 */
export interface Table {
  readonly verb: string;
  readonly decisions: readonly Decision[];
  /** Where each decision begins in a column, and last the column's length. */
  readonly starts: Int32Array;
  /** The value of a sense of the standpoint at each decision. */
  valuesOf(sense: string): Float32Array;
  /** What the rule would add to each score if its weight were 1. */
  columnOf(rule: Draft): Float32Array;
}

/** A table keeps only its latest decisions if its columns would be longer than about this. */
const MOST_ENTRIES = 200_000;

/** Several decisions in a row are often made from one standpoint. */
const sensesAt = new WeakMap<Standpoint, Float32Array>();

export function recordDecision(
  { ofStandpoints, ofOptions }: Vocabulary,
  verb: string,
  standpoint: Standpoint,
  options: readonly Option[],
  chosen: number,
  chance?: number,
): Decision {
  const senses = sensesAt.get(standpoint) ?? new Float32Array(ofStandpoints.senses.map((sense) => sense(standpoint)));
  sensesAt.set(standpoint, senses);
  const list = ofOptions.get(verb)?.senses ?? [];
  const optionSenses = new Float32Array(list.length * options.length);
  let index = 0;
  for (const sense of list) for (const option of options) optionSenses[index++] = sense(standpoint, option);
  return { verb, senses, optionSenses, inputs: options.map(({ input }) => input), chosen, chance, advantage: 0 };
}

/** The policy with a change made to the rules of each verb on which there are decisions. */
export function revised(
  policy: Policy,
  vocabulary: Vocabulary,
  decisions: readonly Decision[],
  change: (table: Table, rules: readonly PolicyRule[]) => readonly PolicyRule[],
): Policy {
  const rules = [...new Set(policy.rules.map((rule) => rule.do))].flatMap((verb) => {
    const [table, own] = [tableOf(vocabulary, verb, decisions), policy.rules.filter((rule) => rule.do === verb)];
    return table.decisions.length > 0 ? change(table, own) : own;
  });
  return { ...policy, rules };
}

export function tableOf(vocabulary: Vocabulary, verb: string, all: readonly Decision[]): Table {
  const own = all.filter((decision) => decision.verb === verb);
  const entries = own.reduce((sum, { inputs }) => sum + 1 + inputs.length, 0);
  const decisions = own.slice(-Math.ceil((own.length * MOST_ENTRIES) / entries));
  const starts = new Int32Array(decisions.length + 1);
  for (const [row, { inputs }] of decisions.entries()) starts[row + 1] = starts[row] + 1 + inputs.length;
  const [values, columns] = [new Map<string, Float32Array>(), new Map<string, Float32Array>()];

  // A sense that was found after a decision was recorded counts as 0 in it.
  const valuesOf = (sense: string): Float32Array => {
    const index = vocabulary.ofStandpoints.indexes.get(sense) ?? -1;
    const known = values.get(sense) ?? new Float32Array(decisions.map(({ senses }) => senses[index] ?? 0));
    values.set(sense, known);
    return known;
  };
  const plainColumn = ({ input, per }: Draft): Float32Array => {
    const column = new Float32Array(starts[decisions.length]);
    const index = per === undefined ? -1 : (vocabulary.ofOptions.get(verb)?.indexes.get(per) as number);
    for (let row = 0; row < decisions.length; row++) {
      const { inputs, optionSenses } = decisions[row];
      const first = index * inputs.length;
      if (first >= optionSenses.length) continue;
      for (let option = 0; option < inputs.length; option++)
        column[starts[row] + 1 + option] =
          first < 0 ? Number(hasInput(inputs[option], input)) : optionSenses[first + option];
    }
    return column;
  };
  const makeColumn = (draft: Draft): Float32Array => {
    const { input, per, when = [] } = draft;
    if (when.length === 0 && !(input && per)) return plainColumn(draft);
    const column = columnOf({ do: verb, per }).slice();
    const mask = columnOf({ do: verb, input });
    for (let index = 0; index < column.length; index++) column[index] *= mask[index];
    for (const condition of when) {
      if (isOfChoice(condition.sense)) {
        const readings = columnOf({ do: verb, per: condition.sense });
        for (let index = 0; index < column.length; index++)
          if (!isWithin(readings[index], condition)) column[index] = 0;
      } else {
        const readings = valuesOf(condition.sense);
        for (let row = 0; row < decisions.length; row++)
          if (!isWithin(readings[row], condition))
            for (let index = starts[row]; index < starts[row + 1]; index++) column[index] = 0;
      }
    }
    return column;
  };
  const columnOf = (rule: Draft): Float32Array => {
    const key = keyOf(rule);
    const column = columns.get(key) ?? makeColumn(rule);
    columns.set(key, column);
    return column;
  };
  return { verb, decisions, starts, valuesOf, columnOf };
}

/** It is the same for two rules that differ only in their weight. */
export function keyOf({ do: verb, input, per, when = [] }: Draft): string {
  return JSON.stringify([verb, input, per, when]);
}

/** Whether it is the rule that every verb has, which gives all its options the same weight. */
export function isPlain({ input, per, when }: Draft): boolean {
  return (input ?? per ?? when) === undefined;
}

export function meanOf(values: readonly number[]): number {
  return values.reduce((sum, value) => sum + value, 0) / values.length;
}

export function scoresIn({ starts, decisions, columnOf }: Table, rules: readonly PolicyRule[]): Float64Array {
  const scores = new Float64Array(starts[decisions.length]);
  for (const rule of rules) {
    const column = columnOf(rule);
    for (let index = 0; index < scores.length; index++) scores[index] += rule.weight * column[index];
  }
  return scores;
}

/** The chance of each alternative under these rules. */
export function chancesIn(table: Table, rules: readonly PolicyRule[]): Float64Array {
  const { starts, decisions } = table;
  const chances = scoresIn(table, rules);
  for (let row = 0; row < decisions.length; row++) softmax(chances, starts[row], starts[row + 1]);
  return chances;
}

/**
 * For each decision, the column's entry for what was chosen less its expected entry. That is the derivative of the
 * choice's log-probability by the weight of the column's rule.
 */
export function gradientOf({ starts, decisions }: Table, chances: Float64Array, column: Float32Array): Float64Array {
  const gradient = new Float64Array(decisions.length);
  for (let row = 0; row < decisions.length; row++) {
    let expected = 0;
    for (let index = starts[row] + 1; index < starts[row + 1]; index++) expected += chances[index] * column[index];
    gradient[row] = column[starts[row] + decisions[row].chosen] - expected;
  }
  return gradient;
}
