import type { CustomAction } from "../../index.js";
import { sameJson } from "../../kernel/json.js";
import { choiceMoves, commonMoves, type Move, routeOf } from "../../moves/index.js";
import {
  type Archive,
  admit,
  type Cell,
  emptyArchive,
  NEW_COMBINATION,
  NEW_FACT,
  NEW_PAIR,
  noveltyOf,
} from "./archive.js";
import { type Explorer, oneOf, type Work } from "./explorer.js";
import { canAct, choicesIn, extend, follow } from "./extend.js";
import { factsAndPlacesOf, placeFact } from "./facts.js";
import { crashOf, hasEnded, healthOf, type Line, movesOf, type PlayerMove, timeOf } from "./line.js";

// The search follows Go-Explore: it returns to a state that showed something new, and explores from there. Usually it
// tries each move of that state once. Sometimes it takes a random walk instead, which also reaches what the facts leave
// out, such as the effects of time and luck.

/** Receives each line that is played, and its cell if the archive kept it. Returning `true` stops the search. */
export type Visitor = (line: Line, cell: Cell | undefined) => Work<boolean>;

export interface Search {
  readonly archive: Archive;
  readonly onLine: Visitor;
  /** The starts of runs with other seeds. A line is replayed on these to see its other random outcomes. */
  readonly otherOpenings: readonly Line[];
  /** The cells whose moves have not been tried yet, in one list for each novelty. */
  readonly untried: readonly Cell[][];
  /** For each fact, how often the search has chosen a state that has it. */
  readonly visits: Map<number, number>;
  /** Whether the search has skipped some choices, or met randomness or a crash, and so cannot be exhaustive. */
  isIncomplete: boolean;
  /** How many moves the random walks have made since the archive last kept a state. */
  movesSinceProgress: number;
  isStopped: boolean;
}

/** How the search chooses what to do next. */
const CHANCES = {
  randomWalk: 0.1,
  /** The chance of passing over the most novel untried cells for the next list. */
  lessNovel: 0.15,
  /** The chance of taking the oldest untried cell, so that no short line stays untried for long. */
  oldest: 0.3,
};
const MOVES_PER_RANDOM_WALK = 12;
/** How often a random walk repeats its last move, as a player who finds a lever pulls it more than once. */
const REPEAT_CHANCE = 0.25;
/** How many random cells `mostPromising` compares. */
const TOURNAMENT_SIZE = 6;
/** The search stops trying one action's choices in a state after this many, or after this many repeated results. */
const MOST_CHOICES = { tried: 64, repeats: 4 };
/** How often in a row a move is tried if it has had no effect so far, or if it seems to raise a counter. */
const MOST_TRIES = { withoutEffect: 12, counting: 32 };
/** A random move is also tried in this many `runs` with other seeds, if at most this many `moves` lead up to it. */
const OTHER_SEED_TRIES = { runs: 3, moves: 8 };
/** A wait of up to this length is cheap enough to try in more states. */
const SHORT_WAIT_MS = 1000;

export function* startSearch(
  explorer: Explorer,
  roots: readonly Line[],
  onLine: Visitor,
  otherOpenings: readonly Line[] = [],
): Work<Search> {
  const search: Search = {
    archive: emptyArchive(),
    onLine,
    otherOpenings,
    untried: [[], [], []],
    visits: new Map(),
    isIncomplete: false,
    movesSinceProgress: 0,
    isStopped: false,
  };
  for (const root of roots) yield* consider(explorer, search, root);
  return search;
}

/**
 * Searches until the explorer has made `untilStep` moves. It stops sooner once no cell is untried and `patience` random
 * moves in a row have found nothing new.
 */
export function* continueSearch(explorer: Explorer, search: Search, untilStep: number, patience: number): Work {
  const { archive } = search;
  while (!search.isStopped && explorer.steps < untilStep && archive.cells.length > 0) {
    const lists = search.untried.filter((cells) => cells.length > 0);
    if (lists.length === 0 && search.movesSinceProgress >= patience && !archive.hasOverflowed) return;
    if (lists.length === 0 || explorer.random() < CHANCES.randomWalk) {
      yield* walkAtRandom(explorer, search, archive.cells[mostPromising(explorer, search, archive.cells)].line);
    } else {
      const cells = lists.find(() => explorer.random() >= CHANCES.lessNovel) ?? lists[0];
      const index = explorer.random() < CHANCES.oldest ? 0 : mostPromising(explorer, search, cells);
      yield* tryEachMove(explorer, search, cells.splice(index, 1)[0]);
    }
  }
}

