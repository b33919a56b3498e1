import { type Estimate, rateInterval } from "./intervals.js";

/**
 * Deaths are counted in ticks, 6,400 to the time limit of a run. A curve has 100 steps of 64 ticks, or finer steps if
 * all deaths come early.
 */
const TICKS_A_STEP = 64;
const TICKS = 100 * TICKS_A_STEP;
const FEWEST_STEPS_TO_THE_LAST_DEATH = 20;

/** The share of players who have not died by `atMs`. A player who has escaped counts as alive. */
export interface SurvivalPoint extends Estimate {
  readonly atMs: number;
}

/** The number of deaths in each tick. `afterMs` is the time limit of a run. */
export interface DeathClock {
  readonly afterMs: number;
  readonly playersPerRun: number;
  readonly deaths: Map<number, number>;
}

export function emptyDeathClock(afterMs: number, playersPerRun: number): DeathClock {
  return { afterMs, playersPerRun, deaths: new Map() };
}

export function addDeath({ afterMs, deaths }: DeathClock, atMs: number): void {
  const tick = Math.ceil((atMs * TICKS) / afterMs);
  deaths.set(tick, (deaths.get(tick) ?? 0) + 1);
}

/** Returns the first point, the last point, and each point between them at which the share falls. */
export function survivalCurve({ afterMs, playersPerRun, deaths }: DeathClock, runs: number): SurvivalPoint[] {
  if (runs === 0) return [];
  const ticks = [...deaths].sort(([a], [b]) => a - b);
  const [lastTick] = ticks.at(-1) ?? [0];
  let step = TICKS_A_STEP;
  while (step > 1 && lastTick < step * FEWEST_STEPS_TO_THE_LAST_DEATH) step /= 2;

  const players = runs * playersPerRun;
  let alive = players;
  const aliveByTick = new Map([[0, alive]]);
  for (const [tick, count] of ticks) {
    alive -= count;
    aliveByTick.set(Math.ceil(tick / step) * step, alive);
  }
  return [...aliveByTick.set(TICKS, alive)].map(([tick, left]) => ({
    atMs: (afterMs * tick) / TICKS,
    ...rateInterval(left / players, runs),
  }));
}
