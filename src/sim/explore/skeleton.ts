import type { Move } from "../../moves/index.js";
import { LONGEST_LINE } from "./archive.js";
import { PATIENCE, searchForWin } from "./calm-search.js";
import { type Explorer, oneOf, type Work } from "./explorer.js";
import { extend, meetsGoal } from "./extend.js";
import { factsOf } from "./facts.js";
import { beginningsOf, hasEnded, healthOf, type Line, movesOf, type PlayerMove } from "./line.js";
import { commonMovesOf, consider, ownMovesOf, type Search } from "./search.js";
import { atOnce, shrink } from "./shrink.js";

// A win in the calm game is the game's skeleton: the key, the door, the stairs. Where monsters keep the search from
// winning, it tries those moves again and again, with others in between, and goes on from whoever was hurt least.

const LINES_A_STAGE = 6;
const MOVES_A_TRY = 5;
/** Each alerted monster will take some of the health that is left. */
const SAFETY_PER_PURSUER = 0.85;
/** The chances of a move of the skeleton, and of going on from the front: the stages that are safer than all further ones. */
const SHARES = { skeleton: 0.5, front: 0.8 };

export interface Skeleton {
  readonly line: Line;
  /** The moves that it took to find. */
  readonly steps: number;
}

export function* findSkeleton(explorer: Explorer, opening: Line, mostSteps: number): Work<Skeleton | undefined> {
  const { win, steps } = yield* searchForWin(explorer, opening, mostSteps, PATIENCE);
  const stillWins = atOnce((line) => meetsGoal(explorer, line));
  return win && { line: yield* shrink(explorer, win, stillWins), steps };
}

export function* followSkeleton(
  explorer: Explorer,
  search: Search,
  { line: skeleton }: Skeleton,
  untilStep: number,
): Work {
  const progressOf = progressAlong(skeleton);
  const moves = movesOf(skeleton);
  // A goal such as surviving is met in the calm game without a move.
  if (moves.length === 0) return;
  const stages = new Map<number, Line[]>();
  const keep = (line: Line): void => {
    const progress = progressOf(line);
    const lines = [line, ...(stages.get(progress) ?? [])].sort((a, b) => safetyOf(b) - safetyOf(a));
    stages.set(progress, lines.slice(0, LINES_A_STAGE));
  };
  const { cells } = search.archive;
  for (const { line } of cells) keep(line);

  while (explorer.steps < untilStep && explorer.wins.length === 0) {
    const furthestFirst = [...stages].sort(([a], [b]) => b - a).map(([, lines]) => lines);
    const front = furthestFirst.filter(([best], index) =>
      furthestFirst.slice(0, index).every(([other]) => safetyOf(other) < safetyOf(best)),
    );
    let line = oneOf(explorer, oneOf(explorer, explorer.random() < SHARES.front ? front : furthestFirst));
    for (let count = 0; count < MOVES_A_TRY && !hasEnded(line); count++) {
      const next = yield* extend(explorer, line, moveNear(explorer, line, moves));
      if (next === undefined) continue;
      const cellsBefore = cells.length;
      yield* consider(explorer, search, next);
      for (const each of new Set([next, ...cells.slice(cellsBefore).map((cell) => cell.line)]))
        if (!hasEnded(each) && each.length < LONGEST_LINE) keep(each);
      line = next;
    }
  }
}

function safetyOf(line: Line): number {
  return line.run.state.monsters.reduce(
    (safety, { alerted }) => (alerted ? safety * SAFETY_PER_PURSUER : safety),
    healthOf(line),
  );
}

/** Each fact counts for how late the skeleton came by it. */
function progressAlong(skeleton: Line): (line: Line) => number {
  const lateness = new Map<number, number>();
  for (const { reading, length } of beginningsOf(skeleton).reverse())
    for (const fact of factsOf(reading)) lateness.set(fact, length);
  return ({ reading }) => factsOf(reading).reduce((sum, fact) => sum + (lateness.get(fact) ?? 0), 0);
}

/** A move that is like one of the skeleton's, whose floors may have been drawn otherwise, or else a dodge. */
function moveNear(explorer: Explorer, line: Line, skeleton: readonly PlayerMove[]): PlayerMove {
  const { player, move: model } = oneOf(explorer, skeleton);
  const common = commonMovesOf(line, player);
  const alike =
    model.verb === "choose"
      ? ownMovesOf(line, player, model.type)
      : common.filter((move) => gistOf(move) === gistOf(model));
  if (alike.length > 0 && explorer.random() < SHARES.skeleton) return { player, move: oneOf(explorer, alike) };
  const verb = oneOf(explorer, ["go", "strike", "strike", "sneak", "wait"]);
  const dodges = common.filter((move) => move.verb === verb && !(move.verb === "wait" && move.ms > 1000));
  return { player, move: dodges.length > 0 ? oneOf(explorer, dodges) : model };
}

function gistOf(move: Move): string {
  return move.verb === "go" ? move.place : JSON.stringify(move);
}
