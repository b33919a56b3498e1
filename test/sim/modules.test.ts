import { execFileSync } from "node:child_process";
import { mkdirSync, readdirSync, symlinkSync } from "node:fs";
import { join, resolve } from "node:path";
import { describe, expect, it } from "vitest";
import { hashModule } from "../../src/sim/batches/job.js";
import { compare, loadScenario, runScenario, simulate } from "../../src/sim/index.js";
import { copyOfGhost, errorOf, folderWith } from "./lab.js";

// The threads run dist/, so these tests need a build.

const SCENARIO = { map: "@", players: [{ bot: "sneaker" }], end: { afterMs: 1 } };
const load = (module, files) =>
  loadScenario(join(folderWith({ "s.json": JSON.stringify({ ...SCENARIO, module }), ...files }), "s.json"));
const runNode = (...words) => execFileSync(process.execPath, words, { env: {}, encoding: "utf8" });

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

  it("that does not compile is a fault with the file and its line", async () => {
    const { message } = await errorOf(() =>
      load("own.ts", { "own.ts": 'import "./part.js";', "part.ts": "\nconst = 1;" }),
    );
    expect(message).toMatch(/^\S+s\.json:1: module: .*own\.ts failed to load: .*part\.ts:2$/);
  });

  it("may import and pass on types without saying so", async () => {
    const scenario = await load("own.ts", {
      "own.ts": `import { GameState } from "wardlight"; import { Size, Sizes } from "./kinds"; export { Size } from "./kinds";
        export const metrics = { size: (_: { state: GameState }): Size => Sizes.Large };`,
      "kinds.ts": "export type Size = number; export enum Sizes { Small, Large }",
    });
    expect(runScenario(scenario).metrics.size).toBe(1);
  });

  it("works from the CommonJS build", () => {
    const program = `const sim = require("wardlight/sim");
      sim.loadScenario(process.argv[1]).then((s) => console.log(sim.runScenario(s).metrics.screams));`;
    expect(runNode("-e", program, join(copyOfGhost(), "ghost.yaml"))).toBe("3\n");
  });
});

