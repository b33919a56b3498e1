import { type GameSetup, type GameState, lightAt, WardlightError } from "../../index.js";
import { printable, show } from "../../kernel/text.js";
import { messageOf, wrongReturn } from "../scenario/faults.js";
import type { PlayerOutcome, RunRecord } from "../scenario/metrics.js";
import { isRulesetFailure, isStock } from "../scenario/rules.js";
import { cellsOf, type LightSums, lightSampler, zeroPerCell } from "../stats/heat.js";
import { stepWithin } from "../system/watchdog.js";
import { expectBots } from "./line-up.js";
import { discardWorkingCopies, openRun, opensWithUsersCode } from "./opening.js";
import type { NamedMetric, Prepared } from "./prepare.js";
import { type Decider, takeThought } from "./referee.js";
import { advance, type BotPlayer, type Killer, perform, playerIn, type Run, startRun } from "./run.js";

export const DEFAULT_TIMEOUT_MS = 5000;
/** With `world.turnMs: null` the host ends the turns, and here the runner is the host. */
const HOST_TURN_MS = 1000;

interface PlayOptions {
  readonly timeoutMs: number;
  readonly samplesLight?: boolean;
  /** Called after each round. */
  readonly onRound?: (run: Run) => void;
}

export interface Played {
  readonly record: RunRecord;
  readonly setup: GameSetup;
  readonly actions: Run["actions"];
  readonly refusals: Run["refusals"];
  /** What killed each player, if anything did. */
  readonly killers: readonly (Killer | undefined)[];
  /** One for each of the scenario's metrics. */
  readonly values: readonly (number | boolean)[];
  readonly deaths: Run["deaths"];
  /** Whether the run left the scenario's map for another floor. */
  readonly leftMap: boolean;
  readonly light?: LightSums;
}

/** The run that is being played. */
interface RunUnderWay {
  readonly seed: number | string;
  /** Absent until the run has been opened. */
  run?: Run;
  light?: LightSums;
  sampleLight?: (state: GameState) => void;
}

/** Plays one run to its end and measures it. */
export function play(prepared: Prepared, seed: number | string, options: PlayOptions): Played {
  const runs: Played[] = [];
  playEach(prepared, [seed], options, runs, (run) => run);
  return runs[0];
}

/**
 * Plays the seeds in turn under one watchdog, and appends `keep(run)` to `kept` for each. If this throws, `kept` still
 * holds the finished runs. Any failure of the user's code is reported with its seed. A run that times out is played
 * once more before it counts as hung, since the timer keeps running while the process is suspended.
 */
export function playEach<Kept>(
  prepared: Prepared,
  seeds: readonly (number | string)[],
  options: PlayOptions,
  kept: Kept[],
  keep: (run: Played) => Kept,
): void {
  expectBots(prepared.scenario);
  let current: RunUnderWay | undefined;
  const takeStep = (): boolean => {
    current ??= { seed: seeds[kept.length] };
    const played = takeStepOf(current, prepared, options);
    if (played === undefined) return true;
    current = undefined;
    return kept.push(keep(played)) < seeds.length;
  };
  for (let hungAt = -1; kept.length < seeds.length; hungAt = kept.length) {
    if (stepWithin(options.timeoutMs, takeStep)) return;
    discardWorkingCopies(prepared.scenario);
    if (hungAt === kept.length) {
      throw hangOf(prepared, seeds[hungAt], current?.run, options.timeoutMs);
    }
    current = undefined;
  }
}

/** Does the next step of a run: opens it, plays one round, or measures it. Only that last step returns a result. */
function takeStepOf(
  current: RunUnderWay,
  prepared: Prepared,
  { samplesLight, onRound }: PlayOptions,
): Played | undefined {
  const { seed, run, light } = current;
  if (run === undefined) {
    const cells = cellsOf(prepared.scenario.map);
    current.light = samplesLight ? { samples: 0, totals: zeroPerCell(cells) } : undefined;
    current.sampleLight = current.light && lightSampler(cells, current.light);
    current.run = beginRun(prepared, seed);
    return undefined;
  }
  try {
    if (isOver(run)) return { ...measure(run), light };
    if (run.floorsEntered === 0) current.sampleLight?.(run.state);
    playRound(run);
    onRound?.(run);
    return undefined;
  } catch (error) {
    throw failureOf(run, error);
  }
}

/** Opens a run and starts it. If the user's code is to blame for a failure, the error names the seed. */
export function beginRun(prepared: Prepared, seed: number | string): Run {
  try {
    return startRun(prepared, seed, openRun(prepared, seed));
  } catch (error) {
    // With a ruleset or a generator the floor may depend on the seed, so even a fault of the scenario needs the seed.
    if (!opensWithUsersCode(prepared) || !(error instanceof WardlightError)) throw error;
    throw runFailure(seed, isRulesetFailure(error) ? blameRuleset(error) : `in the ${error.message}`, error);
  }
}

export function isOver({ prepared, state, players, endedBy }: Run): boolean {
  const { afterMs, onFirstDeath, onFirstEscape } = prepared.scenario.end;
  return (
    endedBy !== undefined ||
    state.timeMs >= afterMs ||
    players.every(({ fate }) => fate !== "alive") ||
    players.some(({ fate }) => (onFirstDeath && fate === "died") || (onFirstEscape && fate === "escaped"))
  );
}

