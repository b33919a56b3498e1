import { type Estimate, rateInterval } from "./intervals.js";

/** A curve's step is a hundredth of a run's longest time, or a part of that if all deaths come early. */
const TICKS_A_STEP = 64;
const TICKS = 100 * TICKS_A_STEP;
const FEWEST_STEPS_TO_THE_LAST_DEATH = 20;

/** The share of players who have not died by `atMs`. One who has escaped stays among them. */
export interface SurvivalPoint extends Estimate {
  readonly atMs: number;
}

/** Deaths, counted in equal ticks of a run's longest time. */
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

/** The first and the last point, and those between at which the share falls. */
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
