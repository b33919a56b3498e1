import type { Ruleset } from "wardlight";
import {
  type ExplorationFinding,
  explore,
  loadScenario,
  type Metric,
  parseScenario,
  type Scenario,
} from "wardlight/sim";
import { heist } from "../../examples/stealth/heist.js";
import type { Row } from "../measure.js";
import { withSeeds } from "./games.js";
import { fairGame, GAMES, PLANTS, type Plant, plantedGame } from "./small-games.js";

const SEEDS = { planted: 10, fair: 20, heist: 5 };
const MOST_MOVES = 20;

export async function* exploreRows(): AsyncGenerator<Row> {
  yield* plantRows(PLANTS.filter(({ question, afterwards }) => question === "explore" && !afterwards));
  yield* plantRows(PLANTS.filter(({ question, afterwards }) => question === "explore" && afterwards));
  yield* fairRows();
  yield await heistRow();
}

export async function* plantRows(plants: readonly Plant[]): AsyncGenerator<Row> {
  const told: { readonly moves: number; readonly verifies: boolean }[] = [];
  for (const plant of plants) {
    const scenario = await plantedGame(plant);
    const { ruleset } = scenario.module as { ruleset: Ruleset };
    const answers = await findingsOver(SEEDS.planted, scenario);
    const found = answers.flat().filter(({ kind, subject }) => kind === plant.kind && subject === plant.subject);
    const confirmed = found.filter(isConfirmed).length;
    for (const { moves, replay } of found)
      told.push({ moves: moves.length, verifies: ruleset.verifyReplay(replay).ok });
    yield {
      work: `\`explore\` of the ${plant.game} where ${plant.name} finds \`${plant.kind} ${plant.subject}\`${plant.afterwards ? " (planted afterwards)" : ""}`,
      against: `${SEEDS.planted} seeds`,
      figure: `${found.length}, ${confirmed} confirmed`,
      target: "≥ 8",
      met: found.length >= 8,
    };
  }
  const verified = told.filter(({ verifies }) => verifies).length;
  const longest = Math.max(0, ...told.map(({ moves }) => moves));
  yield {
    work: "The replays of those findings verify, and have few moves",
    against: `${told.length} findings`,
    figure: `${verified} verify, the longest has ${longest} moves`,
    target: `all, ≤ ${MOST_MOVES}`,
    met: verified === told.length && longest <= MOST_MOVES,
  };
}

export async function* fairRows(): AsyncGenerator<Row> {
  for (const game of GAMES) {
    const answers = await findingsOver(SEEDS.fair, await fairGame(game));
    const confirmed = answers.filter((findings) => findings.some(isConfirmed)).length;
    const suspected = answers.filter((findings) => !findings.every(isConfirmed)).length;
    yield {
      work: `\`explore\` of \`${game}.yaml\` has a false finding`,
      against: `${SEEDS.fair} seeds`,
      figure: `${confirmed} confirmed, ${suspected} suspected`,
      target: "0, ≤ 1",
      met: confirmed === 0 && suspected <= 1,
    };
  }
}

/** In the real game, with its guards: the replay must end on the floor to which the last stairs lead. */
export async function heistRow(): Promise<Row> {
  const isOnLastFloor = ({ data, config }: ReturnType<typeof heist.createGame>): boolean =>
    data.floor === config.custom.floors;
  const won: Metric<typeof heist> = ({ state }) => isOnLastFloor(state);
  const written = await loadScenario("examples/stealth/scenario.yaml");
  const scenario = parseScenario({ ...written, module: { ruleset: heist, metrics: { won } }, players: [{}] });
  const answers = await withSeeds(SEEDS.heist, (seed) => explore(scenario, {}, { seed }));
  const reached = answers.filter(({ shortestWin }) => {
    const verdict = shortestWin && heist.verifyReplay(shortestWin.replay);
    return verdict?.ok && isOnLastFloor(verdict.state);
  }).length;
  return {
    work: "`explore` gets down the heist's last stairs",
    against: `${SEEDS.heist} seeds`,
    figure: String(reached),
    target: "≥ 4",
    met: reached >= 4,
  };
}

function findingsOver(seeds: number, scenario: Scenario): Promise<(readonly ExplorationFinding[])[]> {
  return withSeeds(seeds, async (seed) => (await explore(scenario, {}, { seed })).findings);
}

function isConfirmed({ certainty }: ExplorationFinding): boolean {
  return certainty === "confirmed";
}
