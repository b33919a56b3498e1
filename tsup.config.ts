import { defineConfig } from "tsup";

export default defineConfig({
  entry: {
    index: "src/index.ts",
    maps: "src/maps/index.ts",
    sim: "src/sim/index.ts",
    testing: "src/testing/index.ts",
  },
  format: ["esm", "cjs"],
  target: "es2022",
  dts: true,
  // Shared chunks give every entry point the same WardlightError class and the same caches.
  splitting: true,
  clean: true,
});
