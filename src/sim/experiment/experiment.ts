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
 * The error with which a question rejects.
 *
 * @example
 * const result = await simulate(scenario).catch((error: QuestionError<Simulation>) => error.partial);
 */
export interface QuestionError<Result> extends Error {
  /** The answer from the runs that had finished, with `interrupted` set. It is absent if no run had finished. */
  readonly partial?: Result;
}

/** A scenario with some changes made to it, ready to play. */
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

/** Returns `undefined` if the changes make the scenario invalid. */
export function validVariant(base: Prepared, changes: Changes): Variant | undefined {
  return unlessItThrows(() => variantOf(base, changes));
}

/** The warnings and diagnostics that come with the answer to every question. */
export interface Warned {
  /** Signs that the scenario may not do what its author meant. */
  readonly warnings: readonly string[];
  /** How often the players sent each type of action, over all the runs that were played. */
  readonly actions: Coverage;
  /** The metrics that could only be 0, such as those of hunts when no run had an entity. Tables leave them out. */
  readonly inapplicableMetrics: readonly string[];
}

/** The state of a question in progress, which all of its stages share. */
export interface Experiment {
  readonly base: Prepared;
  readonly plan: Plan;
  readonly executor: Executor;
  readonly warnings: Set<string>;
  /** The runs that count towards the answer, over all variants. */
  runsPlayed: number;
  /** An estimate of all the runs that the question will play. Only the progress uses it. */
  expectedRuns: number;
  /** Set by an abort or a failure. No run is played after that. */
  isInterrupted: boolean;
  /** Everything that the game observed in any run. */
  readonly observed: Set<string>;
  readonly coverage: CoverageTally;
  /** The announcements that would end a run, and some that the runs made, for the warning of a missed ending. */
  endings: { readonly awaited: readonly string[]; readonly announced: readonly string[] };
  failure?: { readonly error: unknown };
}

/** A sweep may have a thousand variants, each with a fault of its own. */
const MOST_WARNINGS = 20;

/**
 * Runs a question's `work`, and then closes its threads or connection. To `work`, a failed run looks like an
 * interruption, so it builds an answer from the runs that it has. The error is then thrown with that answer as its
 * `partial`.
 */
export async function runExperiment<Result>(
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

/** The warnings that need no run. They are cached, since a script may ask for thousands of single runs. */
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

/**
 * Calls `make`. If that throws, the experiment fails and the result is `undefined`. Work between runs, such as making
 * the next variant, goes through this so that an error does not lose the finished runs.
 */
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

/** Compared variants must have the same metrics, and only those with an objective have `won`. */
export function expectSameMetrics([first, ...others]: readonly Variant[]): void {
  const odd = others.find(({ prepared }) => prepared.metrics.length !== first.prepared.metrics.length);
  if (odd === undefined) return;
  const message = "only some of the variants have one, so they cannot be compared. Give all an objective, or none.";
  throw faultsError("invalidScenario", `with ${describeChanges(odd.changes)}`, [{ path: ["objective"], message }]);
}
