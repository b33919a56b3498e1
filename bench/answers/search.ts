import { type Changes, changeScenario, type Scenario, type SearchGoal, search, simulate } from "wardlight/sim";
import type { Row } from "../measure.js";
import { count, example, type Knobs, lottery, luckOf, oneThrow, percent, withSeeds } from "./games.js";

const SEEDS = 100;
const MOST_SHARE = 0.25;
const MOST_REGRET = 0.01;
const DEFAULT_RUNS = 400;
const RECORDED_SEEDS = 1000;

/** A game in which every combination's chance to win is known exactly. */
interface Puzzle {
  readonly scenario: Scenario;
  readonly over: NonNullable<SearchGoal["over"]>;
  readonly regretOf: (values: Changes) => number;
}

export async function* searchRows(): AsyncGenerator<Row> {
  yield await searchRow("`search` of the loadouts and tactics in `fair.yaml`", await recordedGame());
  const row = await searchRow("`search` of a hill whose top is 3 points above its neighbours", hill());
  yield { ...row, figure: `${row.figure}, and a sweep of the whole grid ${inPoints(await regretOfWholeHill())}` };
}

async function searchRow(work: string, { scenario, over, regretOf }: Puzzle): Promise<Row> {
  const answers = await withSeeds(SEEDS, (seed) => search(scenario, { over, maximize: "wins" }, { seed }));
  const [{ candidates }] = answers;
  const share = Math.max(...answers.map(({ runsPlayed }) => runsPlayed)) / (candidates * DEFAULT_RUNS);
  const regret = meanOf(answers.map(({ best }) => regretOf(best.values)));
  return {
    work,
    against: `${count(candidates)} combinations, ${SEEDS} seeds`,
    figure: `${percent(share)} of the grid's runs; on average ${inPoints(regret)} points from the best`,
    target: `≤ ${100 * MOST_SHARE}%; ≤ ${100 * MOST_REGRET} point`,
    met: share <= MOST_SHARE && regret <= MOST_REGRET,
  };
}

const meanOf = (values: readonly number[]): number => values.reduce((sum, value) => sum + value, 0) / values.length;
const inPoints = (share: number): string => (100 * share).toFixed(1);

const TOP = 0.8;
const heightAt = ({ x, y }: Knobs): number => Math.max(0.1, TOP - 0.03 * ((x - 7) ** 2 + (y - 3) ** 2));

function hill(): Puzzle {
  return {
    scenario: lottery(["x", "y"], heightAt),
    over: { "custom.x": { min: 1, max: 12 }, "custom.y": { min: 1, max: 10 } },
    regretOf: (values) => TOP - heightAt({ x: Number(values["custom.x"]), y: Number(values["custom.y"]) }),
  };
}

/** What playing every point 400 times would lose. */
async function regretOfWholeHill(): Promise<number> {
  const points = Array.from({ length: 120 }, (_, index) => ({ x: 1 + (index % 12), y: 1 + Math.floor(index / 12) }));
  const runs = Array.from({ length: DEFAULT_RUNS }, (_, run) => run);
  const regrets = await withSeeds(SEEDS, async (seed) => {
    const wins = points.map((at) => runs.filter((run) => luckOf(`${seed}:${run}`, at) < heightAt(at)).length);
    return TOP - heightAt(points[wins.indexOf(Math.max(...wins))]);
  });
  return meanOf(regrets);
}

/**
 * A real game's best is never known exactly, so each combination is played once on the same seeds, and the searches
 * draw whole seeds from that recording. It keeps the game's ties, and the luck that its combinations share.
 */
async function recordedGame(): Promise<Puzzle> {
  const game = await example("flaws/fair");
  const recording: number[][] = [];
  for (const changes of loadoutsAndTactics()) {
    const wins: number[] = [];
    await simulate(changeScenario(game, changes), {
      runs: RECORDED_SEEDS,
      seed: "recording",
      // New threads would spend most of so short a question warming up.
      workers: 0,
      onRun: ({ metrics }) => wins.push(metrics.won),
    });
    recording.push(wins);
  }
  const chances = recording.map(meanOf);
  const drawn = (seed: number | string): number => Math.floor(RECORDED_SEEDS * luckOf(seed, {}));
  return {
    scenario: oneThrow(["combination"], (seed, { combination }) => recording[combination][drawn(seed)] === 1),
    over: { "custom.combination": recording.map((_, index) => index) },
    regretOf: (values) => Math.max(...chances) - chances[Number(values["custom.combination"])],
  };
}

function loadoutsAndTactics(): Changes[] {
  const items = ["crucifix", "sage", "salt"];
  const over = {
    "players.0.loadout": items.flatMap((a, i) =>
      items.slice(i).flatMap((b, j) => items.slice(i + j).map((c) => [a, b, c])),
    ),
    "players.0.bot.options.sageAt": ["warning", "chase"],
    "players.0.bot.options.crucifixAt": ["haunt", "once"],
    "players.0.bot.options.flee": ["far", "hide"],
  };
  return Object.entries<unknown[]>(over).reduce<Changes[]>(
    (all, [path, values]) => all.flatMap((changes) => values.map((value) => ({ ...changes, [path]: value }))),
    [{}],
  );
}
