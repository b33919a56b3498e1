import { loadScenario, simulate } from "wardlight/sim";
import { formatMs, medianMs, NO_TARGET, type Row } from "./measure.js";

const RUNS = 100;
const ROUNDS = 9;

/** The lab on the calling thread. It has no peer, so these are figures. Each round has seeds of its own. */
export async function* labRows(): AsyncGenerator<Row> {
  for (const name of ["dark-floor.yaml", "haunting.yaml"]) {
    const scenario = await loadScenario(`examples/scenarios/${name}`);
    const ms = await medianMs((seed) => simulate(scenario, { runs: RUNS, seed, workers: 0 }), ROUNDS);
    yield { work: `a run of \`${name}\` in \`simulate\``, against: "", figure: formatMs(ms / RUNS), ...NO_TARGET };
  }
}
