/** A folder of the core imports only those before it. */
const LAYERS = [
  "kernel",
  "grid",
  "model",
  "world",
  "light",
  "torches",
  "protection",
  "players",
  "monsters",
  "hunt",
  "actions",
  "game",
  "rulesets",
];
/** So does a folder of the lab. */
const LAB_LAYERS = [
  "system",
  "stats",
  "words",
  "bots",
  "scenario",
  "play",
  "stock",
  "loading",
  "explore",
  "batches",
  "experiment",
  "questions",
  "pages",
  "watch",
  "report",
].map((name) => `sim/${name}`);
/** These build on the core's public names. `moves` is no entry point of the package: the kit and the lab share it. */
const ENTRY_POINTS = ["maps", "moves", "testing", "sim", "cli"];

const folders = (names) => `^src/(${names.join("|")})/`;
const forbid = (name, from, to) => ({ name, severity: "error", from, to });

module.exports = {
  forbidden: [
    forbid("no-cycles", {}, { circular: true }),
    forbid("no-unresolved", {}, { couldNotResolve: true }),
    ...LAYERS.map((layer, index) =>
      forbid(
        `${layer}-imports-downwards`,
        { path: folders([layer]) },
        { path: "^src/", pathNot: folders(LAYERS.slice(0, index + 1)) },
      ),
    ),
    ...LAB_LAYERS.map((layer, index) =>
      forbid(
        `${layer.replace("/", "-")}-imports-downwards`,
        { path: folders([layer]) },
        { path: "^src/sim/", pathNot: folders(LAB_LAYERS.slice(0, index + 1)) },
      ),
    ),
    forbid(
      "one-door-to-the-stock-game",
      { path: "^src/", pathNot: "^src/sim/(stock/|loading/games)" },
      { path: "^src/sim/stock/" },
    ),
    forbid(
      "yaml-loads-on-demand",
      { path: "^src/sim/", pathNot: "^src/sim/loading/load" },
      { path: "^src/sim/loading/yaml" },
    ),
    forbid("hunt-leaves-monsters-alone", { path: folders(["hunt"]) }, { path: folders(["monsters"]) }),
    forbid("core-loads-no-entry-point", { path: "^src/index" }, { path: folders(ENTRY_POINTS) }),
    forbid("core-needs-two-packages", { path: folders(LAYERS) }, { pathNot: "^src/|node_modules/(zod|pure-rand)/" }),
    forbid("one-door-to-randomness", { pathNot: "^src/kernel/random" }, { path: "node_modules/pure-rand/" }),
    ...ENTRY_POINTS.map((entry, index) =>
      forbid(
        `${entry}-builds-on-public-names`,
        { path: folders([entry]) },
        {
          path: "^src/",
          pathNot: `^src/(index|grid/position|grid/region)|${folders(["kernel", ...ENTRY_POINTS.slice(0, index + 1)])}`,
        },
      ),
    ),
  ],
  options: {
    doNotFollow: { path: "node_modules" },
    tsPreCompilationDeps: true,
    enhancedResolveOptions: { exportsFields: ["exports"], conditionNames: ["import", "node", "default"] },
  },
};
