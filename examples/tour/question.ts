import { fileURLToPath } from "node:url";
import { loadScenario, simulate } from "wardlight/sim";

const SCENARIO = "examples/scenarios/haunting.yaml";
const RUNS = 100;

/** Bots play a shipped scenario, and the lab says how they fared. */
export async function askQuestion(): Promise<void> {
  const scenario = await loadScenario(fileURLToPath(new URL(`../../${SCENARIO}`, import.meta.url)));
  const { runs, metrics } = await simulate(scenario, { runs: RUNS, seed: 1 });
  console.log(`Bots played ${SCENARIO} ${runs} times. The mean, and its 95% interval:\n`);
  for (const name of ["survived", "huntsStarted", "huntsPrevented", "chargesSpent"]) {
    const { mean, low, high } = metrics[name];
    console.log(`  ${name.padEnd(16)}${mean.toFixed(2)}  (${low.toFixed(2)} to ${high.toFixed(2)})`);
  }
  console.log(`\nAsk your own: npx wardlight simulate ${SCENARIO} --set protection.crucifix.charges=3`);
}
