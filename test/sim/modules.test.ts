import { execFileSync } from "node:child_process";
import { mkdirSync, readdirSync, symlinkSync } from "node:fs";
import { join, resolve } from "node:path";
import { describe, expect, it } from "vitest";
import { hashModule } from "../../src/sim/batches/job.js";
import { compare, loadScenario, parseScenario, runScenario, simulate } from "../../src/sim/index.js";
import { copyOfGhost, errorOf, folderWith } from "./lab.js";

// The threads run dist/, so these tests need a build.

const SCENARIO = { map: "@", players: [{ bot: "sneaker" }], end: { afterMs: 1 } };
const load = (module, files) =>
  loadScenario(join(folderWith({ "s.json": JSON.stringify({ ...SCENARIO, module }), ...files }), "s.json"));

describe("a module in TypeScript", () => {
  it("whose ghost speeds up when it sees you scores worse than a plain one", async () => {
    const scenario = await loadScenario("test/sim/fixtures/ghost/ghost.yaml");
    const { variants } = await compare(scenario, { plain: { "custom.haste": 1 } }, { runs: 60, workers: 0 });
    expect(variants[0].differences.survived.low).toBeGreaterThan(0);
  });

  it("gives the same bytes on 0, 1 and 2 threads, and leaves no file", async () => {
    const folder = copyOfGhost();
    mkdirSync(join(folder, "node_modules"));
    const before = readdirSync(folder, { recursive: true });
    const scenario = await loadScenario(join(folder, "ghost.yaml"));
    const ask = async (workers) => JSON.stringify(await simulate(scenario, { runs: 20, workers, heatMap: true }));
    const alone = await ask(0);
    expect([await ask(1), await ask(2)]).toEqual([alone, alone]);
    expect(JSON.parse(alone).metrics.screams.mean).toBe(3);
    expect(readdirSync(folder, { recursive: true })).toEqual(before);
  });

  it("shares the host's copy of Wardlight, also when it is loaded without waiting", async () => {
    const directory = folderWith({
      "own.mts": `import { defaultConfig } from "wardlight";
        export default { metrics: { isShared: ({ state }: any) => state.config.world.tickMs > 0 && defaultConfig === globalThis.hostConfig } };`,
    });
    globalThis.hostConfig = (await import("../../src/index.js")).defaultConfig;
    expect(runScenario(parseScenario({ ...SCENARIO, module: "own.mts" }, { directory })).metrics.isShared).toBe(1);
  });

  it("that does not compile is a fault with the file and its line", async () => {
    const { message } = await errorOf(() =>
      load("own.ts", { "own.ts": 'import "./part.js";', "part.ts": "\nconst = 1;" }),
    );
    expect(message).toMatch(/^\S+s\.json:1: module: .*own\.ts failed to load: .*part\.ts:2:\d+$/);
  });

  it("works from the CommonJS build, which loads no compiler before that", () => {
    const program = `const sim = require("wardlight/sim");
      const hasJiti = () => Object.keys(require.cache).some((path) => path.includes("jiti"));
      const before = hasJiti();
      sim.loadScenario(process.argv[1]).then((s) => console.log(before, hasJiti(), sim.runScenario(s).metrics.screams));`;
    const printed = execFileSync(process.execPath, ["-e", program, join(copyOfGhost(), "ghost.yaml")], { env: {} });
    expect(String(printed)).toBe("false true 3\n");
  });
});

it("a ruleset from another copy of Wardlight has its faults and failures told as ours", async () => {
  const scenario = await load("own.cjs", {
    "own.cjs": `exports.ruleset = require(${JSON.stringify(resolve("dist/index.cjs"))})
      .defineRuleset({ name: "other", view() { throw new Error("oops"); } });
      exports.bots = { sneaker: () => ({ actions: [] }) };`,
  });
  const fault = await errorOf(() => compare(scenario, [{ "custom.nope": 1 }]));
  expect(fault).toMatchObject({ code: "invalidScenario", faults: [{ path: ["custom", "nope"] }] });
  expect(() => runScenario(scenario)).toThrow(/^seed 1, in the ruleset other: view failed/);
});

describe("a module's hash", () => {
  const FILES = {
    "package.json": '{ "imports": { "#dice": "./dice.js" } }',
    "lab.ts": `import type { Screen } from "./screen.js";
      import { a } from "./rules/a.js";
      import "#dice"; import "installed/sub"; import "linked"; import "node:fs"; import "zod";
      const floor = readFileSync(new URL("floor.txt", import.meta.url));`,
    "rules/a.ts": 'export * from "../lab.js"; export * from "./deep"; await import("./late.mjs");',
    "rules/deep/index.ts": 'const table = require("./table.json");',
    "rules/deep/table.json": "[]",
    "rules/late.mjs": "",
    "dice.js": "",
    "floor.txt": "#@#\n",
    "screen.ts": "",
    "node_modules/installed/package.json": '{ "version": "1.0.0" }',
    "packages/linked/package.json": '{ "exports": { "import": "./main.js" } }',
    "packages/linked/main.js": "",
  };
  function hashWith(changes = {}) {
    const folder = folderWith({ ...FILES, ...changes });
    symlinkSync(join(folder, "packages/linked"), join(folder, "node_modules/linked"), "junction");
    return hashModule(join(folder, "lab.ts"));
  }

  it.each(["rules/a.ts", "rules/deep/table.json", "rules/late.mjs", "dice.js", "floor.txt", "packages/linked/main.js"])(
    "covers %s",
    (file) => expect(hashWith({ [file]: `${FILES[file]} ` })).not.toBe(hashWith()),
  );

  it("covers the version of a package", () => {
    expect(hashWith({ "node_modules/installed/package.json": '{ "version": "1.0.1" }' })).not.toBe(hashWith());
  });

  it("is the same in another folder, with other line ends, and with other files that hold no rules", () => {
    const onWindows = `\ufeff${FILES["lab.ts"].replaceAll("\n", "\r\n")}`;
    expect(hashWith({ "lab.ts": onWindows, "screen.ts": "// other", "notes.md": "" })).toBe(hashWith());
  });
});
