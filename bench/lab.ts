import assert from "node:assert/strict";
import { pathToFileURL } from "node:url";
import * as today from "wardlight/sim";
import { type Row, raceAsync, speedRow } from "./measure.js";
import { buildRelease } from "./release.js";

const RUNS = 100;
const ROUNDS = 9;

/** The lab on the calling thread, against that of 0.1.0. Each round has seeds of its own. */
export async function* labRows(): AsyncGenerator<Row> {
  const release: typeof today = await import(pathToFileURL(buildRelease("sim/index")).href);
  for (const name of ["dark-floor.yaml", "haunting.yaml"]) {
    const [ours, theirs] = await Promise.all(
      [today, release].map((lab) => playerOf(lab, `examples/scenarios/${name}`)),
    );
    const result = await raceAsync(ours.playRound, theirs.playRound, ROUNDS);
    assert.deepEqual(ours.means, theirs.means);
    yield speedRow(`a run of \`${name}\` in \`simulate\`, with the same results`, "0.1.0", result, RUNS, 2);
  }
}

async function playerOf(lab: typeof today, file: string): Promise<{ playRound(): Promise<void>; means: number[][] }> {
  const scenario = await lab.loadScenario(file);
  const means: number[][] = [];
  return {
    means,
    async playRound() {
      const { metrics } = await lab.simulate(scenario, { runs: RUNS, seed: means.length, workers: 0 });
      const { survived, escaped, timeAliveMs, huntsStarted, chargesSpent, torchesLit, shareInLight } = metrics;
      means.push(
        [survived, escaped, timeAliveMs, huntsStarted, chargesSpent, torchesLit, shareInLight].map(({ mean }) => mean),
      );
    },
  };
}
