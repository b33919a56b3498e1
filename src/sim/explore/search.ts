import type { CustomAction } from "../../index.js";
import { sameJson } from "../../kernel/json.js";
import { choiceMoves, commonMoves, type Move, routeOf } from "../../moves/index.js";
import { type Archive, admit, type Cell, emptyArchive, NEW_FACT, NEW_MIX, NEW_PAIR, noveltyOf } from "./archive.js";
import { type Explorer, oneOf, type Work } from "./explorer.js";
import { extend, follow } from "./extend.js";
import { factsOf, placeFact } from "./facts.js";
import { crashOf, hasEnded, healthOf, type Line, movesOf, type PlayerMove, timeOf } from "./line.js";
import { canAct, choicesIn } from "./play-move.js";

// Go-Explore: return to a state that showed something new, and go on from it. Most often that is by trying each of its
// moves once. Now and then it is by a random walk, which also meets what the facts leave out, such as time and luck.

/** Told of each line that is played, and of its cell if it was kept. With `true` the search stops. */
export type Visit = (line: Line, cell: Cell | undefined) => Work<boolean>;

export interface Search {
  readonly archive: Archive;
  readonly visit: Visit;
  /** The openings of runs in which a line is played again, to see how else its dice may fall. */
  readonly otherSeeds: readonly Line[];
  /** By novelty, the cells whose moves have not been tried. */
  readonly untried: readonly Cell[][];
  /** For each fact, how often the search has gone on from a state that has it. */
  readonly visits: Map<number, number>;
  /** Whether it has passed over some of the moves on offer, or met dice, so that it cannot have seen everything. */
  hasGaps: boolean;
  /** The moves of random walks since it last kept a state. */
  fruitless: number;
  isStopped: boolean;
}

/** The chances of a random walk; of passing on to less novel cells; and of taking the oldest, so that no short line is left. */
const SHARES = { walks: 0.1, lessNovel: 0.15, oldest: 0.3 };
const MOVES_A_WALK = 12;
/** So often a walk makes its last move again: a player who has found a lever pulls it more than once. */
const REPEATS_SHARE = 0.25;
const CELLS_COMPARED = 6;
/** Of one action's choices in one state. */
const MOST_CHOICES = { tried: 64, alike: 4 };
const MOST_TRIES = { stubborn: 12, grind: 32 };
/** A move that throws dice is also tried in so many other runs, if no more than so many moves lead to it. */
const REPLAYS = { runs: 3, moves: 8 };
/** Waits of up to this are cheap. */
const SHORT_WAIT_MS = 1000;

export function* startSearch(
  explorer: Explorer,
  roots: readonly Line[],
  visit: Visit,
  otherSeeds: readonly Line[] = [],
): Work<Search> {
  const search: Search = {
    archive: emptyArchive(),
    visit,
    otherSeeds,
    untried: [[], [], []],
    visits: new Map(),
    hasGaps: false,
    fruitless: 0,
    isStopped: false,
  };
  for (const root of roots) yield* consider(explorer, search, root);
  return search;
}

/** Goes on until the explorer has made `untilStep` moves, or nothing is untried and `patience` random moves found nothing. */
export function* goOn(explorer: Explorer, search: Search, untilStep: number, patience: number): Work {
  const { archive } = search;
  while (!search.isStopped && explorer.steps < untilStep && archive.cells.length > 0) {
    const lists = search.untried.filter((cells) => cells.length > 0);
    if (lists.length === 0 && search.fruitless >= patience && !archive.hasOverflowed) return;
    if (lists.length === 0 || explorer.random() < SHARES.walks) {
      yield* walkAtRandom(explorer, search, archive.cells[mostPromising(explorer, search, archive.cells)].line);
    } else {
      const cells = lists.find(() => explorer.random() >= SHARES.lessNovel) ?? lists[0];
      const index = explorer.random() < SHARES.oldest ? 0 : mostPromising(explorer, search, cells);
      yield* tryEachMove(explorer, search, cells.splice(index, 1)[0]);
    }
  }
}

/** Tries the ruleset's own actions, the shortest lines first, for as long as they take no time. Blind wins are made of these. */
export function* tryOpenings(explorer: Explorer, search: Search, untilStep: number): Work {
  for (const cell of search.archive.cells)
    if (explorer.steps < untilStep && timeOf(cell.line) === 0) yield* tryOwnMoves(explorer, search, cell);
}

/** Whether every move has been tried in every state that can be reached. */
export function isExhaustive({ untried, hasGaps, archive }: Search): boolean {
  return !hasGaps && !archive.hasOverflowed && untried.every((cells) => cells.length === 0);
}

export function* consider(explorer: Explorer, search: Search, line: Line): Work<Cell | undefined> {
  const cell = hasEnded(line) ? undefined : admit(search.archive, line);
  if (cell) {
    search.untried[cell.novelty].push(cell);
    search.fruitless = 0;
  }
  search.isStopped ||= yield* search.visit(line, cell);
  if (cell && isArrival(cell)) yield* tryOwnMoves(explorer, search, cell);
  return cell;
}

/** One who has gone somewhere tries the ruleset's actions at once, which costs little beside the walk. */
function isArrival({ line, novelty }: Cell): boolean {
  return line.last?.move.verb === "go" && novelty !== NEW_MIX;
}

