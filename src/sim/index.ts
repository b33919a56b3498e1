export type { ActionCounts } from "../moves/player-actions.js";
export type { RunStory } from "./batches/batch.js";
export * from "./bots/index.js";
export type { SpentAnswer } from "./experiment/adaptive.js";
export type { Amount } from "./experiment/amounts.js";
export type { QuestionError, Warned } from "./experiment/experiment.js";
export type { Answer } from "./experiment/measure.js";
export type { Progress, RunRow, SimulateOptions } from "./experiment/options.js";
export type { Measurement } from "./experiment/totals.js";
export type { ExplorationFinding, ExplorationKind, PlayedMoves } from "./explore/explorer.js";
export { type Changes, changeScenario } from "./loading/changes.js";
export { camper, fighter, investigator, sneaker, thief, unprotected, warden } from "./loading/games.js";
export { loadScenario } from "./loading/load.js";
export { type ParseScenarioOptions, parseScenario } from "./loading/parse.js";
export type { Coverage } from "./play/coverage.js";
export type { Killer } from "./play/run.js";
export { assertBalance, type Bounds } from "./questions/assert-balance.js";
export { type Audit, type AuditGoal, audit } from "./questions/audit/audit.js";
export type { SkippedCheck } from "./questions/audit/checklist.js";
export type { FindingKind } from "./questions/audit/checks.js";
export type { Finding } from "./questions/audit/judge.js";
export type { Worth } from "./questions/audit/worth.js";
export { compareAgainst } from "./questions/baseline/against.js";
export { type Drift, driftsOf } from "./questions/baseline/drifts.js";
export { type Baseline, loadBaseline, saveBaseline } from "./questions/baseline/format.js";
export { recordBaseline } from "./questions/baseline/record.js";
export { type ComparedVariant, type Comparison, compare, type DifferenceRange } from "./questions/compare.js";
export { type Exploration, type ExplorationOptions, type ExploreGoal, explore } from "./questions/explore.js";
export type { KnobValue, KnobValues } from "./questions/grid.js";
export type { KnobVerdict } from "./questions/rank/effects.js";
export type { SkippedKnob } from "./questions/rank/factors.js";
export { type RankedKnob, type RankGoal, type Ranking, rank } from "./questions/rank/rank.js";
export { type RunScenarioOptions, runScenario, type ScenarioRun } from "./questions/run.js";
export { type RunnerUp, type Search, type SearchEntry, type SearchGoal, search } from "./questions/search.js";
export { type Simulation, simulate } from "./questions/simulate.js";
export { type Sweep, type SweepPoint, sweep } from "./questions/sweep.js";
export type { JointGoal, JointTuning } from "./questions/tune/joint/joint.js";
export type { KnobRange, TunedKnob } from "./questions/tune/joint/knobs.js";
export type { Target, TunedTarget } from "./questions/tune/joint/targets.js";
export { type FullGoal, type Goal, type Trial, type Tuning, tune } from "./questions/tune/tune.js";
export type { QuestionResult } from "./report/presentations.js";
export { type ReportOptions, renderReport } from "./report/report.js";
export type {
  ByMetric,
  Draws,
  FinishedRun,
  Metric,
  PlayerOutcome,
  RunRecord,
  StandardMetricName,
} from "./scenario/metrics.js";
export type { ScenarioModule } from "./scenario/module.js";
export type {
  BotChoice,
  MapChoice,
  OneOf,
  Placement,
  Scatter,
  Scenario,
  ScenarioItem,
  ScenarioLight,
  ScenarioMonster,
  ScenarioPick,
  ScenarioPlayer,
} from "./scenario/scenario.js";
export type { HeatMap } from "./stats/heat.js";
export type { Estimate } from "./stats/intervals.js";
export type { HistogramBar, Quantiles } from "./stats/sketch.js";
export type { SurvivalPoint } from "./stats/survival.js";
export type { ExtremeRun, MetricSummary } from "./stats/tally.js";
export { type RenderReplayOptions, renderReplay, renderRun } from "./watch/watch.js";
export { describeEvent } from "./words/describe.js";
