import { rmSync, writeFileSync } from "node:fs";
import { defineConfig } from "tsup";
import { bundlePages, noticeOf } from "./scripts/bundle-pages.js";

const libraries = {
  index: "src/index.ts",
  maps: "src/maps/index.ts",
  sim: "src/sim/index.ts",
  testing: "src/testing/index.ts",
};

/** Run and never imported, so they need neither types nor a CommonJS twin. */
const programs = {
  cli: "src/cli/main.ts",
  "sim-worker": "src/sim/batches/thread-entry.ts",
  "sim-bundler": "src/sim/scenario/bundler/main.ts",
};

/**
 * A user's bundler drops whole files, but keeps every schema of a file that it needs. Naming these as entries makes
 * the core split into chunks along them. Nothing imports the entries themselves, so they are deleted.
 * An exported file that no seam reaches lands beside the lab's `import * as core`, and brings the whole core with it.
 */
const seams = Object.fromEntries(
  [
    "actions/entities",
    "actions/monsters",
    "actions/torches",
    "game/actor-queries",
    "game/create",
    "game/events-for",
    "game/light-queries",
    "game/map-queries",
    "game/memory",
    "game/player-action",
    "game/replay",
    "game/run",
    "game/save",
    "game/slide",
    "game/sounds",
    "game/view",
    "game/view-diff",
    "game/visibility",
    "grid/ascii",
    "rulesets/ruleset",
  ].map((file, index) => [`seam-${index}`, `src/${file}.ts`]),
);

export default defineConfig({
  entry: { ...libraries, ...programs, ...seams },
  format: ["esm", "cjs"],
  target: "es2022",
  dts: { entry: libraries },
  // Shared chunks give every entry point the same WardlightError class and the same caches.
  splitting: true,
  // `npm test` builds no declarations, and leaves those that an editor is reading.
  clean: ["!*.d.ts", "!*.d.cts"],
  esbuildOptions(options, { format }) {
    if (format !== "cjs") return;
    options.entryPoints = libraries;
    options.define = { ...options.define, "import.meta.url": "__filename" };
  },
  async onSuccess() {
    for (const seam of Object.keys(seams)) rmSync(`dist/${seam}.js`);
    await bundlePages();
    // These are built in: 90% of jstat's package is not code, and CommonJS cannot require iconv-lite before Node 20.19.
    const notices = ["jstat", "iconv-lite"].map((name) => noticeOf(`node_modules/${name}`));
    writeFileSync("dist/LICENSES.txt", `${notices.join("\n\n")}\n`);
  },
});