/** Each bot acts, and then the time that their actions took passes. */
export function playRound(run: Run, decide?: Decider): void {
  const { pace, end } = run.prepared.scenario;
  const startMs = run.state.timeMs;
  const spanMs = Math.min(pace.thinkMs, end.afterMs - startMs);
  for (const player of run.players) takeThought(run, player, spanMs, decide);
  const present = run.players.filter(({ fate }) => fate === "alive");
  const wasLit = present.map((player) => lightAt(run.state, playerIn(run, player).position) > 0);
  if (!isOver(run)) passTime(run, spanMs);

  for (const [index, player] of present.entries()) {
    if (player.fate === "alive") player.timeAliveMs = run.state.timeMs;
    if (wasLit[index]) player.timeInLightMs += player.timeAliveMs - startMs;
  }
}

function passTime(run: Run, ms: number): void {
  const turnsDue = (): number => Math.floor(run.state.timeMs / HOST_TURN_MS);
  const firstTurn = turnsDue();
  const before = run.state;
  advance(run, ms);
  run.tracker = run.tracker?.afterTime(before, run.state);
  if (run.state.config.world.turnMs !== null) return;
  // Turns are counted by the clock and not by `state.turn`, since a ruleset may refuse to end a turn.
  for (let turn = firstTurn; turn < turnsDue() && run.endedBy === undefined; turn++) perform(run, { type: "endTurn" });
}

function measure(run: Run): Played {
  const { actions, refusals, prepared, deaths, players } = run;
  const { setup } = run.opening;
  const record = recordOf(run);
  const values = prepared.metrics.map((metric) => valueIn(run, record, metric));
  return {
    record,
    setup,
    actions,
    refusals,
    killers: players.map(({ killer }) => killer),
    values,
    deaths,
    leftMap: run.floorsEntered > 0,
  };
}

/** Measures one of the scenario's metrics, as if the run ended now. */
export function metricOf(run: Run, name: string): number {
  const metric = run.prepared.metrics.find((each) => each.name === name) as NamedMetric;
  const value = valueIn(run, recordOf(run), metric);
  run.running = undefined;
  return Number(value);
}

function recordOf({ seed, state, events, players, endedBy, opening: { draws } }: Run): RunRecord {
  return { seed, state, events, players: players.map(outcomeOf), ...(endedBy && { endedBy }), ...(draws && { draws }) };
}

function outcomeOf({ id, bot, fate, timeAliveMs, timeInLightMs, won }: BotPlayer): PlayerOutcome {
  return { id, bot, fate, timeAliveMs, timeInLightMs, ...(won !== undefined && { won }) };
}

function valueIn(run: Run, record: RunRecord, metric: NamedMetric): number | boolean {
  if (metric.builtIn) return metric.builtIn.measure(record, run.prepared.scenario.end.afterMs);
  run.running = metric.name;
  const value: unknown = metric.measure.call(undefined, record);
  if (typeof value !== "boolean" && !Number.isFinite(value)) {
    throw wrongReturn(value, "Return a finite number, true or false.");
  }
  // Adding 0 turns -0 into 0, as JSON does when it carries results between machines.
  return typeof value === "number" ? value + 0 : (value as boolean);
}

/** Wraps an error from a run in one that names the seed, the game time, and whose code threw it. */
export function failureOf(run: Run, error: unknown): WardlightError {
  if (isRulesetFailure(error)) return runFailure(run.seed, blameRuleset(error), error);
  return runFailure(run.seed, blame(run.prepared, run, `failed: ${messageOf(error)}`), error);
}

export function hangOf(prepared: Prepared, seed: number | string, run: Run | undefined, timeoutMs: number): Error {
  const what = `hung: it had not returned after ${timeoutMs} ms. Look for an endless loop, or raise the timeout.`;
  return runFailure(seed, blame(prepared, run, what));
}

/** Says when it happened, whose code was running, and `what` that code did. `run` is `undefined` during the opening. */
function blame({ rules, scenario }: Prepared, run: Run | undefined, what: string): string {
  const running = run?.running;
  let culprit = isStock(rules) ? "the game" : `the ruleset ${show(rules.name)}`;
  if (run === undefined && scenario.mapChoices)
    culprit = isStock(rules) ? "the map's generator" : `${culprit} or the map's generator`;
  if (typeof running === "object") culprit = `the bot ${show(running.bot)} of ${show(running.id)}`;
  if (typeof running === "string") culprit = `the metric ${show(running)}`;
  return `at ${run?.state.timeMs ?? 0} ms: ${culprit} ${what}`;
}

/** The core's message names the function and the time. Its index into our spawns means nothing to a user. */
function blameRuleset({ message }: WardlightError): string {
  return `in the ruleset ${message.replace(/^run: actions\[\d+\]: /, "")}`;
}

function runFailure(seed: number | string, details: string, cause?: unknown): WardlightError {
  const message = `seed ${printable(String(seed))}, ${details}`;
  return new WardlightError("runFailed", message, [], cause === undefined ? undefined : { cause });
}
