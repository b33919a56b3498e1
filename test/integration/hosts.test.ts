import { execFileSync, spawnSync } from "node:child_process";
import { copyFileSync, mkdtempSync, readdirSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { buildSync } from "esbuild";
import { afterAll, beforeAll, describe, expect, it } from "vitest";
import { folderWith } from "../sim/lab.js";
import { installCopy } from "./install-copy.js";

// The lab in other people's bundlers, test runners and runtimes, which are installed in a project of their own.

/** This Bun is one that needs the care that the pool takes of it. */
const HOSTS = ["bun@1.3.14", "jest@30.5.2", "webpack@5.114.2"];
const project = mkdtempSync(join(tmpdir(), "wardlight-hosts-"));
const CLI = join(project, "node_modules/wardlight/dist/cli.js");

const IMPORTS = {
  mjs: 'import * as sim from "wardlight/sim";',
  cjs: 'const sim = require("wardlight/sim");',
};
const PLAIN = '{ map: "#@....>#", players: [{ bot: "fighter", hp: 3 }], monsters: [{ kind: "goblin" }] }';
const FILES = {
  "package.json": "{}",
  "s.yaml": "map: '#@....>#'\nmodule: own.mjs\nplayers: [{ bot: fighter, hp: 3 }]\nmonsters: [{ kind: goblin }]",
  "own.mjs": "export const metrics = { turns: ({ state }) => state.turn };",
  "typed.yaml": "map: '#@....>#'\nmodule: typed.ts\nplayers: [{ bot: fighter }]",
  // Long, since a runtime may take compiled code's address for a file's name.
  "typed.ts": `import { limits, type GameState } from "wardlight"; import path from "node:path";
    const text = "${"x".repeat(200_000)}";
    export const metrics = { sum: ({ state }: { state: GameState }) => state.turn + limits.nestingDepth + (path.sep + text).length };`,
  "loud.yaml": "map: '#@>#'\nmodule: loud.mjs\nplayers: [{ bot: fighter }]",
  "loud.mjs": 'export const metrics = { loud: () => (console.log("hello"), 1) };',
};
const WITH_FILES = `sim.loadScenario("s.yaml").then(async (scenario) => {
  const result = await sim.simulate(scenario, { runs: 30, workers: 2 });
  console.log(JSON.stringify(result), sim.renderReport(scenario, result).length);
  console.log(sim.runScenario(await sim.loadScenario("typed.yaml")).metrics.sum);
}).catch((error) => console.log(error.message));`;
const WITHOUT_FILES = `const scenario = sim.parseScenario(${PLAIN});
  sim.simulate(scenario, { runs: 30 }).then((result) => console.log(JSON.stringify(result)));`;

const run = (words, { cwd = project, runtime = process.execPath } = {}) =>
  execFileSync(runtime, words, { cwd, encoding: "utf8", stdio: "pipe", timeout: 200_000, killSignal: "SIGKILL" });

function program(kind, body) {
  const path = join(project, `app.${kind}`);
  writeFileSync(path, `${IMPORTS[kind]}\n${body}`);
  return path;
}

function esbuild(entry, format) {
  const outfile = join(project, format === "esm" ? "out.mjs" : "out.cjs");
  buildSync({ entryPoints: [entry], outfile, format, bundle: true, platform: "node", logLevel: "error" });
  return outfile;
}

function webpack(entry) {
  const config = { entry, mode: "none", target: "node", output: { path: project, filename: "packed.cjs" } };
  run(["-e", `require("webpack")(${JSON.stringify(config)}, (error, stats) => process.exitCode = +stats.hasErrors())`]);
  return join(project, "packed.cjs");
}

beforeAll(() => {
  for (const [name, text] of Object.entries(FILES)) writeFileSync(join(project, name), text);
  run(["install", "--ignore-scripts", "--no-audit", "--no-fund", ...HOSTS], { runtime: "npm" });
  installCopy({ folder: join(project, "node_modules/wardlight") });
});
afterAll(() => rmSync(project, { recursive: true, force: true }));

describe("a bundle", () => {
  it.each([
    ["esbuild", "mjs", (entry) => esbuild(entry, "cjs")],
    ["esbuild", "cjs", (entry) => esbuild(entry, "cjs")],
    ["webpack", "mjs", webpack],
    ["webpack", "cjs", webpack],
  ])("that %s makes of an app.%s has modules, threads and reports", (_, kind, bundle) => {
    const entry = program(kind, WITH_FILES);
    expect(run([bundle(entry)])).toBe(run([entry]));
    expect(run([entry])).toMatch(/"runs":30.*\n200\d+\n$/);
  });

  function runElsewhere(bundle) {
    const cwd = folderWith(FILES);
    const copy = join(cwd, `app${bundle.slice(-4)}`);
    copyFileSync(bundle, copy);
    return run([copy], { cwd });
  }

  it.each(["cjs", "esm"])("in the format %s plays where Wardlight is not installed", (format) => {
    const entry = program("mjs", WITHOUT_FILES);
    expect(runElsewhere(esbuild(entry, format))).toBe(run([entry]));
  });

  it.each(["cjs", "esm"])("in the format %s says what to do when it needs more", (format) => {
    expect(runElsewhere(esbuild(program("mjs", WITH_FILES), format))).toMatch(
      /^wardlight\/sim is in a bundle.*external/,
    );
  });
});

it("under Jest an ES module loads, or the error says how", () => {
  const expected = run([CLI, ..."simulate s.yaml --runs 30 --json".split(" ")]);
  writeFileSync(
    join(project, "lab.test.js"),
    `${IMPORTS.cjs}
    test("cannot be required", () => {
      expect(() => sim.parseScenario({ ...${PLAIN}, module: "loud.mjs" })).toThrow(/ES module.*loadScenario/);
    });
    test.each([0, 2])("plays on %i threads", async (workers) => {
      const result = await sim.simulate(await sim.loadScenario("s.yaml"), { runs: 30, workers });
      expect(JSON.stringify(result)).toBe(JSON.stringify(${expected}));
    }, 100000);
    test("loads TypeScript", async () => {
      expect(sim.runScenario(await sim.loadScenario("typed.yaml")).metrics.sum).toBeGreaterThan(200000);
    }, 100000);`,
  );
  const jest = ["node_modules/jest/bin/jest.js", "--json", "--runInBand", "--no-cache", "--no-watchman"];
  const { stdout, stderr } = spawnSync(process.execPath, jest, { cwd: project, encoding: "utf8" });
  expect(JSON.parse(stdout), stderr).toMatchObject({ numPassedTests: 4, numFailedTests: 0 });
});

it.each(["s.yaml", "typed.yaml", "loud.yaml"])("on Bun, the command prints the same of %s", (file) => {
  const builds = join(project, "node_modules/@oven");
  // npm may install several builds, not all of which suit this machine.
  const runtime = readdirSync(builds)
    .map((build) => join(builds, build, "bin/bun"))
    .find((bun) => spawnSync(bun, ["--version"]).status === 0);
  expect(runtime).toBeDefined();
  const words = [CLI, "simulate", file, ..."--runs 50 --workers 2 --json".split(" ")];
  expect(run(words, { runtime })).toBe(run(words));
});
