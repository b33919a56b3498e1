import { chebyshev } from "../../grid/position.js";
import { sameJson } from "../../kernel/json.js";
import type { Move } from "../../moves/index.js";
import { LONGEST_LINE } from "./archive.js";
import { PATIENCE, searchForWin } from "./calm-search.js";
import { type Explorer, oneOf, type Work } from "./explorer.js";
import { extend, meetsGoal } from "./extend.js";
import { hasEnded, healthOf, type Line, type PlayerMove, prefixesOf } from "./line.js";
import { commonMovesOf, consider, randomMove, rulesetMovesOf, type Search } from "./search.js";
import { atOnce, shrink } from "./shrink.js";

// A walkthrough is a win in the calm game, such as: take the key, open the door, go down the stairs. When monsters keep
// the search from winning the real game, the walkthrough is followed there stage by stage. Each try first makes a few
// random moves (dodges), so that it meets the monsters differently, and then completes as many stages as it can. Later
// tries start from the lines whose players were hurt least.

const STARTS_PER_STAGE = 12;
const MOST_DODGES = 4;
const LONGEST_DODGE_SECONDS = 5;
/** The share of the players' health that is expected to be left after each monster that is still alive. */
const SAFETY_PER_MONSTER = { unaware: 0.93, alerted: 0.85 };
/** A start that looks safe may be hopeless, so each try lowers its score until other starts replace it. */
const SCORE_DECAY_PER_TRY = 0.98;
/** The chance of choosing among only those stages that have been reached with more health than any later stage. */
const PARETO_FRONT_CHANCE = 0.7;
/** A walk may really have been needed to reach another place within this distance, such as the door beside a lamp. */
const NEARBY_TILES = 2;

export interface Walkthrough {
  readonly line: Line;
  /** How many moves the search took to find the win. */
  readonly steps: number;
}

/** A move of the walkthrough, with the number of floors that had been entered by its end. */
type GuideMove = NonNullable<Line["last"]> & { readonly floorsEntered: number };

interface Stage {
  /** Any number of walks, and then one move that is not a walk or that leaves the floor. */
  readonly guideMoves: readonly GuideMove[];
  /** Lines of the real game that have completed the earlier stages, with the highest score first. */
  starts: { readonly line: Line; score: number }[];
}

export function* findWalkthrough(explorer: Explorer, opening: Line, mostSteps: number): Work<Walkthrough | undefined> {
  const { win, steps } = yield* searchForWin(explorer, opening, mostSteps, PATIENCE);
  const stillWins = atOnce((line) => meetsGoal(explorer, line));
  return win && { line: yield* shrink(explorer, win, stillWins), steps };
}

/**
 * Follows the walkthrough until the real game is won. `opening` is the real start of the run in which the walkthrough
 * was found. Every line that is played is also offered to the search.
 */
export function* followWalkthrough(
  explorer: Explorer,
  search: Search,
  opening: Line,
  walkthrough: Walkthrough,
  untilStep: number,
): Work {
  const stages = stagesOf(walkthrough.line);
  const play = function* (from: Line, moveIn: (line: Line) => PlayerMove): Work<Line> {
    const line = hasEnded(from) ? undefined : yield* extend(explorer, from, moveIn(from));
    if (line) yield* consider(explorer, search, line);
    return line ?? from;
  };
  // There are no stages if the calm game meets the goal without a move, as it does when the goal is to survive.
  while (stages.length > 0 && explorer.steps < untilStep && explorer.wins.length === 0) {
    addStart(stages[0], opening);
    const first = stageToTry(explorer, stages);
    const start = oneOf(explorer, stages[first].starts);
    start.score *= SCORE_DECAY_PER_TRY;
    let { line } = start;
    for (let dodges = Math.floor(explorer.random() * (MOST_DODGES + 1)); dodges > 0; dodges--)
      line = yield* play(line, (from) => dodge(explorer, from));
    if (safetyOf(line) > safetyOf(start.line)) addStart(stages[first], line);

    for (let index = first; index < stages.length; index++) {
      let isDone = false;
      for (const guide of stages[index].guideMoves) {
        const next = yield* play(line, (from) => ({ player: guide.player, move: adaptMove(explorer, from, guide) }));
        isDone = next !== line && next.last?.sent === guide.sent && next.run.floorsEntered === guide.floorsEntered;
        line = next;
      }
      if (!isDone) break;
      // With worse luck than the walkthrough had, the last stage may have to be played more than once.
      addStart(stages[index + 1] ?? stages[index], line);
    }
  }
}

function stagesOf(walkthrough: Line): Stage[] {
  const groups: GuideMove[][] = [[]];
  for (const { last, run } of prefixesOf(walkthrough)) {
    if (last === undefined) continue;
    groups[groups.length - 1].push({ ...last, floorsEntered: run.floorsEntered });
    if (last.move.verb !== "go" || run.floorsEntered > last.from.run.floorsEntered) groups.push([]);
  }
  return groups.filter((guideMoves) => guideMoves.length > 0).map((guideMoves) => ({ guideMoves, starts: [] }));
}

function addStart(stage: Stage, line: Line): void {
  if (hasEnded(line) || line.length >= LONGEST_LINE) return;
  const starts = [...stage.starts, { line, score: safetyOf(line) }];
  stage.starts = starts.sort((a, b) => b.score - a.score).slice(0, STARTS_PER_STAGE);
}

function stageToTry(explorer: Explorer, stages: readonly Stage[]): number {
  const healths = stages.map(({ starts }) => Math.max(...starts.map(({ line }) => healthOf(line))));
  const reached = [...stages.keys()].filter((index) => stages[index].starts.length > 0);
  const front = reached.filter((index) => healths.slice(index + 1).every((health) => health < healths[index]));
  return oneOf(explorer, explorer.random() < PARETO_FRONT_CHANCE ? front : reached);
}

function safetyOf(line: Line): number {
  return line.run.state.monsters.reduce(
    (safety, { alerted }) => safety * SAFETY_PER_MONSTER[alerted ? "alerted" : "unaware"],
    healthOf(line),
  );
}

/** The walkthrough's move, or a similar one if different luck has led to other choices or to another map. */
function adaptMove(explorer: Explorer, line: Line, { player, move, from }: GuideMove): Move {
  if (move.verb === "choose") {
    const offered = rulesetMovesOf(line, player, move.type);
    return offered.length === 0 || offered.some((each) => sameJson(each, move)) ? move : oneOf(explorer, offered);
  }
  if (move.verb !== "go" || line.run.state.map === from.run.state.map) return move;
  const walksIn = (each: Line) => commonMovesOf(each, player).filter((walk) => walk.verb === "go");
  const nearby = walksIn(from).filter(({ to }) => chebyshev(to, move.to) <= NEARBY_TILES);
  const { place } = oneOf(explorer, [move, ...nearby]);
  const samePlaces = walksIn(line).filter((walk) => walk.place === place);
  return samePlaces.length > 0 ? oneOf(explorer, samePlaces) : move;
}

/** A random move, usually of a kind that changes where the monsters are or what they notice. */
function dodge(explorer: Explorer, line: Line): PlayerMove {
  const { player, move: anyMove } = randomMove(explorer, line);
  const verb = oneOf(explorer, ["go", "strike", "strike", "sneak", "wait", "any"]);
  const seconds = 1 + Math.floor(explorer.random() * LONGEST_DODGE_SECONDS);
  if (verb === "wait") return { player, move: { verb, ms: 1000 * seconds } };
  const moves = commonMovesOf(line, player).filter((move) => move.verb === verb);
  return { player, move: moves.length > 0 ? oneOf(explorer, moves) : anyMove };
}
