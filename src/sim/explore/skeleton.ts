import { chebyshev } from "../../grid/position.js";
import { sameJson } from "../../kernel/json.js";
import type { Move } from "../../moves/index.js";
import { LONGEST_LINE } from "./archive.js";
import { PATIENCE, searchForWin } from "./calm-search.js";
import { type Explorer, oneOf, type Work } from "./explorer.js";
import { extend, meetsGoal } from "./extend.js";
import { beginningsOf, hasEnded, healthOf, type Line, type PlayerMove } from "./line.js";
import { commonMovesOf, consider, ownMovesOf, randomMove, type Search } from "./search.js";
import { atOnce, shrink } from "./shrink.js";

// A win in the calm game is the game's skeleton: the key, the door, the stairs. Where monsters keep the search from
// winning, it plays the skeleton stage by stage in the real game. Each try makes a few random moves, so that it meets
// the monsters differently, and then goes through as many stages as it can. Later tries start from whoever was hurt least.

const STARTS_A_STAGE = 12;
const MOST_DODGES = 4;
const LONGEST_DODGE_SECONDS = 5;
/** Each monster may take some of the health that is left, and an alerted one more. */
const SAFETY_PER_MONSTER = { unaware: 0.93, alerted: 0.85 };
/** A start that looks safe may be a trap, so each try counts against it until others take its place. */
const PROMISE_LEFT_BY_A_TRY = 0.98;
/** The chance of trying a stage that has been reached with more health than any later one. */
const FRONT_SHARE = 0.7;
/** A walk to one place may have been meant for another that is this near, such as the door beside a lamp. */
const NEARBY_TILES = 2;

export interface Skeleton {
  readonly line: Line;
  /** The moves that it took to find. */
  readonly steps: number;
}

/** A move of the skeleton, with the line before it, the action that it came to, and the floors entered by its end. */
type Model = NonNullable<Line["last"]> & { readonly floorsEntered: number };

interface Stage {
  /** Any walks, and then the move that does something or leaves the floor. */
  readonly models: readonly Model[];
  /** Lines of the real game that have come through the stages before, the most promising first. */
  starts: { readonly line: Line; promise: number }[];
}

export function* findSkeleton(explorer: Explorer, opening: Line, mostSteps: number): Work<Skeleton | undefined> {
  const { win, steps } = yield* searchForWin(explorer, opening, mostSteps, PATIENCE);
  const stillWins = atOnce((line) => meetsGoal(explorer, line));
  return win && { line: yield* shrink(explorer, win, stillWins), steps };
}

/** Goes on until the real game is won. The search is shown every line, and `opening` is that of the skeleton. */
export function* followSkeleton(
  explorer: Explorer,
  search: Search,
  opening: Line,
  skeleton: Skeleton,
  untilStep: number,
): Work {
  const stages = stagesOf(skeleton.line);
  const play = function* (from: Line, moveIn: (line: Line) => PlayerMove): Work<Line> {
    const line = hasEnded(from) ? undefined : yield* extend(explorer, from, moveIn(from));
    if (line) yield* consider(explorer, search, line);
    return line ?? from;
  };
  // There are no stages if the goal, such as surviving, is met in the calm game without a move.
  while (stages.length > 0 && explorer.steps < untilStep && explorer.wins.length === 0) {
    keep(stages[0], opening);
    const first = stageToTry(explorer, stages);
    const start = oneOf(explorer, stages[first].starts);
    start.promise *= PROMISE_LEFT_BY_A_TRY;
    let { line } = start;
    for (let dodges = Math.floor(explorer.random() * (MOST_DODGES + 1)); dodges > 0; dodges--)
      line = yield* play(line, (from) => dodge(explorer, from));
    if (safetyOf(line) > safetyOf(start.line)) keep(stages[first], line);

    for (let index = first; index < stages.length; index++) {
      let isDone = false;
      for (const model of stages[index].models) {
        const next = yield* play(line, (from) => ({ player: model.player, move: moveLike(explorer, from, model) }));
        isDone = next !== line && next.last?.sent === model.sent && next.run.floorsEntered === model.floorsEntered;
        line = next;
      }
      if (!isDone) break;
      // With worse dice than the skeleton had, the last stage may be needed more than once.
      keep(stages[index + 1] ?? stages[index], line);
    }
  }
}

function stagesOf(skeleton: Line): Stage[] {
  const groups: Model[][] = [[]];
  for (const { last, run } of beginningsOf(skeleton)) {
    if (last === undefined) continue;
    groups[groups.length - 1].push({ ...last, floorsEntered: run.floorsEntered });
    if (last.move.verb !== "go" || run.floorsEntered > last.from.run.floorsEntered) groups.push([]);
  }
  return groups.filter((models) => models.length > 0).map((models) => ({ models, starts: [] }));
}

function keep(stage: Stage, line: Line): void {
  if (hasEnded(line) || line.length >= LONGEST_LINE) return;
  const starts = [...stage.starts, { line, promise: safetyOf(line) }];
  stage.starts = starts.sort((a, b) => b.promise - a.promise).slice(0, STARTS_A_STAGE);
}

function stageToTry(explorer: Explorer, stages: readonly Stage[]): number {
  const healths = stages.map(({ starts }) => Math.max(...starts.map(({ line }) => healthOf(line))));
  const reached = [...stages.keys()].filter((index) => stages[index].starts.length > 0);
  const front = reached.filter((index) => healths.slice(index + 1).every((health) => health < healths[index]));
  return oneOf(explorer, explorer.random() < FRONT_SHARE ? front : reached);
}

function safetyOf(line: Line): number {
  return line.run.state.monsters.reduce(
    (safety, { alerted }) => safety * SAFETY_PER_MONSTER[alerted ? "alerted" : "unaware"],
    healthOf(line),
  );
}

/** The skeleton's own move where that fits. With other dice there may be other choices, and floors that are drawn otherwise. */
function moveLike(explorer: Explorer, line: Line, { player, move, from }: Model): Move {
  if (move.verb === "choose") {
    const offered = ownMovesOf(line, player, move.type);
    return offered.length === 0 || offered.some((each) => sameJson(each, move)) ? move : oneOf(explorer, offered);
  }
  if (move.verb !== "go" || line.run.state.map === from.run.state.map) return move;
  const walksIn = (each: Line) => commonMovesOf(each, player).filter((walk) => walk.verb === "go");
  const nearby = walksIn(from).filter(({ to }) => chebyshev(to, move.to) <= NEARBY_TILES);
  const { place } = oneOf(explorer, [move, ...nearby]);
  const alike = walksIn(line).filter((walk) => walk.place === place);
  return alike.length > 0 ? oneOf(explorer, alike) : move;
}

/** Most often a move that changes where the monsters are or what they notice, and otherwise any. */
function dodge(explorer: Explorer, line: Line): PlayerMove {
  const { player, move: anyMove } = randomMove(explorer, line);
  const verb = oneOf(explorer, ["go", "strike", "strike", "sneak", "wait", "any"]);
  const seconds = 1 + Math.floor(explorer.random() * LONGEST_DODGE_SECONDS);
  if (verb === "wait") return { player, move: { verb, ms: 1000 * seconds } };
  const moves = commonMovesOf(line, player).filter((move) => move.verb === verb);
  return { player, move: moves.length > 0 ? oneOf(explorer, moves) : anyMove };
}
