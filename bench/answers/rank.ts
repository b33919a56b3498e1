import { rank } from "wardlight/sim";
import type { Row } from "../measure.js";
import { count, example, lottery, withSeeds } from "./games.js";

const MOST_RUNS = 20_000;
const RUNS_A_VALUE = 400;
const QUESTIONS = 100;

export async function* rankRows(): AsyncGenerator<Row> {
  const { runsPlayed, knobs } = await rank(await example("haunting"));
  yield {
    work: "`rank` of `haunting.yaml`",
    against: `${knobs.length} knobs`,
    figure: `${count(runsPlayed)} runs, of ${count(2 * RUNS_A_VALUE * knobs.length)} by brute force`,
    target: `≤ ${count(MOST_RUNS)}`,
    met: runsPlayed <= MOST_RUNS,
  };

  const idle = lottery([..."abcdefghij"], () => 0.5);
  const answers = await withSeeds(QUESTIONS, (seed) => rank(idle, { knobs: ["custom"], metric: "wins" }, { seed }));
  const wrong = answers.filter((answer) => answer.knobs.some(({ verdict }) => verdict === "matters")).length;
  yield {
    work: "`rank` of ten knobs that change only the luck: questions with a false `matters`",
    against: `${QUESTIONS} seeds`,
    figure: String(wrong),
    target: `≤ ${QUESTIONS / 20}`,
    met: wrong <= QUESTIONS / 20,
  };
}
