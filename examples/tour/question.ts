import { fileURLToPath } from "node:url";
import { audit, loadScenario } from "wardlight/sim";

const SCENARIO = "examples/scenarios/flaws/safe-spot.yaml";

/** The lab gets a small haunting, and no hint of what is wrong with it. */
export async function askQuestion(): Promise<void> {
  const scenario = await loadScenario(fileURLToPath(new URL(`../../${SCENARIO}`, import.meta.url)));
  const { findings, runsPlayed } = await audit(scenario, {}, { runs: 60, workers: 0 });
  console.log(`Bots played ${SCENARIO} ${runsPlayed} times, and found:\n`);
  for (const { message } of findings) console.log(`  ${message}`);
  console.log(`\nWatch the run: npx wardlight audit ${SCENARIO} --report audit.html`);
}