/** Tries sequences of the ruleset's actions that take no game time, shortest first, to find blind wins early. */
export function* tryInstantMoves(explorer: Explorer, search: Search, untilStep: number): Work {
  for (const cell of search.archive.cells)
    if (explorer.steps < untilStep && timeOf(cell.line) === 0) yield* tryRulesetMoves(explorer, search, cell);
}

/** Whether no reachable state is left untried. States are compared by their facts, which leave out the time. */
export function isExhaustive({ untried, isIncomplete, archive }: Search): boolean {
  return !isIncomplete && !archive.hasOverflowed && untried.every((cells) => cells.length === 0);
}

/** Offers a line to the archive and shows it to the visitor. Returns its cell if the archive kept it. */
export function* consider(explorer: Explorer, search: Search, line: Line): Work<Cell | undefined> {
  const cell = hasEnded(line) ? undefined : admit(search.archive, line);
  if (cell) {
    search.untried[cell.novelty].push(cell);
    search.movesSinceProgress = 0;
  }
  search.isStopped ||= yield* search.onLine(line, cell);
  if (cell && isArrival(cell)) yield* tryRulesetMoves(explorer, search, cell);
  return cell;
}

/** Whether a walk has just led somewhere new. The ruleset's actions are tried there at once, as they cost far less. */
function isArrival({ line, novelty }: Cell): boolean {
  return line.last?.move.verb === "go" && novelty !== NEW_COMBINATION;
}

/**
 * Samples a few cells, and returns the index of the best one: a cell scores higher with more health and with facts that
 * have seldom been visited. The choice counts as a visit to that cell's facts.
 */
function mostPromising(explorer: Explorer, { visits }: Search, cells: readonly Cell[]): number {
  const scoreOf = ({ line }: Cell): number =>
    healthOf(line) *
    healthOf(line) *
    factsAndPlacesOf(line.features).reduce((sum, fact) => sum + 1 / (1 + (visits.get(fact) ?? 0)), 0);
  const [{ index }] = Array.from({ length: TOURNAMENT_SIZE }, () => Math.floor(explorer.random() * cells.length))
    .map((index) => ({ index, score: scoreOf(cells[index]) }))
    .sort((a, b) => b.score - a.score);
  for (const fact of factsAndPlacesOf(cells[index].line.features)) visits.set(fact, (visits.get(fact) ?? 0) + 1);
  return index;
}

function* tryEachMove(explorer: Explorer, search: Search, cell: Cell): Work {
  if (!isArrival(cell)) yield* tryRulesetMoves(explorer, search, cell);
  for (const player of playersOf(cell.line)) {
    for (const move of commonMovesOf(cell.line, player))
      if (isWorthTrying(search, cell, { player, move })) yield* tryMove(explorer, search, cell, { player, move });
  }
}

function* tryRulesetMoves(explorer: Explorer, search: Search, cell: Cell): Work {
  const { line } = cell;
  for (const player of playersOf(line)) {
    for (const type of choiceTypesOf(explorer)) {
      const moves = rulesetMovesOf(line, player, type);
      const worlds = new Set<number>();
      // If many choices have the same result, as throwing a stone at each tile does, the rest are skipped.
      let repeats = 0;
      for (let tried = 0; moves.length > 0 && tried < MOST_CHOICES.tried && repeats < MOST_CHOICES.repeats; tried++) {
        const [move] = moves.splice(Math.floor(explorer.random() * moves.length), 1);
        const world = (yield* tryMove(explorer, search, cell, { player, move }))?.features.world;
        if (world === undefined) continue;
        if (worlds.has(world)) repeats++;
        worlds.add(world);
      }
      search.isIncomplete ||= moves.length > 0;
    }
  }
}

/** Walks and waits cost far more than other moves, so those unlikely to show anything new are left to random walks. */
function isWorthTrying({ archive }: Search, { line, novelty }: Cell, { player, move }: PlayerMove): boolean {
  if (move.verb === "wait")
    return (
      novelty === NEW_FACT || (novelty === NEW_PAIR && (move.ms <= SHORT_WAIT_MS || line.last?.move.verb === "wait"))
    );
  if (move.verb !== "go") return true;
  const { state, players } = line.run;
  const { id } = players[player];
  const end = routeOf(state, id, move)?.at(-1);
  if (end === undefined) return false;
  const places = state.players.map((each) => placeFact(each.id, each.id === id ? end : each.position));
  return noveltyOf(archive, line, { ...line.features, places }) !== undefined;
}

