import { factsOf, keyOf, pairOf, type Reading } from "./facts.js";
import { healthOf, type Line, timeOf } from "./line.js";

/**
 * How new a state is: it has a fact that no state had on this floor, or a pair of facts or a detail that none had, or it is
 * only another mix of what is known. Single facts alone are not enough, since the key and the door are each soon seen.
 * A fact is new again when it is reached with more health, or the first to get anywhere would keep it however hurt.
 */
export const NEW_FACT = 0;
export const NEW_PAIR = 1;
export const NEW_MIX = 2;
export type Novelty = typeof NEW_FACT | typeof NEW_PAIR | typeof NEW_MIX;

/** A state to return to. */
export interface Cell {
  readonly line: Line;
  readonly novelty: Novelty;
}

/** What a search has seen. */
export interface Archive {
  readonly cells: Cell[];
  /** By key, the cell whose line gets there in the best shape. */
  readonly best: Map<number, Cell>;
  /** For each pair of facts or details, the most health with which a cell has it. */
  readonly seen: Map<number, number>;
  /** Whether a new state has been turned away for lack of room. */
  hasOverflowed: boolean;
}

/** By novelty, the size of the archive up to which a state is let in. This bounds the memory, whatever the budget. */
const ROOM = [8000, 6000, 3000];
/** Each line holds the events of its whole run, so its length is bounded too. */
export const LONGEST_LINE = 300;
/** A line that is only a little quicker is not worth going on from again. */
const MUCH_SOONER = { ms: 10_000, shareOfRun: 0.05 };

export function emptyArchive(): Archive {
  return { cells: [], best: new Map(), seen: new Map(), hasOverflowed: false };
}

/** Keeps the line if it shows something new, or gets to a known state in better shape. */
export function admit(archive: Archive, line: Line): Cell | undefined {
  const { cells, best, seen } = archive;
  const novelty = noveltyOf(archive, line, line.reading);
  if (novelty === undefined) return undefined;
  if (cells.length >= ROOM[novelty] || line.length > LONGEST_LINE) {
    archive.hasOverflowed = true;
    return undefined;
  }
  const cell = { line, novelty };
  const health = healthOf(line);
  for (const each of pairsOf(archive, line, line.reading)) seen.set(each, Math.max(health, seen.get(each) ?? 0));
  if (isBestAt(archive, line.key, line)) best.set(line.key, cell);
  cells.push(cell);
  return cell;
}

/** Of the line, were it to have this reading. Nothing if that would not be worth keeping. */
export function noveltyOf(archive: Archive, line: Line, reading: Reading): Novelty | undefined {
  const health = healthOf(line);
  const isNew = (each: number): boolean => health > (archive.seen.get(each) ?? -1);
  if (reading.facts.some((fact) => isNew(pairOf(reading.facts[0], fact)))) return NEW_FACT;
  if (pairsOf(archive, line, reading).some(isNew)) return NEW_PAIR;
  return isBestAt(archive, keyOf(reading), line) ? NEW_MIX : undefined;
}

/** Each detail with each place, and the pairs of facts, less those that are known from the state before. */
function pairsOf({ best }: Archive, line: Line, reading: Reading): number[] {
  const before = reading === line.reading ? line.last?.from : line;
  const isKnown = before !== undefined && best.has(before.key) && healthOf(before) >= healthOf(line);
  const known = new Set(isKnown ? factsOf(before.reading) : []);
  const facts = factsOf(reading);
  const pairs: number[] = [];
  for (const fact of facts) if (!known.has(fact)) for (const other of facts) pairs.push(pairOf(fact, other));
  for (const detail of reading.details) for (const place of reading.places) pairs.push(pairOf(detail, place));
  return pairs;
}

/** Whether no line has come to this state as healthy and about as soon. */
function isBestAt({ best }: Archive, key: number, line: Line): boolean {
  const rival = best.get(key)?.line;
  if (rival === undefined) return true;
  const lead = healthOf(line) - healthOf(rival);
  const marginMs = Math.min(MUCH_SOONER.ms, MUCH_SOONER.shareOfRun * line.run.prepared.scenario.end.afterMs);
  return lead > 0 || (lead === 0 && timeOf(line) + marginMs < timeOf(rival));
}
