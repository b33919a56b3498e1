import { readdirSync } from "node:fs";
import { changeScenario, learn, loadScenario, type Scenario, simulate } from "wardlight/sim";
import type { Row } from "../measure.js";
import { count, example, withSeeds } from "./games.js";
import { fairGame, GAMES } from "./small-games.js";
import { vaultWithQuota } from "./vault.js";

/**
 * These were written once the learner was finished, without a look at it. Whoever improves it must write a new set, since
 * the earlier ones have then been seen.
 */
const UNSEEN = "bench/answers/unseen/3";
const SHARE_OF_UNSEEN = 0.7;
const MOST_RUNS = 4000;
const MOST_SLOWDOWN = 4;
const TIMED_RUNS = 40;

interface Outcome {
  readonly row: Row;
  readonly share: number;
}

export async function* learnRows(): AsyncGenerator<Row> {
  const heist = await loadScenario("examples/stealth/scenario.yaml");
  const darkFloor = changeScenario(await example("dark-floor"), { "players.0.bot": "thief" });
  yield (await outcomeOf("the manual's vault, quota 20", vaultWithQuota(20), 1, 1.5)).row;
  yield (await outcomeOf("`dark-floor.yaml`, against `thief`", darkFloor, 1, 0.9)).row;
  yield (await outcomeOf("the heist, with the plan", changeScenario(heist, { "players.0.knowsMap": true }), 1, 0.9))
    .row;
  for (const game of GAMES) yield (await outcomeOf(`the ${game}`, await fairGame(game), 3)).row;
  yield (await outcomeOf("`vigil.yaml`", await example("vigil"), 1)).row;
}

export async function* unseenRows(): AsyncGenerator<Row> {
  const files = readdirSync(UNSEEN).filter((name) => name.endsWith(".yaml"));
  let reached = 0;
  for (const file of files) {
    const { row, share } = await outcomeOf(`the unseen \`${file}\``, await loadScenario(`${UNSEEN}/${file}`), 3);
    if (share >= SHARE_OF_UNSEEN) reached++;
    yield row;
  }
  const work = `\`learn\` reaches ${100 * SHARE_OF_UNSEEN}% of the written bot's wins`;
  yield { work, against: `${files.length} unseen games`, figure: String(reached), target: "≥ 2", met: reached >= 2 };
}

/** Learns once for each seed. Both bots are measured on the same runs, which are not those that it learned from. */
async function outcomeOf(name: string, scenario: Scenario, seeds: number, leastShare = 0): Promise<Outcome> {
  const lessons = await withSeeds(seeds, (seed) => learn(scenario, {}, { seed }));
  const [{ metric, runs, policy }] = lessons;
  const written = await withSeeds(seeds, (seed) => simulate(scenario, { seed, runs }));
  const [own, other] = [lessons, written].map((results) => results.map(({ metrics }) => metrics[metric].mean));
  const sum = (rates: number[]): number => rates.reduce((a, b) => a + b);
  const share = sum(own) / sum(other);
  const runsPlayed = Math.max(...lessons.map((lesson) => lesson.runsPlayed));
  const learned = changeScenario(scenario, { "players.0.bot": { name: "learned", options: { policy } } });
  const slowdown = (await costOf(learned)) / (await costOf(scenario));
  const points = (rate: number): string => (100 * rate).toFixed(0);
  const row = {
    work: `\`learn\` of ${name}`,
    against: `${seeds} × ${runs} runs`,
    figure: `wins ${own.map(points).join(", ")} against ${points(sum(other) / seeds)}: ${points(share)}%; ${count(runsPlayed)} runs; ${slowdown.toFixed(1)}× the time`,
    target: `${leastShare > 0 ? `≥ ${points(leastShare)}%; ` : ""}≤ ${count(MOST_RUNS)}; ≤ ${MOST_SLOWDOWN}×`,
    met: share >= leastShare && runsPlayed <= MOST_RUNS && slowdown <= MOST_SLOWDOWN,
  };
  return { row, share };
}

/** The processor's time for a second of the game, so that a bot which ends its runs sooner does not seem quicker. */
async function costOf(scenario: Scenario): Promise<number> {
  const options = { runs: TIMED_RUNS, workers: 0 };
  await simulate(scenario, options);
  const before = process.cpuUsage();
  const { metrics } = await simulate(scenario, options);
  return process.cpuUsage(before).user / metrics.timeAliveMs.mean;
}
