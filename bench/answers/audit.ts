import { audit, type Scenario } from "wardlight/sim";
import type { Row } from "../measure.js";
import { count, example, withSeeds } from "./games.js";
import { widePack } from "./small-game-variants.js";
import { fairGame, GAMES, PLANTS, plantedGame } from "./small-games.js";

const MOST_RUNS = 15_000;
const MOST_RUNS_FOR_A_WIDE_KIT = 40_000;
const SEEDS = 20;

/** Each scenario's flaw, as its kind and subject. */
const PLANTED = {
  "too-easy": "tooEasy won",
  "too-hard": "tooHard won",
  "safe-spot": "safeSpot 8,2",
  "dominant-item": "dominantItem sage",
  "useless-item": "uselessItem salt",
  "skill-gap": "skillGap investigator",
  fair: undefined,
};

export async function* auditRows(): AsyncGenerator<Row> {
  for (const name of ["haunting", "vigil"]) {
    const { runsPlayed } = await audit(await example(name));
    yield runsRow(`\`${name}.yaml\``, runsPlayed, MOST_RUNS);
  }
  for (const [name, flaw] of Object.entries(PLANTED))
    yield await findingRow(`\`${name}.yaml\``, await example(`flaws/${name}`), flaw);
}

export async function* smallGameRows(): AsyncGenerator<Row> {
  for (const game of GAMES) {
    yield await findingRow(`\`${game}.yaml\``, await fairGame(game), undefined);
    for (const plant of PLANTS.filter((each) => each.game === game && each.question === "audit"))
      yield await findingRow(
        `the ${game} with ${plant.name}`,
        await plantedGame(plant),
        `${plant.kind} ${plant.subject}`,
      );
  }
  const { runsPlayed } = await audit(await plantedGame({ game: "mine", variant: widePack }));
  yield runsRow("the mine with a kit of 3 from 12", runsPlayed, MOST_RUNS_FOR_A_WIDE_KIT);
}

function runsRow(what: string, runs: number, most: number): Row {
  const [figure, target] = [`${count(runs)} runs`, `≤ ${count(most)}`];
  return { work: `\`audit\` of ${what}`, against: "1 seed", figure, target, met: runs <= most };
}

/** How often the audit names the flaw, or names nothing where there is none. */
async function findingRow(what: string, scenario: Scenario, flaw: string | undefined): Promise<Row> {
  const answers = await withSeeds(SEEDS, (seed) => audit(scenario, {}, { seed }));
  const right = answers.filter(({ findings }) =>
    flaw === undefined ? findings.length === 0 : findings.some(({ kind, subject }) => `${kind} ${subject}` === flaw),
  ).length;
  return {
    work: `\`audit\` of ${what} finds ${flaw === undefined ? "nothing" : `\`${flaw}\``}`,
    against: `${SEEDS} seeds`,
    figure: String(right),
    target: `≥ ${SEEDS - 1}`,
    met: right >= SEEDS - 1,
  };
}
