import { lightAt, WardlightError } from "../../index.js";
import { printable, show } from "../../kernel/text.js";
import { cellsOf, type LightSums, lightSampler, zeroPerCell } from "../stats/heat.js";
import { type Game, perform, playerIn, startGame } from "./game.js";
import { BUILT_IN_METRICS, type RunRecord } from "./metrics.js";
import { takeThought } from "./referee.js";
import type { Stage } from "./stage.js";
import { stepWithin, withoutExit } from "./watchdog.js";
import { discardWorkingCopy } from "./working-map.js";

export const DEFAULT_TIMEOUT_MS = 5000;
const ATTEMPTS = 2;
/** With `world.turnMs: null` the host ends the turns, and here the runner is the host. */
const HOST_TURN_MS = 1000;

export interface PlayOptions {
  readonly timeoutMs: number;
  readonly samplesLight?: boolean;
}

export interface Played {
  readonly record: RunRecord;
  readonly actions: Game["actions"];
  /** The built-in metrics, then the scenario's own. */
  readonly values: readonly (number | boolean)[];
  readonly light?: LightSums;
}

export function metricNames({ ownMetrics }: Stage): string[] {
  return [...Object.keys(BUILT_IN_METRICS), ...ownMetrics.map(([name]) => name)];
}

/**
 * Plays one run to its end and measures it. Whatever goes wrong in a bot or a metric is reported with the seed.
 * The timeout's clock runs on while the process is suspended, so it counts only if the seed hangs again.
 */
export function play(stage: Stage, seed: number | string, options: PlayOptions): Played {
  for (let attempt = 1; ; attempt++) {
    const game = startGame(stage, seed);
    const played = playOut(game, options);
    if (played !== undefined) return played;
    discardWorkingCopy(stage.scenario.map);
    if (attempt === ATTEMPTS) {
      const mend = "Look for an endless loop, or raise the timeout.";
      throw runFailure(game, `hung: it had not returned after ${options.timeoutMs} ms. ${mend}`);
    }
  }
}

/** Gives nothing if a step timed out. */
function playOut(game: Game, { timeoutMs, samplesLight }: PlayOptions): Played | undefined {
  const cells = cellsOf(game.stage.scenario.map);
  const light = samplesLight ? { samples: 0, totals: zeroPerCell(cells) } : undefined;
  const sampleLight = light && lightSampler(cells, light);
  let played: Played | undefined;
  const takeStep = (): boolean => {
    if (isOver(game)) {
      played = { ...measure(game), light };
      return false;
    }
    sampleLight?.(game.state);
    playRound(game);
    return true;
  };
  try {
    return withoutExit(() => stepWithin(timeoutMs, takeStep)) ? played : undefined;
  } catch (error) {
    const failure = runFailure(game, `failed: ${printable(error instanceof Error ? error.message : String(error))}`);
    failure.cause = error;
    throw failure;
  }
}

function isOver({ stage, state, seats }: Game): boolean {
  const { afterMs, onFirstDeath, onFirstEscape } = stage.scenario.end;
  return (
    state.timeMs >= afterMs ||
    seats.every(({ fate }) => fate !== "alive") ||
    seats.some(({ fate }) => (onFirstDeath && fate === "died") || (onFirstEscape && fate === "escaped"))
  );
}

/** Each bot acts, and then the time that their actions took passes. */
function playRound(game: Game): void {
  const { pace, end } = game.stage.scenario;
  const startMs = game.state.timeMs;
  const spanMs = Math.min(pace.thinkMs, end.afterMs - startMs);
  const present = game.seats.filter(({ fate }) => fate === "alive");
  for (const seat of present) takeThought(game, seat, spanMs);
  const wasLit = present.map((seat) => seat.fate === "alive" && lightAt(game.state, playerIn(game, seat).position) > 0);
  const firstEvent = game.events.length;
  if (!isOver(game)) passTime(game, spanMs);

  for (const [index, seat] of present.entries()) {
    if (seat.fate !== "alive") continue;
    const death = playerIn(game, seat).alive
      ? undefined
      : game.events.slice(firstEvent).find((event) => event.type === "playerDied" && event.playerId === seat.id);
    seat.timeAliveMs = death?.atMs ?? game.state.timeMs;
    if (wasLit[index]) seat.timeInLightMs += seat.timeAliveMs - startMs;
    if (death) seat.fate = "died";
  }
}

function passTime(game: Game, ms: number): void {
  perform(game, { type: "advance", ms });
  if (game.state.config.world.turnMs !== null) return;
  while (game.state.turn < Math.floor(game.state.timeMs / HOST_TURN_MS)) perform(game, { type: "endTurn" });
}

function measure(game: Game): Played {
  const { seed, state, events, actions, stage } = game;
  const players = game.seats.map(({ id, bot, fate, timeAliveMs, timeInLightMs }) => ({
    id,
    bot,
    fate,
    timeAliveMs,
    timeInLightMs,
  }));
  const record: RunRecord = { seed, state, events, players };
  const values = Object.values(BUILT_IN_METRICS).map((metric) => metric.measure(record));
  for (const [name, ownMetric] of stage.ownMetrics) {
    game.running = name;
    const value: unknown = ownMetric(record);
    if (typeof value !== "boolean" && !Number.isFinite(value)) {
      throw new Error(`it returned ${show(value)}. Return a finite number, true or false.`);
    }
    // JSON carries results between machines, and has no -0.
    values.push(typeof value === "number" ? value + 0 : (value as boolean));
  }
  return { record, actions, values };
}

function runFailure({ running, seed, state }: Game, what: string): WardlightError {
  const culprit =
    typeof running === "object"
      ? `the bot ${show(running.bot)} of ${show(running.id)}`
      : running === undefined
        ? "the game"
        : `the metric ${show(running)}`;
  return new WardlightError("runFailed", `seed ${printable(String(seed))}, at ${state.timeMs} ms: ${culprit} ${what}`);
}
