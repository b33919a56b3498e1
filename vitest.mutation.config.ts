import { build } from "esbuild";
import { defineConfig, type Plugin } from "vitest/config";
import { BaseSequencer, type TestSpecification } from "vitest/node";

// Stryker starts a test run for each of over a thousand mutants, so all of this shortens the way to the first failure.

/** Serves the core as one module, which loads several times faster than its hundred files. */
const bundledCore: Plugin = {
  name: "bundled-core",
  enforce: "pre",
  async load(id) {
    if (!id.endsWith("/src/index.ts")) return undefined;
    const { outputFiles } = await build({ entryPoints: [id], bundle: true, format: "esm", write: false });
    return { code: outputFiles[0].text, map: { mappings: "" } };
  },
};

/** Mutants come file by file, so the tests that killed the last ones are the likeliest to kill the next. */
const recentKillers: string[] = [];

class RecentKillersFirst extends BaseSequencer {
  override async sort(files: TestSpecification[]): Promise<TestSpecification[]> {
    return files.toSorted((a, b) => recentKillers.lastIndexOf(b.moduleId) - recentKillers.lastIndexOf(a.moduleId));
  }
}

export default defineConfig({
  plugins: [bundledCore],
  test: {
    include: [
      "test/{light,torches,protection,monsters,hunt}/*.test.ts",
      "test/actions/{monsters,doors,floors,entities,data}.test.ts",
      "test/{grid/sound,players/join}.test.ts",
    ],
    // These draw thousands of samples each.
    exclude: ["**/rates.test.ts"],
    isolate: false,
    testTimeout: 120_000,
    sequence: { sequencer: RecentKillersFirst },
    reporters: [
      {
        onTestModuleEnd(file) {
          if (file.state() === "failed") recentKillers.push(file.moduleId);
        },
      },
    ],
  },
});