function* tryMove(explorer: Explorer, search: Search, cell: Cell, move: PlayerMove): Work<Line | undefined> {
  const { line: from, novelty } = cell;
  const line = search.isStopped ? undefined : yield* extend(explorer, from, move);
  if (line === undefined) return undefined;
  const isRandom = move.move.verb === "choose" && usedRandomness(line);
  search.isIncomplete ||= line.crash !== undefined || usedRandomness(line);

  // An attack or a random action may need several tries to have an effect, and a counter several to reach a new fact.
  const isCounting = novelty === NEW_FACT && move.move.verb === "choose" && sameJson(move.move, from.last?.move);
  const mayMiss = isRandom || line.last?.sent === "attackMonster";
  let next: Line | undefined = line;
  for (let tries = 1; next !== undefined && !search.isStopped; tries++) {
    const hasNewFact = (yield* consider(explorer, search, next))?.novelty === NEW_FACT;
    const hadNoEffect: boolean = next.features.world === from.features.world;
    const mayRetry = hadNoEffect
      ? mayMiss && tries < MOST_TRIES.withoutEffect
      : isCounting && tries < MOST_TRIES.counting;
    if (hasNewFact || !mayRetry) break;
    next = yield* extend(explorer, next, move);
  }

  const isReplayed =
    isRandom && novelty !== NEW_COMBINATION && from.length <= OTHER_SEED_TRIES.moves && search.otherOpenings.length > 0;
  for (let runs = 0; isReplayed && runs < OTHER_SEED_TRIES.runs; runs++) {
    const opening = oneOf(explorer, search.otherOpenings);
    yield* consider(explorer, search, yield* follow(explorer, opening, [...movesOf(from), move]));
  }
  return line;
}

function* walkAtRandom(explorer: Explorer, search: Search, from: Line): Work {
  let line = from;
  for (let count = 0; count < MOVES_PER_RANDOM_WALK && !search.isStopped && !hasEnded(line); count++) {
    search.movesSinceProgress++;
    const move = line.last && explorer.random() < REPEAT_CHANCE ? line.last : randomMove(explorer, line);
    const next = yield* extend(explorer, line, move);
    if (next !== undefined) yield* consider(explorer, search, next);
    line = next ?? line;
  }
}

/** A random move. The ruleset's moves and the common moves are equally likely as groups, whatever their sizes. */
export function randomMove(explorer: Explorer, line: Line): PlayerMove {
  const player = oneOf(explorer, playersOf(line));
  const types = choiceTypesOf(explorer);
  const rulesetMoves =
    types.length > 0 && explorer.random() < 0.5 ? rulesetMovesOf(line, player, oneOf(explorer, types)) : [];
  return { player, move: oneOf(explorer, rulesetMoves.length > 0 ? rulesetMoves : commonMovesOf(line, player)) };
}

export function commonMovesOf({ run }: Line, player: number): Move[] {
  return canAct(run, run.players[player]) ? commonMoves(run.state, run.players[player].id) : [];
}

/** The moves for one of the ruleset's actions. If its `choices` fails, the only move is one that shows the crash. */
export function rulesetMovesOf({ run }: Line, player: number, type: CustomAction["type"]): Move[] {
  try {
    const { state, players } = run;
    return canAct(run, players[player]) ? choiceMoves(state, players[player].id, type, choicesIn(run)) : [];
  } catch (error) {
    // This throws again unless the error is the ruleset's.
    crashOf(error);
    return [{ verb: "choose", type, input: {} }];
  }
}

function choiceTypesOf({ prepared }: Explorer): CustomAction["type"][] {
  return prepared.rules.ownActions.flatMap(({ type, hasChoices }) => (hasChoices ? type : []));
}

function playersOf({ run }: Line): number[] {
  return run.players.flatMap((player, index) => (canAct(run, player) ? index : []));
}

function usedRandomness({ run, last }: Line): boolean {
  return last !== undefined && String(run.state.ruleset?.random) !== String(last.from.run.state.ruleset?.random);
}
