import { audit } from "wardlight/sim";
import type { Row } from "../measure.js";
import { count, example, withSeeds } from "./games.js";

const MOST_RUNS = 15_000;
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
    const [figure, target] = [`${count(runsPlayed)} runs`, `≤ ${count(MOST_RUNS)}`];
    yield { work: `\`audit\` of \`${name}.yaml\``, against: "1 seed", figure, target, met: runsPlayed <= MOST_RUNS };
  }
  for (const [name, flaw] of Object.entries(PLANTED)) {
    const scenario = await example(`flaws/${name}`);
    const answers = await withSeeds(SEEDS, (seed) => audit(scenario, {}, { seed }));
    const right = answers.filter(({ findings }) =>
      flaw === undefined ? findings.length === 0 : findings.some(({ kind, subject }) => `${kind} ${subject}` === flaw),
    ).length;
    yield {
      work: `\`audit\` of \`${name}.yaml\` finds ${flaw === undefined ? "nothing" : `\`${flaw}\``}`,
      against: `${SEEDS} seeds`,
      figure: String(right),
      target: `≥ ${SEEDS - 1}`,
      met: right >= SEEDS - 1,
    };
  }
}