/** Of a few cells at random, the place of the one with the most health and the least explored facts. It counts as a visit. */
function mostPromising(explorer: Explorer, { visits }: Search, cells: readonly Cell[]): number {
  const promiseOf = ({ line }: Cell): number =>
    healthOf(line) *
    healthOf(line) *
    factsOf(line.reading).reduce((sum, fact) => sum + 1 / (1 + (visits.get(fact) ?? 0)), 0);
  const [{ index }] = Array.from({ length: CELLS_COMPARED }, () => Math.floor(explorer.random() * cells.length))
    .map((index) => ({ index, promise: promiseOf(cells[index]) }))
    .sort((a, b) => b.promise - a.promise);
  for (const fact of factsOf(cells[index].line.reading)) visits.set(fact, (visits.get(fact) ?? 0) + 1);
  return index;
}

function* tryEachMove(explorer: Explorer, search: Search, cell: Cell): Work {
  if (!isArrival(cell)) yield* tryOwnMoves(explorer, search, cell);
  for (const player of playersOf(cell.line)) {
    for (const move of commonMovesOf(cell.line, player))
      if (isWorthTrying(search, cell, { player, move })) yield* tryMove(explorer, search, cell, { player, move });
  }
}

function* tryOwnMoves(explorer: Explorer, search: Search, cell: Cell): Work {
  const { line } = cell;
  for (const player of playersOf(line)) {
    for (const type of choiceTypesOf(explorer)) {
      const moves = ownMovesOf(line, player, type);
      const worlds = new Set<number>();
      // Where choice after choice has the same result, as a throw at each tile has, the others are passed over.
      for (
        let tried = 0, alike = 0;
        moves.length > 0 && tried < MOST_CHOICES.tried && alike < MOST_CHOICES.alike;
        tried++
      ) {
        const [move] = moves.splice(Math.floor(explorer.random() * moves.length), 1);
        const world = (yield* tryMove(explorer, search, cell, { player, move }))?.reading.world;
        if (world !== undefined && worlds.size === worlds.add(world).size) alike++;
      }
      search.hasGaps ||= moves.length > 0;
    }
  }
}

/** Walks and waits cost many times what other moves do, so those that should show nothing new are left to the random walks. */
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
  return noveltyOf(archive, line, { ...line.reading, places }) !== undefined;
}

function* tryMove(explorer: Explorer, search: Search, cell: Cell, move: PlayerMove): Work<Line | undefined> {
  const { line: from, novelty } = cell;
  const line = search.isStopped ? undefined : yield* extend(explorer, from, move);
  if (line === undefined) return undefined;
  const isChancy = move.move.verb === "choose" && hasThrownDice(line);
  search.hasGaps ||= line.crash !== undefined || hasThrownDice(line);

  // A blow or a throw of the dice may need several tries to change anything, and a count several to reach its next fact.
  const isGrind = novelty === NEW_FACT && move.move.verb === "choose" && sameJson(move.move, from.last?.move);
  const isStubborn = isChancy || line.last?.sent === "attackMonster";
  let next: Line | undefined = line;
  for (let tries = 1; next !== undefined && !search.isStopped; tries++) {
    const isNews = (yield* consider(explorer, search, next))?.novelty === NEW_FACT;
    const isSame: boolean = next.reading.world === from.reading.world;
    if (isNews || !(isSame ? isStubborn && tries < MOST_TRIES.stubborn : isGrind && tries < MOST_TRIES.grind)) break;
    next = yield* extend(explorer, next, move);
  }

  const isReplayed = isChancy && novelty !== NEW_MIX && from.length <= REPLAYS.moves && search.otherSeeds.length > 0;
  for (let runs = 0; isReplayed && runs < REPLAYS.runs; runs++) {
    const opening = oneOf(explorer, search.otherSeeds);
    yield* consider(explorer, search, yield* follow(explorer, opening, [...movesOf(from), move]));
  }
  return line;
}

function* walkAtRandom(explorer: Explorer, search: Search, from: Line): Work {
  let line = from;
  for (let count = 0; count < MOVES_A_WALK && !search.isStopped && !hasEnded(line); count++) {
    search.fruitless++;
    const move = line.last && explorer.random() < REPEATS_SHARE ? line.last : randomMove(explorer, line);
    const next = yield* extend(explorer, line, move);
    if (next !== undefined) yield* consider(explorer, search, next);
    line = next ?? line;
  }
}

/** One of the ruleset's as often as one that every game has, however many there are of each. */
export function randomMove(explorer: Explorer, line: Line): PlayerMove {
  const player = oneOf(explorer, playersOf(line));
  const types = choiceTypesOf(explorer);
  const own = types.length > 0 && explorer.random() < 0.5 ? ownMovesOf(line, player, oneOf(explorer, types)) : [];
  return {
    player,
    move: oneOf(explorer, own.length > 0 ? own : commonMovesOf(line, player)),
  };
}

export function commonMovesOf({ run }: Line, player: number): Move[] {
  return canAct(run, run.players[player]) ? commonMoves(run.state, run.players[player].id) : [];
}

/** Those of one of the ruleset's actions. If its `choices` fails, a move that will show that. */
export function ownMovesOf({ run }: Line, player: number, type: CustomAction["type"]): Move[] {
  try {
    const { state, players } = run;
    return canAct(run, players[player]) ? choiceMoves(state, players[player].id, type, choicesIn(run)) : [];
  } catch (error) {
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

function hasThrownDice({ run, last }: Line): boolean {
  return last !== undefined && String(run.state.ruleset?.random) !== String(last.from.run.state.ruleset?.random);
}
