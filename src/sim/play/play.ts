import { type GameSetup, type GameState, lightAt, WardlightError } from "../../index.js";
import { printable, show } from "../../kernel/text.js";
import type { PlayerOutcome, RunRecord } from "../scenario/metrics.js";
import { isRulesetFailure } from "../scenario/rules.js";
import { cellsOf, type LightSums, lightSampler, zeroPerCell } from "../stats/heat.js";
import { stepWithin, withoutExit } from "../system/watchdog.js";
import { advance, type BotPlayer, type Game, type Killer, perform, playerIn, startGame } from "./game.js";
import { discardWorkingCopies, openRun, opensWithUsersCode } from "./opening.js";
import type { NamedMetric, Prepared } from "./prepare.js";
import { noteTime } from "./progress.js";
import { takeThought } from "./referee.js";

export const DEFAULT_TIMEOUT_MS = 5000;
/** With `world.turnMs: null` the host ends the turns, and here the runner is the host. */
const HOST_TURN_MS = 1000;

export interface PlayOptions {
  readonly timeoutMs: number;
  readonly samplesLight?: boolean;
}

export interface Played {
  readonly record: RunRecord;
  readonly setup: GameSetup;
  readonly actions: Game["actions"];
  /** One for each player. */
  readonly killers: readonly (Killer | undefined)[];
  /** One for each of the scenario's metrics. */
  readonly values: readonly (number | boolean)[];
  readonly deaths: Game["deaths"];
  /** Whether it went on to another floor than the scenario's map. */
  readonly leftMap: boolean;
  readonly light?: LightSums;
}

