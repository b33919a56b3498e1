import { unlessItThrows } from "../../kernel/errors.js";
import { faultsError } from "../../kernel/validate.js";
import type { Executor, Row, RunStory } from "../batches/batch.js";
import { openExecutor } from "../batches/executor.js";
import { type Changes, changeScenario, describeChanges } from "../loading/changes.js";
import { fewNames, missedEndings } from "../loading/missed-endings.js";
import { preparedOf } from "../loading/parse.js";
import { addCoverage, type Coverage, type CoverageTally, coverageOf, neverAccepted } from "../play/coverage.js";
import { awaitedAnnouncements } from "../play/endings.js";
import type { Prepared } from "../play/prepare.js";
import type { ByMetric } from "../scenario/metrics.js";
import type { Plan } from "./options.js";

/**
 * What a question rejects with.
 *
 * @example
 * const result = await simulate(scenario).catch((error: QuestionError<Simulation>) => error.partial);
 */
export interface QuestionError<Result> extends Error {
  /** The answer from the runs that had finished, with `interrupted` set. It is absent if none had. */
  readonly partial?: Result;
}

/** A scenario as one of a question's candidates plays it. */
export interface Variant {
  readonly prepared: Prepared;
  readonly changes: Changes;
}

export function variantOf(base: Prepared, changes: Changes = {}): Variant {
  return {
    prepared: Object.keys(changes).length === 0 ? base : preparedOf(changeScenario(base.scenario, changes)),
    changes,
  };
}

/** Nothing if the scenario refuses the changes. */
export function validVariant(base: Prepared, changes: Changes): Variant | undefined {
  return unlessItThrows(() => variantOf(base, changes));
}

/** What the answer to every question has. */
export interface Warned {
  /** Why the scenario may not mean what it says. */
  readonly warnings: readonly string[];
  /** How often the players sent each type of action, over all the runs that were played. */
  readonly actions: Coverage;
  /** The metrics that could be nothing but 0, such as the hunts' where no run had an entity. Tables leave them out. */
  readonly inapplicableMetrics: readonly string[];
}

/** A question in progress: what all of its playing shares. */
export interface Experiment {
  readonly base: Prepared;
  readonly plan: Plan;
  readonly executor: Executor;
  readonly warnings: Set<string>;
  /** Those that were counted, over all variants. */
  runsPlayed: number;
  /** The question's guess at all the runs that it will play, for its progress. */
  expectedRuns: number;
  /** By an abort or a failure. From then on nothing is played. */
  isInterrupted: boolean;
  /** All that the game observed in any run. */
  readonly observed: Set<string>;
  readonly coverage: CoverageTally;
  /** The announcements that would have ended the runs, and those that were made. */
  endings: { readonly awaited: readonly string[]; readonly announced: readonly string[] };
  failure?: { readonly error: unknown };
}

/** A sweep may have a thousand variants, each with a fault of its own. */
const MOST_WARNINGS = 20;

/**
 * Every question is asked through this. A failure reaches `work` as an interruption, so it builds its answer from
 * what it has, and the error is then thrown with that answer. No thread or connection is left behind.
 */
export async function conduct<Result>(
  base: Prepared,
  plan: Plan,
  work: (experiment: Experiment) => Promise<Result>,
): Promise<Result & Warned> {
  const warnings = new Set(warningsBefore(base));
  const experiment: Experiment = {
    base,
    plan,
    executor: openExecutor(base.scenario, plan),
    warnings,
    runsPlayed: 0,
    expectedRuns: 0,
    isInterrupted: false,
    observed: new Set(),
    coverage: new Map(),
    endings: { awaited: [], announced: [] },
  };
  const answer = await work(experiment).finally(experiment.executor.close);
  const actions = coverageOf(experiment.coverage, base.rules.actionTypes);
  const result = {
    ...answer,
    actions,
    inapplicableMetrics: base.game.inapplicableMetrics(experiment.observed),
    warnings: [...warnings, ...warningsAfter(experiment), ...neverAccepted(actions)].slice(0, MOST_WARNINGS),
  };
  if (experiment.failure === undefined) return result;
  const { error } = experiment.failure;
  throw experiment.runsPlayed === 0 ? error : withPartial(error, result);
}

const keptWarnings = new WeakMap<Prepared, readonly string[]>();

/** Kept, since a script may ask for thousands of single runs. */
export function warningsBefore(prepared: Prepared): readonly string[] {
  const warnings = keptWarnings.get(prepared) ?? Object.freeze(prepared.game.warningsBefore(prepared));
  keptWarnings.set(prepared, warnings);
  return warnings;
}

function warningsAfter({ base, runsPlayed, observed, endings }: Experiment): string[] {
  const ofGame = runsPlayed === 0 ? [] : base.game.warningsAfter(base, observed);
  return [...ofGame, ...missedEndings(endings.awaited, endings.announced)];
}

/** Counts a run towards the answer, and tells `onRun` of it. */
export function countRun(experiment: Experiment, { prepared, changes }: Variant, seed: string, row: Row): void {
  const { values, story, announced, observed } = row;
  experiment.runsPlayed++;
  addCoverage(experiment.coverage, row.actions);
  for (const name of observed) experiment.observed.add(name);
  if (announced !== undefined) {
    const awaited = [...new Set([...experiment.endings.awaited, ...awaitedAnnouncements(prepared.scenario)])];
    experiment.endings = { awaited, announced: fewNames([...experiment.endings.announced, ...announced], awaited) };
  }
  experiment.plan.onRun?.({ seed, changes, ...(story as RunStory), metrics: metricsOf(prepared, values) });
}

export function metricsOf({ metrics }: Prepared, values: Row["values"]): ByMetric<number> {
  return Object.fromEntries(metrics.map(({ name }, index) => [name, Number(values[index])])) as ByMetric<number>;
}

/** For what a question does between its runs and may fail at, such as making its next variant. */
export function unlessItFails<Value>(experiment: Experiment, make: () => Value): Value | undefined {
  try {
    return make();
  } catch (error) {
    fail(experiment, error);
    return undefined;
  }
}

export function fail(experiment: Experiment, error: unknown): void {
  experiment.failure ??= { error };
  experiment.isInterrupted = true;
}

/** The field is not enumerable, so that a log of the error does not print the whole answer. */
export function withPartial(error: unknown, partial: unknown): unknown {
  Reflect.defineProperty(Object(error), "partial", { value: partial, configurable: true });
  return error;
}

/** Only a scenario with an objective has `won`, and figures are set side by side metric by metric. */
export function expectSameMetrics([first, ...others]: readonly Variant[]): void {
  const odd = others.find(({ prepared }) => prepared.metrics.length !== first.prepared.metrics.length);
  if (odd === undefined) return;
  const message = "only some of the variants have one, so they cannot be compared. Give all an objective, or none.";
  throw faultsError("invalidScenario", `with ${describeChanges(odd.changes)}`, [{ path: ["objective"], message }]);
}
