import type { Position } from "../../index.js";
import { type Move, routeOf } from "../../moves/index.js";
import { runSeed } from "../batches/batch.js";
import { PATIENCE, searchForWin } from "../explore/calm-search.js";
import type { Explorer, Work } from "../explore/explorer.js";
import { extend, meetsGoal, startLine } from "../explore/extend.js";
import { beginningsOf, calmed, hasEnded, type Line, movesOf } from "../explore/line.js";
import { atOnce, shrink } from "../explore/shrink.js";
import { begin } from "../play/play.js";
import { branchOf, type Run } from "../play/run.js";
import { type Milestone, quotasAtStart, quotasOfWin } from "./quotas.js";
import { type Standing, standingOf } from "./standing.js";

// Before any run, the explorer searches the calm game on the true state. That shows the learner what a win takes, and
// gives it a first way to play. None of it reaches the bot, other than as rules about its own view.

export interface Scouting {
  /** One for each seed on which the calm game was won. */
  readonly wins: CalmWin[];
  readonly quotas: Milestone[];
}

export interface CalmWin {
  readonly from: Standing;
  /** Before the last move and after it, since that may spend what was gathered for it. */
  readonly to: readonly Standing[];
  readonly lastMove: Move["verb"];
  /** The types of the actions that its moves sent. */
  readonly types: readonly string[];
  /** The win played again at the game's own pace: its start, and then each round and each action. */
  readonly demonstration: Stage[];
}

export interface Stage {
  readonly run: Run;
  /** The place or the item for which the player was making, if the stage was reached on a walk to one. */
  readonly destination?: Position;
}

/** It searches for long only while it has no idea of what a win takes. */
export const SCOUTING_STEPS = { inAll: 24_000, firstWin: 20_000, later: 3000 };
const MOST_SEEDS = 6;
const LONGEST_DEMONSTRATION = 500;

/** It adds to `scouting` as it goes, so that what it has found outlasts the budget. */
export function* scout(explorer: Explorer, scouting: Scouting): Work {
  const { wins, quotas } = scouting;
  for (let index = 0; index < MOST_SEEDS; index++) {
    const opening = startLine(explorer, begin(explorer.prepared, runSeed(`${explorer.seed}:scout`, index)));
    if (index === 0) quotas.push(...(yield* quotasAtStart(explorer, opening)));
    const steps = quotas.length + wins.length > 0 ? SCOUTING_STEPS.later : SCOUTING_STEPS.firstWin;
    const { win } = yield* searchForWin(explorer, opening, steps, PATIENCE);
    if (win === undefined) return;
    yield* noteWin(explorer, scouting, opening, win);
    if (explorer.steps > SCOUTING_STEPS.later) return;
  }
}

function* noteWin(explorer: Explorer, { wins, quotas }: Scouting, opening: Line, win: Line): Work {
  const shortest = yield* shrink(
    explorer,
    win,
    atOnce((line) => meetsGoal(explorer, line)),
  );
  const lines = beginningsOf(shortest);
  const demonstration: Stage[] = [{ run: opening.run }];
  wins.push({
    from: standingOf(lines[0].run),
    to: lines.slice(-2).map(({ run }) => standingOf(run)),
    lastMove: shortest.last?.move.verb ?? "wait",
    types: lines.flatMap(({ last }) => last?.sent ?? []),
    demonstration,
  });
  if (wins.length === 1 && quotas.length === 0) quotas.push(...(yield* quotasOfWin(explorer, lines[0], shortest)));

  const calm = calmed(opening);
  let line: Line = { ...calm, run: { ...calm.run, state: { ...calm.run.state, config: opening.run.state.config } } };
  for (const { player, move } of movesOf(shortest)) {
    const { state, players } = line.run;
    if (hasEnded(line) || players[player].fate !== "alive") return;
    const item = move.verb === "pickUp" ? routeOf(state, players[player].id, move)?.at(-1) : undefined;
    const destination = move.verb === "go" ? move.to : item;
    const record = (run: Run | undefined): void => {
      const isNew = run !== undefined && run.actions.length > (demonstration.at(-1) as Stage).run.actions.length;
      if (isNew && demonstration.length < LONGEST_DEMONSTRATION)
        demonstration.push({ run: branchOf(run), destination });
    };
    const playing = extend(explorer, line, { player, move });
    let result = playing.next();
    for (; !result.done; result = playing.next()) yield record(explorer.currentLine?.run);
    line = result.value ?? line;
    record(line.run);
  }
}
