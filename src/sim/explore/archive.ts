import { keyOf, pairOf, type Reading } from "./facts.js";
import { type Line, timeOf } from "./line.js";

/**
 * How new a state is: it has a fact that no state had before, or a pair of facts or a detail that none had, or it is
 * only another mix of what is known. Single facts alone are not enough, since the key and the door are each soon seen.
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
  /** The facts, details and pairs of them that any cell has. */
  readonly seen: Set<number>;
  /** Whether a new state has been turned away for lack of room. */
  hasOverflowed: boolean;
}

/** By novelty, the size of the archive up to which a state is let in. This bounds the memory, whatever the budget. */
const ROOM = [12_000, 10_000, 6000];
/** A line that is only a little quicker is not worth going on from again. */
const MUCH_SOONER = { ms: 10_000, shareOfRun: 0.05 };

export function emptyArchive(): Archive {
  return { cells: [], best: new Map(), seen: new Set(), hasOverflowed: false };
}

/** Keeps the line if it shows something new, or gets to a known state healthier or much sooner. */
export function admit(archive: Archive, line: Line): Cell | undefined {
  const novelty = noveltyOf(archive, line, line.reading);
  if (novelty === undefined) return undefined;
  if (archive.cells.length >= ROOM[novelty]) {
    archive.hasOverflowed = true;
    return undefined;
  }
  const cell = { line, novelty };
  const { facts, places } = line.reading;
  for (const each of [...facts, ...places, ...pairsOf(line.reading, line.last?.from.reading, archive)])
    archive.seen.add(each);
  const rival = archive.best.get(line.key);
  if (rival === undefined || isInBetterShape(line, rival.line)) archive.best.set(line.key, cell);
  archive.cells.push(cell);
  return cell;
}

/** Of the line, were it to have this reading. Nothing if that would not be worth keeping. */
export function noveltyOf(archive: Archive, line: Line, reading: Reading): Novelty | undefined {
  const isUnseen = (each: number): boolean => !archive.seen.has(each);
  const rival = archive.best.get(keyOf(reading));
  if (rival === undefined && [...reading.facts, ...reading.places].some(isUnseen)) return NEW_FACT;
  const before = reading === line.reading ? line.last?.from.reading : line.reading;
  if (pairsOf(reading, before, archive).some(isUnseen)) return NEW_PAIR;
  if (rival === undefined) return NEW_MIX;
  return isInBetterShape(line, rival.line) ? (Math.max(rival.novelty, NEW_PAIR) as Novelty) : undefined;
}

/** Each detail with each place, and the pairs of facts, less those that a known state `before` had. */
function pairsOf({ facts, places, details }: Reading, before: Reading | undefined, { best }: Archive): number[] {
  const all = [...facts, ...places];
  const old = new Set(before && best.has(keyOf(before)) ? [...before.facts, ...before.places] : []);
  const pairs: number[] = [];
  for (const fact of all) if (!old.has(fact)) for (const other of all) pairs.push(pairOf(fact, other));
  for (const detail of details) for (const place of places) pairs.push(pairOf(detail, place));
  return pairs;
}

function isInBetterShape(line: Line, rival: Line): boolean {
  const healthOf = ({ run }: Line): number => run.state.players.reduce((sum, { hp }) => sum + hp, 0);
  const lead = healthOf(line) - healthOf(rival);
  const marginMs = Math.min(MUCH_SOONER.ms, MUCH_SOONER.shareOfRun * line.run.prepared.scenario.end.afterMs);
  return lead > 0 || (lead === 0 && timeOf(line) + marginMs < timeOf(rival));
}
