import { type Changes, changeScenario, compare, type Scenario, type SearchGoal, search, simulate } from "wardlight/sim";
import { NO_TARGET, type Row } from "../measure.js";
import { example, type Knobs, lottery, luckOf, percent, withSeeds } from "./games.js";

const SEEDS = 20;
const MOST_SHARE = 0.25;
const MOST_REGRET = 0.01;
const RUNS_A_POINT = 400;
const ROUGH_RUNS = 200;
const TRUTH_RUNS = 4000;
/** What is this far behind after the rough runs is not the best. */
const HOPELESS = 0.15;

export async function* searchRows(): AsyncGenerator<Row> {
  const hill = ({ x, y }: Knobs): number => Math.max(0.1, 0.8 - 0.03 * ((x - 7) ** 2 + (y - 3) ** 2));
  const grid = { "custom.x": { min: 1, max: 12 }, "custom.y": { min: 1, max: 10 } };
  const hillRow = await searchRow(
    "`search` of a hill whose top is 3 points above its neighbours, where each value deals other luck",
    lottery(["x", "y"], hill),
    { over: grid, maximize: "wins" },
    async (values) => 0.8 - hill({ x: Number(values["custom.x"]), y: Number(values["custom.y"]) }),
  );
  // No way of spending 400 runs a candidate parts these, so the measure here is what the whole grid would do.
  const points = Array.from({ length: 120 }, (_, index) => ({ x: 1 + (index % 12), y: 1 + Math.floor(index / 12) }));
  const winsOf = (knobs: Knobs, seed: number): number =>
    Array.from({ length: RUNS_A_POINT }, (_, run) => luckOf(`${seed}:${run}`, knobs)).filter(
      (luck) => luck < hill(knobs),
    ).length;
  const regrets = await withSeeds(SEEDS, async (seed) => {
    const wins = points.map((knobs) => winsOf(knobs, seed));
    return 0.8 - hill(points[wins.indexOf(Math.max(...wins))]);
  });
  yield {
    ...hillRow,
    figure: `${hillRow.figure}, and the whole grid ${meanInPoints(regrets)}`,
    ...NO_TARGET,
  };

  const game = await example("flaws/fair");
  const over = {
    "players.0.loadout": loadouts(),
    "players.0.bot.options.sageAt": ["warning", "chase"],
    "players.0.bot.options.crucifixAt": ["once", "haunt", "warning"],
    "players.0.bot.options.flee": ["far", "hide"],
  };
  yield await searchRow(
    "`search` of the loadouts and tactics in `fair.yaml`",
    game,
    { over },
    await regretIn(game, over),
  );
}

async function searchRow(
  work: string,
  scenario: Scenario,
  goal: SearchGoal,
  regretOf: (values: Changes) => Promise<number>,
): Promise<Row> {
  const answers = await withSeeds(SEEDS, async (seed) => {
    const { best, runsPlayed, candidates } = await search(scenario, goal, { seed });
    return { candidates, share: runsPlayed / (candidates * RUNS_A_POINT), regret: await regretOf(best.values) };
  });
  const share = Math.max(...answers.map((answer) => answer.share));
  const regret = answers.reduce((sum, answer) => sum + answer.regret, 0) / SEEDS;
  return {
    work,
    against: `${answers[0].candidates} combinations, ${SEEDS} seeds`,
    figure: `${percent(share)} of the grid's runs; on average ${meanInPoints(answers.map((answer) => answer.regret))} points from the best`,
    target: `≤ ${100 * MOST_SHARE}%; ≤ ${100 * MOST_REGRET} point`,
    met: share <= MOST_SHARE && regret <= MOST_REGRET,
  };
}

function meanInPoints(shares: readonly number[]): string {
  return ((100 * shares.reduce((sum, share) => sum + share, 0)) / shares.length).toFixed(1);
}

function loadouts(): string[][] {
  const items = ["crucifix", "sage", "salt"];
  return items.flatMap((a, i) => items.slice(i).flatMap((b, j) => items.slice(i + j).map((c) => [a, b, c])));
}

/** A real game's truth is taken from many runs on seeds that no search plays. */
async function regretIn(
  game: Scenario,
  over: Record<string, unknown[]>,
): Promise<(values: Changes) => Promise<number>> {
  const points = Object.entries(over).reduce<Changes[]>(
    (all, [path, values]) => all.flatMap((point) => values.map((value) => ({ ...point, [path]: value }))),
    [{}],
  );
  const truths = new Map<string, number>();
  const truthOf = async (values: Changes): Promise<number> => {
    const key = JSON.stringify(values);
    const options = { runs: TRUTH_RUNS, seed: "truth" };
    const truth = truths.get(key) ?? (await simulate(changeScenario(game, values), options)).metrics.won.mean;
    truths.set(key, truth);
    return truth;
  };
  const { variants } = await compare(game, points, { runs: ROUGH_RUNS, seed: "rough" });
  const rough = variants.map(({ metrics }) => metrics.won.mean);
  for (const point of points.filter((_, index) => rough[index] > Math.max(...rough) - HOPELESS)) await truthOf(point);
  const best = Math.max(...truths.values());
  return async (values) => best - (await truthOf(values));
}
