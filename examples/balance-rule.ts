// States a balance rule, sees it hold on the default config, and catches a config that breaks it.
// Run it with: npx tsx examples/balance-rule.ts
import { type ConfigInput, entityStatus, WardlightError } from "wardlight";
import { arbitraryGame, checkRule, type RuleReport } from "wardlight/testing";

/** Sage must buy more than its blindness: whatever the kind, no new hunt may begin for 20 seconds. */
function checkSageBuysTime(config: ConfigInput): RuleReport {
  return checkRule({
    game: arbitraryGame({ config, monsters: 0 }),
    when: (_before, action) => action.type === "applyProtection" && action.itemType === "sage",
    holds: (_before, _action, { state, refusal }) =>
      refusal !== undefined || state.entities.every(({ id }) => entityStatus(state, id).preventedForMs >= 20_000),
  });
}

const { checkedSteps, runs } = checkSageBuysTime({});
console.log(`The default config keeps the rule: ${checkedSteps} uses of sage in ${runs} games.\n`);

try {
  // Thirty seconds looks safe, until a demon halves it.
  checkSageBuysTime({ protection: { sage: { preventionMs: 30_000 } } });
  console.error("The shorter hold should have broken the rule.");
  process.exitCode = 1;
} catch (error) {
  if (!(error instanceof WardlightError) || error.code !== "ruleBroken") throw error;
  console.log(`A hold of 30 seconds does not:\n\n${error.message}`);
}
