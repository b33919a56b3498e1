import { defineConfig } from "vitest/config";

/** Each of these plays thousands of games, or starts many processes. */
const SLOW = [
  "cli/{commands,explore,files,lab,rulesets,tune,watching}",
  "examples/{haunting-properties,haunting-scenario,stealth-lab,stealth-rules}",
  "fast-paths/{paths,snapshots}",
  "game/{growth,limits}",
  "golden/{later-release,scenarios}",
  "playground/{hints,settings}",
  "properties/{determinism,inputs,reach,rulesets,secrets,senses,view-diffs,writes}",
  "sim/{audit,audit-items,audit-small-games,bots,endings,experts,explore,modules,questions,rank,rulesets,spending,threads,truth,tune-jointly,tune-truth}",
  "testing/{arbitraries,check-rule,reach,ruleset-arbitraries,ruleset-invariants,ruleset-rules}",
  "{maps/tour,tour}",
].map((names) => `test/${names}.test.ts`);

// Files share their modules, since loading the library anew for each would take longer than most of them do.
// The timeouts only catch a hang: no test judges speed.
const shared = { isolate: false, testTimeout: 120_000 };

export default defineConfig({
  test: {
    maxWorkers: "100%",
    projects: [
      { test: { ...shared, name: "unit", include: ["test/**/*.test.ts"], exclude: ["test/integration/**", ...SLOW] } },
      { test: { ...shared, name: "slow", include: SLOW } },
      {
        test: {
          name: "integration",
          include: ["test/integration/**/*.test.ts"],
          fileParallelism: false,
          testTimeout: 300_000,
          hookTimeout: 300_000,
        },
      },
    ],
  },
});