/** The run that is being played. */
interface RunUnderWay {
  readonly seed: number | string;
  /** Not until its opening is over. */
  game?: Game;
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
 * Plays the seeds in turn under one watchdog, and adds what `keep` makes of each run to `kept`, which holds the
 * finished ones even if this throws. Whatever goes wrong in the user's code is reported with the seed. The timeout's
 * clock runs on while the process is suspended, so it counts only if the same seed hangs again.
 */
export function playEach<Kept>(
  prepared: Prepared,
  seeds: readonly (number | string)[],
  options: PlayOptions,
  kept: Kept[],
  keep: (run: Played) => Kept,
): void {
  let current: RunUnderWay | undefined;
  const takeStep = (): boolean => {
    current ??= { seed: seeds[kept.length] };
    const run = takeStepOf(current, prepared, options);
    if (run === undefined) return true;
    current = undefined;
    return kept.push(keep(run)) < seeds.length;
  };
  for (let hungAt = -1; kept.length < seeds.length; hungAt = kept.length) {
    if (withoutExit(() => stepWithin(options.timeoutMs, takeStep))) return;
    discardWorkingCopies(prepared.scenario);
    if (hungAt === kept.length) {
      const what = `hung: it had not returned after ${options.timeoutMs} ms. Look for an endless loop, or raise the timeout.`;
      throw runFailure(seeds[hungAt], blame(prepared, current?.game, what));
    }
    current = undefined;
  }
}

/** Its opening, one round, or its measuring, which gives the run. */
function takeStepOf(current: RunUnderWay, prepared: Prepared, { samplesLight }: PlayOptions): Played | undefined {
  const { seed, game, light } = current;
  if (game === undefined) {
    const cells = cellsOf(prepared.scenario.map);
    current.light = samplesLight ? { samples: 0, totals: zeroPerCell(cells) } : undefined;
    current.sampleLight = current.light && lightSampler(cells, current.light);
    current.game = begin(prepared, seed);
    return undefined;
  }
  try {
    if (isOver(game)) return { ...measure(game), light };
    if (game.floorsEntered === 0) current.sampleLight?.(game.state);
    playRound(game);
    return undefined;
  } catch (error) {
    if (isRulesetFailure(error)) throw runFailure(seed, blameRuleset(error), error);
    const what = `failed: ${printable(error instanceof Error ? error.message : String(error))}`;
    throw runFailure(seed, blame(prepared, game, what), error);
  }
}

function begin(prepared: Prepared, seed: number | string): Game {
  try {
    return startGame(prepared, seed, openRun(prepared, seed));
  } catch (error) {
    // Under a ruleset or a generator, even the floor that the scenario's actors must fit on may depend on the seed.
    if (!opensWithUsersCode(prepared) || !(error instanceof WardlightError)) throw error;
    throw runFailure(seed, isRulesetFailure(error) ? blameRuleset(error) : `in the ${error.message}`, error);
  }
}

function isOver({ prepared, state, players, endedBy }: Game): boolean {
  const { afterMs, onFirstDeath, onFirstEscape } = prepared.scenario.end;
  return (
    endedBy !== undefined ||
    state.timeMs >= afterMs ||
    players.every(({ fate }) => fate !== "alive") ||
    players.some(({ fate }) => (onFirstDeath && fate === "died") || (onFirstEscape && fate === "escaped"))
  );
}

/** Each bot acts, and then the time that their actions took passes. */
function playRound(game: Game): void {
  const { pace, end } = game.prepared.scenario;
  const startMs = game.state.timeMs;
  const spanMs = Math.min(pace.thinkMs, end.afterMs - startMs);
  for (const player of game.players) takeThought(game, player, spanMs);
  const present = game.players.filter(({ fate }) => fate === "alive");
  const wasLit = present.map((player) => lightAt(game.state, playerIn(game, player).position) > 0);
  if (!isOver(game)) passTime(game, spanMs);

  for (const [index, player] of present.entries()) {
    if (player.fate === "alive") player.timeAliveMs = game.state.timeMs;
    if (wasLit[index]) player.timeInLightMs += player.timeAliveMs - startMs;
  }
}

function passTime(game: Game, ms: number): void {
  const turnsDue = (): number => Math.floor(game.state.timeMs / HOST_TURN_MS);
  const firstTurn = turnsDue();
  const before = game.state;
  advance(game, ms);
  if (game.tracker) noteTime(game.tracker, before, game.state);
  if (game.state.config.world.turnMs !== null) return;
  // Counted by the clock, since a ruleset may refuse to end a turn.
  for (let turn = firstTurn; turn < turnsDue() && game.endedBy === undefined; turn++)
    perform(game, { type: "endTurn" });
}

function measure(game: Game): Played {
  const { seed, state, events, actions, prepared, deaths, endedBy, players } = game;
  const { setup, draws } = game.opening;
  const record: RunRecord = {
    seed,
    state,
    events,
    players: players.map(outcomeOf),
    ...(endedBy && { endedBy }),
    ...(draws && { draws }),
  };
  const values = prepared.metrics.map((metric) => valueIn(game, record, metric));
  return {
    record,
    setup,
    actions,
    killers: players.map(({ killer }) => killer),
    values,
    deaths,
    leftMap: game.floorsEntered > 0,
  };
}

function outcomeOf({ id, bot, fate, timeAliveMs, timeInLightMs, won }: BotPlayer): PlayerOutcome {
  return { id, bot, fate, timeAliveMs, timeInLightMs, ...(won !== undefined && { won }) };
}

function valueIn(game: Game, record: RunRecord, metric: NamedMetric): number | boolean {
  if (metric.builtIn) return metric.builtIn.measure(record, game.prepared.scenario.end.afterMs);
  game.running = metric.name;
  const value: unknown = metric.measure.call(undefined, record);
  if (typeof value !== "boolean" && !Number.isFinite(value)) {
    throw new Error(`it returned ${show(value)}. Return a finite number, true or false.`);
  }
  // JSON carries results between machines, and has no -0.
  return typeof value === "number" ? value + 0 : (value as boolean);
}

/** The time, whose code was running, and `what` it did. There is no game until its opening is over. */
function blame({ rules, scenario }: Prepared, game: Game | undefined, what: string): string {
  const running = game?.running;
  let culprit = rules.name === undefined ? "the game" : `the ruleset ${show(rules.name)}`;
  if (game === undefined && scenario.mapChoices)
    culprit = rules.name === undefined ? "the map's generator" : `${culprit} or the map's generator`;
  if (typeof running === "object") culprit = `the bot ${show(running.bot)} of ${show(running.id)}`;
  if (typeof running === "string") culprit = `the metric ${show(running)}`;
  return `at ${game?.state.timeMs ?? 0} ms: ${culprit} ${what}`;
}

/** The core has named the function and the time, but also a list of spawns that the user never saw. */
function blameRuleset({ message }: WardlightError): string {
  return `in the ruleset ${message.replace(/^run: actions\[\d+\]: /, "")}`;
}

function runFailure(seed: number | string, story: string, cause?: unknown): WardlightError {
  const message = `seed ${printable(String(seed))}, ${story}`;
  return new WardlightError("runFailed", message, [], cause === undefined ? undefined : { cause });
}
