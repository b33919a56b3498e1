import { type Features, factsAndPlacesOf, keyOf, pairOf } from "./facts.js";
import { healthOf, type Line, timeOf } from "./line.js";

/**
 * How novel a state is, from most to least: it has a fact that no state on this floor has had, it has a new pair of
 * facts or a detail in a new place, or it only combines known pairs in a new way.
 *
 * Pairs matter because "holds the key" and "stands at the door" are each seen long before both are true at once. A fact
 * or pair counts as new again when it is reached with more health. Otherwise the first line to get somewhere would be
 * the only one kept, however badly its players were hurt.
 */
export const NEW_FACT = 0;
export const NEW_PAIR = 1;
export const NEW_COMBINATION = 2;
type Novelty = typeof NEW_FACT | typeof NEW_PAIR | typeof NEW_COMBINATION;

/** A state that the search may return to, with the line that reaches it. */
export interface Cell {
  readonly line: Line;
  readonly novelty: Novelty;
}

/** What a search has seen. */
export interface Archive {
  readonly cells: Cell[];
  /** For each key, the cell that reaches that state with the most health, or else much sooner. */
  readonly best: Map<number, Cell>;
  /** For each pair of facts, or of a detail and a place, the most health with which any cell has reached it. */
  readonly seen: Map<number, number>;
  /** Whether a new state has been rejected because the archive was full or its line was too long. */
  hasOverflowed: boolean;
}

/** A state is admitted only while the archive has fewer cells than this, which bounds memory whatever the budget. */
const CAPACITY_BY_NOVELTY = [8000, 6000, 3000];
/** Each line holds all the events of its run, so the length of a line must be bounded too. */
export const LONGEST_LINE = 300;
/** A quicker line to a known state is worth exploring again only if it saves more than the smaller of these times. */
const MUCH_SOONER = { ms: 10_000, shareOfRun: 0.05 };

export function emptyArchive(): Archive {
  return { cells: [], best: new Map(), seen: new Map(), hasOverflowed: false };
}

/** Adds the line if it shows something new, or reaches a known state with more health or much sooner. */
export function admit(archive: Archive, line: Line): Cell | undefined {
  const { cells, best, seen } = archive;
  const novelty = noveltyOf(archive, line, line.features);
  if (novelty === undefined) return undefined;
  if (cells.length >= CAPACITY_BY_NOVELTY[novelty] || line.length > LONGEST_LINE) {
    archive.hasOverflowed = true;
    return undefined;
  }
  const cell = { line, novelty };
  const health = healthOf(line);
  for (const each of pairsOf(archive, line, line.features)) seen.set(each, Math.max(health, seen.get(each) ?? 0));
  if (isBestAt(archive, line.key, line)) best.set(line.key, cell);
  cells.push(cell);
  return cell;
}

/** The novelty that the line would have with these features, or `undefined` if it would not be worth keeping. */
export function noveltyOf(archive: Archive, line: Line, features: Features): Novelty | undefined {
  const health = healthOf(line);
  const isNew = (each: number): boolean => health > (archive.seen.get(each) ?? -1);
  if (features.facts.some((fact) => isNew(pairOf(features.facts[0], fact)))) return NEW_FACT;
  if (pairsOf(archive, line, features).some(isNew)) return NEW_PAIR;
  return isBestAt(archive, keyOf(features), line) ? NEW_COMBINATION : undefined;
}

/** The pairs of a detail and a place, and the pairs of facts that the previous state has not already recorded. */
function pairsOf({ best }: Archive, line: Line, features: Features): number[] {
  const before = features === line.features ? line.last?.from : line;
  const isKnown = before !== undefined && best.has(before.key) && healthOf(before) >= healthOf(line);
  const known = new Set(isKnown ? factsAndPlacesOf(before.features) : []);
  const facts = factsAndPlacesOf(features);
  const pairs: number[] = [];
  for (const fact of facts) if (!known.has(fact)) for (const other of facts) pairs.push(pairOf(fact, other));
  for (const detail of features.details) for (const place of features.places) pairs.push(pairOf(detail, place));
  return pairs;
}

/** Whether the line beats every earlier line to this state: it has more health, or as much and arrives much sooner. */
function isBestAt({ best }: Archive, key: number, line: Line): boolean {
  const rival = best.get(key)?.line;
  if (rival === undefined) return true;
  const healthLead = healthOf(line) - healthOf(rival);
  const marginMs = Math.min(MUCH_SOONER.ms, MUCH_SOONER.shareOfRun * line.run.prepared.scenario.end.afterMs);
  return healthLead > 0 || (healthLead === 0 && timeOf(line) + marginMs < timeOf(rival));
}
