/** Sets up one round, untimed, and returns the work to time. */
export type Contender = () => () => void;

export interface Row {
  readonly work: string;
  readonly against: string;
  readonly figure: string;
  readonly target: string;
  readonly met: boolean;
}

export interface Race {
  /** The median, over the rounds, of the second's time divided by the first's. */
  readonly ratio: number;
  readonly firstMs: number;
  readonly secondMs: number;
}

interface Times {
  readonly first: number;
  readonly second: number;
}

/** The end of a row that only gives a figure. */
export const NO_TARGET = { target: "", met: true };

const WARM_UP_ROUNDS = 3;

/** Times two contenders in interleaved rounds, so that a slow moment of the machine hits both. */
export function race(first: Contender, second: Contender, rounds = 15): Race {
  const pairs = Array.from({ length: WARM_UP_ROUNDS + rounds }, (_, round) => {
    // Taking turns to go first shares out the garbage that each leaves to the other.
    if (round % 2 === 0) return { first: time(first), second: time(second) };
    return { second: time(second), first: time(first) };
  });
  return resultOf(pairs);
}

/** The median time of work that has no peer. It gets the number of its round. */
export async function medianMs(work: (round: number) => Promise<unknown>, rounds: number): Promise<number> {
  const times: number[] = [];
  for (let round = 0; round < WARM_UP_ROUNDS + rounds; round++) {
    const start = performance.now();
    await work(round);
    times.push(performance.now() - start);
  }
  return median(times.slice(WARM_UP_ROUNDS));
}

function resultOf(rounds: readonly Times[]): Race {
  const pairs = rounds.slice(WARM_UP_ROUNDS);
  return {
    ratio: median(pairs.map((pair) => pair.second / pair.first)),
    firstMs: median(pairs.map((pair) => pair.first)),
    secondMs: median(pairs.map((pair) => pair.second)),
  };
}

/** A row for Wardlight, first in the race, against a peer. Without a target it only gives the figure. */
export function speedRow(work: string, against: string, { ratio, firstMs }: Race, calls: number, target?: number): Row {
  const figure = `${ratio.toFixed(1)}× (${formatMs(firstMs / calls)})`;
  if (target === undefined) return { work, against, figure, ...NO_TARGET };
  return { work, against, figure, target: `≥ ${target}×`, met: ratio >= target };
}

/** A row for a large case, second in the race, against a small one. */
export function growthRow(work: string, against: string, { ratio }: Race, target: number): Row {
  return {
    work,
    against,
    figure: `${ratio.toFixed(target < 2 ? 2 : 1)}× the time`,
    target: `≤ ${target}×`,
    met: ratio <= target,
  };
}

export function formatMs(ms: number): string {
  return ms < 1 ? `${Number((ms * 1000).toPrecision(2))} µs` : `${Number(ms.toPrecision(2))} ms`;
}

function time(contender: Contender): number {
  const work = contender();
  const start = performance.now();
  work();
  return performance.now() - start;
}

function median(values: readonly number[]): number {
  return values.toSorted((a, b) => a - b)[values.length >> 1];
}
