import { distinctBy } from "../../moves/things.js";
import type { Edit } from "./edits.js";
import { meanOf } from "./grade.js";
import { type Notes, type Rules, shuffled } from "./notes.js";
import { gradesOf, type Training } from "./training.js";

// How lists and edits are told apart with few runs. All that are compared play the same seeds.

/** An edit, with what it gained on each seed so far. */
export interface Trial {
  readonly edit: Edit;
  readonly gains: number[];
}

/** Seven edits fill a design of eight lists. With more at once, too few of the lists would play well. */
export const MOST_TRIALS = 7;
const SEEDS = { first: 2, mostAtOnce: 16, aDesign: 4 };
/** The seeds of each stage. After each, about the worse half is left out. */
const SCREENING_SEEDS = [1, 1, 2];
/** A smaller gain is not worth a longer list. */
const LEAST_GAIN = 0.008;

/** Successive halving, by thirds. */
export async function bestOf(training: Training, lists: readonly Rules[]): Promise<Rules> {
  let field = distinctBy(lists, (rules) => JSON.stringify(rules)).map((rules) => ({ rules, total: 0 }));
  for (let seeds = SEEDS.first; field.length > 1; seeds = Math.min(SEEDS.mostAtOnce, 2 * seeds)) {
    const grades = await gradesOf(
      training,
      field.map(({ rules }) => rules),
      seeds,
    );
    if (grades === undefined) break;
    for (const [index, entry] of field.entries()) entry.total += seeds * meanOf(grades[index]);
    field = field.sort((a, b) => b.total - a.total).slice(0, Math.ceil(field.length / 3));
  }
  return field[0].rules;
}

/** Most edits are ruinous, which a few runs show. It gives the most promising, each as a trial that begins anew. */
export async function screen(training: Training, best: Rules, edits: readonly Edit[]): Promise<Trial[] | undefined> {
  let field = edits.map((edit): Trial => ({ edit, gains: [] }));
  for (const seeds of edits.length > 0 ? SCREENING_SEEDS : []) {
    const [own, ...grades] = (await gradesOf(training, [best, ...field.map(({ edit }) => edit(best))], seeds)) ?? [];
    if (own === undefined) return undefined;
    for (const [index, { gains }] of field.entries())
      gains.push(...grades[index].map((grade, seed) => grade - own[seed]));
    field = field.sort((a, b) => meanOf(b.gains) - meanOf(a.gains)).slice(0, Math.ceil(field.length / 2) + 1);
  }
  // The gains that chose an edit would flatter it.
  return field.filter((trial) => tOf(trial) > -0.5).map(({ edit }) => ({ edit, gains: [] }));
}

/**
 * Adds to each trial's gains, and tells whether it could. It is a fractional factorial design: each edit is in half of the
 * lists, and any two are together in a quarter. So every run bears on every edit, which takes a quarter of the runs that
 * trying them one by one would.
 */
export async function tryTogether(training: Training, notes: Notes, best: Rules, trials: Trial[]): Promise<boolean> {
  // In another order each time, so that what two edits do together is not always put down to the same third.
  const columns = shuffled(notes, trials);
  const lists = Array.from({ length: 2 ** (32 - Math.clz32(columns.length)) }, (_, row) =>
    columns.reduce((rules, { edit }, column) => (isInDesign(row, column) ? edit(rules) : rules), best),
  );
  const grades = await gradesOf(training, lists, SEEDS.aDesign);
  if (grades === undefined) return false;
  for (const [column, { gains }] of columns.entries()) {
    for (const seed of grades[0].keys())
      gains.push(2 * meanOf(grades.map((own, row) => (isInDesign(row, column) ? own[seed] : -own[seed]))));
  }
  return true;
}

/** An entry of Sylvester's Hadamard matrix: whether the two numbers have an odd count of bits in common. */
function isInDesign(row: number, column: number): boolean {
  return (row & (column + 1)).toString(2).replaceAll("0", "").length % 2 === 1;
}

/** Few seeds must agree closely. After many, even a wrong verdict costs little, since the edit cannot be far behind. */
export function isProven(trial: Trial): boolean {
  const seeds = trial.gains.length;
  return meanOf(trial.gains) > LEAST_GAIN && tOf(trial) > (seeds < 8 ? 4 : seeds < 32 ? 2.2 : 1.5);
}

/** The longer a trial takes, the better it must look to keep its place. None takes more than about 50 seeds. */
export function isHopeless(trial: Trial): boolean {
  return (
    tOf(trial) <= 0.04 * trial.gains.length - 0.2 || (trial.gains.length >= 16 && meanOf(trial.gains) <= LEAST_GAIN)
  );
}

/** The mean gain in standard errors. */
function tOf({ gains }: Trial): number {
  const mean = meanOf(gains);
  const variance = meanOf(gains.map((gain) => (gain - mean) * (gain - mean)));
  return mean / Math.sqrt((variance + Number.EPSILON) / (gains.length - 1));
}
