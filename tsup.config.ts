import { defineConfig } from "tsup";
import { bundleReportPage } from "./scripts/bundle-report-page.js";

const libraries = {
  index: "src/index.ts",
  maps: "src/maps/index.ts",
  sim: "src/sim/index.ts",
  testing: "src/testing/index.ts",
};

/** Run and never imported, so they need neither types nor a CommonJS twin. */
const programs = {
  cli: "src/cli/main.ts",
  "sim-worker": "src/sim/batches/worker.ts",
};

export default defineConfig({
  entry: { ...libraries, ...programs },
  format: ["esm", "cjs"],
  target: "es2022",
  dts: { entry: libraries },
  // Shared chunks give every entry point the same WardlightError class and the same caches.
  splitting: true,
  clean: true,
  esbuildOptions(options, { format }) {
    if (format !== "cjs") return;
    options.entryPoints = libraries;
    options.define = { ...options.define, "import.meta.url": "__filename" };
  },
  onSuccess: bundleReportPage,
});
