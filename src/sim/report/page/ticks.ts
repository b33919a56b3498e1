// Chooses the values and labels of an axis, so that no two labels touch or look the same.

export type Domain = readonly [low: number, high: number];

export interface Tick {
  readonly value: number;
  readonly label: string;
}

export interface Ruler {
  readonly pixels: number;
  /** The room that a label needs along the axis, with the gap to the next. */
  readonly roomFor: (label: string) => number;
}

const MOST_TICKS = 10;
/** Doubles hold 15 digits, and arithmetic spoils the last few. */
const DIGITS = 13;
/** A value within this fraction of a step from a round value counts as that value. */
const SLACK = 1e-9;

/** From the least to the greatest of the values, or a little around them if they are all the same. */
export function domainOf(values: readonly (number | null | undefined)[]): Domain {
  const known = values.filter((value) => typeof value === "number");
  const low = known.reduce((a, b) => Math.min(a, b));
  const high = known.reduce((a, b) => Math.max(a, b));
  if (high - low > Math.abs(low) * 10 ** (2 - DIGITS)) return [low, high];
  return low === 0 ? [0, 1] : [low - Math.abs(low) / 2, low + Math.abs(low) / 2];
}

/** Widens a domain to round values, so that an axis that nearly reaches 0 or 100% ends there. */
export function widened([low, high]: Domain): Domain {
  const step = roundSteps(high - low).find((each) => each * MOST_TICKS >= high - low) as number;
  return [Math.floor(low / step + SLACK) * step, Math.ceil(high / step - SLACK) * step];
}

/** The round steps to try, from one that is too fine for this span to one that is too coarse. */
function roundSteps(span: number): number[] {
  const decade = 10 ** Math.floor(Math.log10(span / MOST_TICKS));
  return [1, 2, 5, 10, 20, 50, 100].map((factor) => factor * decade);
}

/** Labels the values exactly, all in one notation. The notation is plain unless that would take many zeros. */
export function labelled(values: readonly number[], unit: string): Tick[] {
  const largest = Math.max(...values.map(Math.abs));
  const inNotation = (notation: "standard" | "compact" | "scientific"): Tick[] => {
    const { format } = new Intl.NumberFormat("en-US", { notation, maximumSignificantDigits: DIGITS });
    return values.map((value) => ({ value, label: (value === 0 ? "0" : format(value).replace("E", "e")) + unit }));
  };
  if (largest < 1e-4 || largest >= 1e15) return inNotation("scientific");
  const plain = inNotation("standard");
  if (largest < 1e6) return plain;
  const compact = inNotation("compact");
  const longest = (ticks: readonly Tick[]): number => Math.max(...ticks.map(({ label }) => label.length));
  return longest(compact) < longest(plain) - 1 ? compact : plain;
}

/** A figure in four digits, for a tooltip. */
export function roughly(value: number, unit: string): string {
  return labelled([Number(value.toPrecision(4))], unit)[0].label;
}

/** As many round values as fit. `leastStep` keeps a count from being labelled in halves. */
export function roundTicks(domain: Domain, unit: string, ruler: Ruler, leastStep = 0): Tick[] {
  const [low, high] = domain;
  let fitting: Tick[] = [];
  for (const step of roundSteps(high - low).map((each) => Math.max(leastStep, each))) {
    const first = Math.ceil(low / step - SLACK);
    const count = Math.floor(high / step + SLACK) - first + 1;
    if (count > MOST_TICKS + 1) continue;
    if (count < 2 && fitting.length > 0) break;
    const values = Array.from({ length: count }, (_, index) => (first + index) * step);
    const ticks = labelled(values, unit);
    fitting = thinned(ticks, domain, ruler);
    if (fitting.length === count) break;
  }
  return fitting;
}

/** The values themselves if all of them fit, and otherwise round ones. */
export function ticksAt(values: readonly number[], domain: Domain, unit: string, ruler: Ruler): Tick[] {
  const ticks = labelled(values, unit);
  if (thinned(ticks, domain, ruler).length === ticks.length) return ticks;
  return roundTicks(domain, unit, ruler, values.every(Number.isInteger) ? 1 : 0);
}

/** Drops each tick whose label would touch the previous one that was kept. */
export function thinned(ticks: readonly Tick[], [low, high]: Domain, { pixels, roomFor }: Ruler): Tick[] {
  let takenUpTo = Number.NEGATIVE_INFINITY;
  return ticks.filter(({ value, label }) => {
    const [centre, reach] = [((value - low) / (high - low)) * pixels, roomFor(label) / 2];
    if (centre - reach < takenUpTo) return false;
    takenUpTo = centre + reach;
    return true;
  });
}
