import { type Estimate, rateInterval } from "./intervals.js";

const STEPS = 100;

/** The share of players who have not died by `atMs`. One who has escaped stays among them. */
export interface SurvivalPoint extends Estimate {
  readonly atMs: number;
}

/** Deaths, counted in equal steps of a run's longest time. */
export interface DeathClock {
  readonly afterMs: number;
  readonly playersPerRun: number;
  readonly deaths: number[];
}

export function emptyDeathClock(afterMs: number, playersPerRun: number): DeathClock {
  return { afterMs, playersPerRun, deaths: new Array(STEPS + 1).fill(0) };
}

export function addDeath({ afterMs, deaths }: DeathClock, atMs: number): void {
  deaths[Math.ceil((atMs * STEPS) / afterMs)]++;
}

/** The first and the last point, and those between at which the share falls. */
export function survivalCurve({ afterMs, playersPerRun, deaths }: DeathClock, runs: number): SurvivalPoint[] {
  if (runs === 0) return [];
  const players = runs * playersPerRun;
  let alive = players;
  return deaths.flatMap((count, step) => {
    alive -= count;
    const isWorthAPoint = count > 0 || step === 0 || step === STEPS;
    return isWorthAPoint ? [{ atMs: (afterMs * step) / STEPS, ...rateInterval(alive / players, runs) }] : [];
  });
}