describe("a module behaves the same in TypeScript as in JavaScript", () => {
  /** Prints the metric `it` of a module on 0 and 2 threads, or why the module does not load. */
  const ASK = `import * as sim from "wardlight/sim";
    const [file, way] = process.argv.slice(1);
    try {
      const fields = { ...${JSON.stringify(SCENARIO)}, module: file };
      const scenario = way === "waiting" ? await sim.loadScenario(file + ".json") : sim.parseScenario(fields);
      for (const workers of [0, 2]) console.log((await sim.simulate(scenario, { runs: 20, workers })).metrics.it.mean);
    } catch (error) { console.log(error.message); }`;
  const metric = (value) => `export const metrics = { it: ({ seed }) => ${value} };`;
  const installed = (manifest) => JSON.stringify({ version: "1.0.0", ...manifest });

  /** `EXT` stands for `js` or `ts`. The module is a link to `lab/own.EXT`. */
  function answerOf(files, language, way) {
    const all = { "package.json": '{ "type": "module" }', ...files };
    const module = `own.${language}`;
    const folder = folderWith({
      ...JSON.parse(JSON.stringify(all).replaceAll("EXT", language)),
      [`${module}.json`]: JSON.stringify({ ...SCENARIO, module }),
    });
    symlinkSync(join(folder, "lab", module), join(folder, module));
    mkdirSync(join(folder, "node_modules"), { recursive: true });
    symlinkSync(resolve("."), join(folder, "node_modules/wardlight"), "junction");
    return runNode("--input-type=module", "-e", ASK, join(folder, module), way);
  }

  it.each([
    [
      "an export that changes is seen to change",
      {
        "lab/own.EXT": `import { last, keep } from "./last.js"; ${metric("(keep(seed), last === seed)")}`,
        "lab/last.EXT": "export let last; export const keep = (value) => { last = value; }; export default {};",
      },
      /^1\n1\n$/,
    ],
    [
      "a linked module imports from beside its file",
      {
        "lab/own.EXT": `import { k } from "./k.js"; ${metric("k")}`,
        "lab/k.EXT": "export const k = 1;",
        "k.EXT": "export const k = 2;",
      },
      /^1\n1\n$/,
    ],
    [
      "each file knows its own place",
      {
        "lab/own.EXT": `import { k } from "./deep/k.js"; ${metric("k")}`,
        "lab/deep/k.EXT": `#!/usr/bin/env node
          import fs from "fs"; import { createRequire } from "node:module"; import other from "./other/c.cjs";
          const require = createRequire(import.meta.url);
          export const k = +fs.readFileSync(new URL("k.txt", import.meta.url)) + require("./k.json") + other;`,
        "lab/deep/k.txt": "1",
        "lab/deep/k.json": "2",
        "lab/deep/other/c.cjs": 'module.exports = +require("fs").readFileSync(__dirname + "/c.txt");',
        "lab/deep/other/c.txt": "4",
      },
      /^7\n7\n$/,
    ],
    [
      "packages give their defaults, under the condition import",
      {
        "lab/own.EXT": `import a from "dual"; import b from "old"; ${metric("a + b()")}`,
        "node_modules/dual/package.json": installed({ exports: { import: "./a.mjs", require: "./a.cjs" } }),
        "node_modules/dual/a.mjs": "export default 1;",
        "node_modules/dual/a.cjs": "module.exports = 100;",
        "node_modules/old/package.json": installed({}),
        "node_modules/old/index.js": "module.exports = () => 2;",
      },
      /^3\n3\n$/,
    ],
    [
      "all of the lab can be imported",
      { "lab/own.EXT": `import { describeEvent } from "wardlight/sim"; ${metric("describeEvent.length > 0")}` },
      /^1\n1\n$/,
    ],
    [
      "a misspelt import from a file is a fault",
      { "lab/own.EXT": `import { hast } from "./k.js"; ${metric("!hast")}`, "lab/k.EXT": "export const haste = 2;" },
      /failed to load: .*export.*hast\b/,
    ],
    [
      "a misspelt import from a package is a fault",
      { "lab/own.EXT": `import { limitz } from "wardlight"; ${metric("!limitz")}` },
      /failed to load: .*export.*limitz/,
    ],
  ])("%s", (_, files, expected) => {
    expect(answerOf(files, "js", "waiting")).toMatch(expected);
    expect(answerOf(files, "ts", "waiting")).toMatch(expected);
    expect(answerOf(files, "ts", "at once")).toMatch(process.features.require_module ? expected : /loadScenario/);
  });

  it("it may await, and do without an import that is missing", () => {
    const files = { "lab/own.EXT": `const k = await import("absent").catch(() => 5); ${metric("k")}` };
    for (const language of ["js", "ts"]) {
      expect(answerOf(files, language, "waiting")).toBe("5\n5\n");
      expect(answerOf(files, language, "at once")).toMatch(/ES module.*loadScenario/);
    }
  });

  it("a .cts file needs no waiting, also on a Node that cannot require an ES module", () => {
    const folder = folderWith({
      "own.cts": `import { limits } from "wardlight"; ${metric("limits.nestingDepth as number")}`,
    });
    const flags = process.features.require_module ? ["--no-experimental-require-module"] : [];
    expect(runNode(...flags, "--input-type=module", "-e", ASK, join(folder, "own.cts"), "at once")).toBe("64\n64\n");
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
  const manifest = (imports) => JSON.stringify({ imports: { "#src/*": "./src/*", ...imports } });
  const RULES = {
    "rules/a.ts": 'export * from "../lab.js"; export * from "./deep"; await import("./late.mjs");',
    "rules/deep/index.ts": 'const table = require("./table.json");',
    "rules/deep/table.json": "[]",
    "rules/late.mjs": `import { createRequire } from "node:module"; const require = createRequire(import.meta.url);
      require("./old.cjs"); const level = (name) => import(\`./levels/\${name}.js\`); require("absent");`,
    "rules/old.cjs": "",
    "rules/levels/crypt.js": "",
    "src/k.js": "",
    "view.tsx": "",
    "dice.js": "",
    "floor.txt": "#@#\n",
    "packages/linked/lib/main.js": "",
  };
  const FILES = {
    ...RULES,
    "package.json": manifest({ "#dice": { import: "./dice.js", default: "./screen.ts" } }),
    "lab.ts": `import type { Screen } from "./screen.js";
      import "./rules/a.js"; import "#src/k.js"; import "./view";
      import "#dice"; import "installed/sub"; import "linked/rules/main"; import "node:fs"; import "zod";
      // import "./screen.js";
      const floor = readFileSync(new URL("floor.txt", import.meta.url)), folder = new URL(".", import.meta.url);`,
    "screen.ts": "",
    "node_modules/installed/package.json": '{ "version": "1.0.0" }',
    "node_modules/installed/sub.js": "",
    "packages/linked/package.json": '{ "sideEffects": false, "exports": { "./rules/*": { "import": "./lib/*.js" } } }',
  };
  function hashWith(changes = {}) {
    const folder = folderWith({ ...FILES, ...changes });
    symlinkSync(join(folder, "packages/linked"), join(folder, "node_modules/linked"), "junction");
    return hashModule(join(folder, "lab.ts"));
  }
  let unchanged: string | undefined;
  const usualHash = () => {
    unchanged ??= hashWith();
    return unchanged;
  };

  it.each(Object.keys(RULES))("covers %s", (file) => {
    expect(hashWith({ [file]: `${FILES[file]} ` })).not.toBe(usualHash());
  });

  it("covers the version of a package", () => {
    expect(hashWith({ "node_modules/installed/package.json": '{ "version": "1.0.1" }' })).not.toBe(usualHash());
  });

  it("covers which of its files an import leads to", () => {
    const [one, other] = ["./src/k.js", "./lab.ts"].map((to) =>
      hashWith({ "package.json": manifest({ "#dice": to }) }),
    );
    expect(one).not.toBe(other);
  });

  it("is the same in another folder, with other line ends, and with other files that hold no rules", () => {
    const onWindows = `\ufeff${FILES["lab.ts"].replaceAll("\n", "\r\n")}`;
    expect(hashWith({ "lab.ts": onWindows, "screen.ts": "// other", "index.js": "" })).toBe(usualHash());
  });
});
