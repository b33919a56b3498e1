import { execFileSync, spawnSync } from "node:child_process";
import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { pathToFileURL } from "node:url";
import { deflateSync, gzipSync } from "node:zlib";
import { transformSync } from "esbuild";
import { afterAll, beforeAll, describe, expect, test } from "vitest";

const root = process.cwd();
const scratch = mkdtempSync(join(tmpdir(), "wardlight-package-"));
const PNPM = "pnpm@10.34.10";
const TYPE_TESTS = ["rulesets", "testing"].map((folder) => `test/${folder}/fixtures/types.ts`);
const CLASSIC_DEFAULT = `
function withClassicDefault<Schema extends z.ZodType>(schema: Schema, value: Exclude<z.output<Schema>, undefined>) {
  return schema.default(value);
}`;
const examplesOf = (page) => [...readFileSync(page, "utf8").matchAll(/```ts\n([\s\S]*?)```/g)].map(([, code]) => code);
const [readmeExample] = examplesOf("README.md");
const exec = (cwd, command, ...args) =>
  execFileSync(command, args, {
    cwd,
    encoding: "utf8",
    stdio: "pipe",
    env: { ...process.env, NO_COLOR: "1", FORCE_COLOR: undefined },
  });

function runProgram(project, program, format, command = [process.execPath, "--no-experimental-require-module"]) {
  const file = format === "esm" ? "program.mjs" : "program.cjs";
  writeFileSync(join(project, file), transformSync(program, { loader: "ts", format }).code);
  return exec(project, ...command, file).trim();
}

/** Runs one program under both module systems, which must agree, and returns what it printed. */
function runBothWays(project, program, command = undefined) {
  const printed = runProgram(project, program, "esm", command);
  expect(runProgram(project, program, "cjs", command)).toBe(printed);
  return printed;
}

/** The Node that a variable names, or else this one. */
function nodeFrom(variable, wanted, isWanted) {
  const node = process.env[variable] || process.execPath;
  const version = exec(root, node, "--print", "process.versions.node").trim();
  if (isWanted(version)) return node;
  throw new Error(`This test needs Node ${wanted}, not ${version}. Set ${variable} to the path of one.`);
}

/** fast-check 5 needs it. */
const laterNode = () =>
  nodeFrom(
    "WARDLIGHT_LATER_NODE",
    "22.12 or later",
    (version) => version.localeCompare("22.12.0", "en", { numeric: true }) >= 0,
  );

/** The first that `engines` names, or the second, which is the first that conda-forge has. */
function oldestNode() {
  const [, major] = /^>=(\d+)$/.exec(JSON.parse(readFileSync("package.json", "utf8")).engines.node);
  const firstTwo = [`${major}.0.0`, `${major}.1.0`];
  return nodeFrom("WARDLIGHT_OLDEST_NODE", firstTwo.join(" or "), (version) => firstTwo.includes(version));
}

let packed = { filename: "", files: [] };
beforeAll(() => {
  [packed] = JSON.parse(exec(root, "npm", "pack", "--json", "--pack-destination", scratch));
});
afterAll(() => rmSync(scratch, { recursive: true, force: true }));

test("the tarball holds the build, the schema, the manual and its examples, and nothing else", () => {
  const tracked = exec(root, "git", "ls-files", "docs", "examples").split("\n");
  const others = packed.files
    .map(({ path }) => path)
    .filter((path) => !/^dist\/[\w-]+\.(js|cjs|d\.ts|d\.cts)$/.test(path) && !tracked.includes(path));
  expect(others.sort()).toEqual([
    "CHANGELOG.md",
    "CONTRIBUTING.md",
    "LICENSE",
    "README.md",
    "dist/LICENSES.txt",
    "package.json",
    "schema/scenario.schema.json",
  ]);
});

test("every link of a page in the tarball leads to something in it", () => {
  const paths = packed.files.map(({ path }) => path);
  const targets = paths
    .filter((path) => path.endsWith(".md"))
    .flatMap((page) =>
      [...readFileSync(page, "utf8").matchAll(/\]\((?!https?:)([^)#\s]+)/g)].map(([, link]) =>
        join(dirname(page), link),
      ),
    );
  expect(targets).toContain("docs/rules.md");
  expect(targets.filter((target) => !paths.some((path) => `${path}/`.startsWith(`${target}/`)))).toEqual([]);
});

describe.each([
  ["the tarball", () => join(scratch, packed.filename)],
  ["a git URL", () => `git+${pathToFileURL(root)}`],
])("installed from %s", (name, source) => {
  const project = join(scratch, name.replaceAll(" ", "-"));
  const install = (what) => exec(project, "npm", "install", "--prefer-offline", what);

  beforeAll(() => {
    mkdirSync(project);
    writeFileSync(join(project, "package.json"), '{ "private": true }');
    install(source());
    exec(project, "npx", "--no", "wardlight", "init", "starter.yaml");
  }, 900_000);

  test("the README's first example prints what its comments say", () => {
    const promised = [...readmeExample.matchAll(/^console\.log.* \/\/ (.*)$/gm)].map(([, comment]) => comment);
    expect(runBothWays(project, readmeExample).split("\n")).toEqual(promised);
  });

  test("wardlight/maps throws the core's own error class", () => {
    const program = `import { WardlightError } from "wardlight"; import { readMap } from "wardlight/maps";
      try { readMap("#?#"); } catch (error) { console.log(readMap("#@#").width, error instanceof WardlightError); }`;
    expect(runBothWays(project, program)).toBe("3 true");
  });

  test("wardlight/sim runs on threads without the optional peers, and agrees with the command", () => {
    const program = `import { loadScenario, simulate } from "wardlight/sim";
      loadScenario("starter.yaml").then((scenario) => simulate(scenario, { runs: 24, seed: 1, workers: 2 }))
        .then(({ metrics }) => console.log(JSON.stringify(metrics)));`;
    const printed = exec(
      project,
      "npx",
      "--no",
      "wardlight",
      "simulate",
      "starter.yaml",
      "--runs",
      "24",
      "--seed",
      "1",
      "--json",
    );
    expect(JSON.parse(runBothWays(project, program))).toEqual(JSON.parse(printed).metrics);
  });
});

describe.each([
  ["the oldest Node", oldestNode],
  ["a later Node", laterNode],
])("on %s", (_, findNode) => {
  const project = mkdtempSync(join(scratch, "node-"));
  const read = (name) => readFileSync(join(project, name), "utf8");
  /** What the command prints there, which must be what it prints on this Node, and free of Node's own warnings. */
  function wardlight(words) {
    const [there, here] = [findNode(), process.execPath].map((node) => {
      const cli = "node_modules/wardlight/dist/cli.js";
      const { status, stdout, stderr } = spawnSync(node, [cli, ...words.split(" ")], {
        cwd: project,
        encoding: "utf8",
      });
      const files = [...stderr.matchAll(/^Wrote (.*)$/gm)].map(([, name]) => read(name));
      return { status, stdout, stderr, files };
    });
    expect(there).toEqual(here);
    expect(there.status, there.stderr).toBe(0);
    return there;
  }

  const tiledMap = (compression, pack) =>
    `<map orientation="orthogonal" width="6" height="1" tilewidth="16" tileheight="16">
      <layer name="walls" width="6" height="1"><data encoding="base64" compression="${compression}">
        ${pack(Uint32Array.of(1, 0, 0, 0, 0, 1)).toString("base64")}</data></layer></map>`;
  const FILES = {
    "package.json": '{ "private": true }',
    "zlib.tmx": tiledMap("zlib", deflateSync),
    "gzip.tmx": tiledMap("gzip", gzipSync),
    "odds.ts": "export const BONUS: number = 7;",
    "lab.ts": `import type { Metric } from "wardlight/sim"; import { hashState } from "wardlight"; import { BONUS } from "./odds.js";
      export const metrics: Record<string, Metric> = { own: ({ state }) => hashState(state) && BONUS };`,
    "lab.mjs": "export const metrics = { own: () => 7 };",
    "lab.cjs": "exports.metrics = { own: () => 7 };",
  };
  const MODULES = ["ts", "mjs", "cjs"];
  const scenarioWith = (ending) => `name: Café
map: zlib.tmx
module: lab.${ending}
players: [{ bot: fighter, hp: 6, position: { x: 1, y: 0 } }]
monsters: [{ kind: orc, position: { x: 4, y: 0 } }]
end: { afterMs: 20000 }`;

  beforeAll(() => {
    for (const [name, text] of Object.entries(FILES)) writeFileSync(join(project, name), text);
    for (const ending of MODULES) writeFileSync(join(project, `${ending}.yaml`), scenarioWith(ending));
    exec(project, "npm", "install", "--prefer-offline", join(scratch, packed.filename), "fast-check@4");
  }, 900_000);

  test.each([
    ["wardlight", readmeExample, /^torchLit/],
    [
      "wardlight/maps",
      `import { readFileSync } from "node:fs"; import { readMap } from "wardlight/maps";
      console.log(["zlib.tmx", "gzip.tmx"].map((name) => readMap(readFileSync(name, "utf8")).rows).join(" "));`,
      /^#\.{4}# #\.{4}#$/,
    ],
    [
      "wardlight/testing",
      `import { arbitraryConfig, arbitraryGame, checkInvariants, checkRule } from "wardlight/testing";
      const game = arbitraryGame({ config: arbitraryConfig() });
      const { steps } = checkRule({ game, holds: (before, _, step) => checkInvariants(before, step), runs: 5 });
      console.log(String(steps));`,
      /^[1-9]\d+$/,
    ],
    [
      "wardlight/sim",
      `import { loadScenario, renderReport, simulate } from "wardlight/sim";
      loadScenario("ts.yaml").then(async (scenario) => {
        const result = await simulate(scenario, { runs: 24, workers: 2 });
        console.log([result.metrics.own.mean, renderReport(scenario, result).includes("</html>")].join());
      });`,
      /^7,true$/,
    ],
  ])("%s works as an ES module and as CommonJS", (_, program, printed) => {
    expect(runBothWays(project, program, [findNode()])).toMatch(printed);
  });

  test.each(MODULES)("the command plays a packed Tiled map and a .%s module on threads, and reports", (ending) => {
    const { stdout, files } = wardlight(`simulate ${ending}.yaml --runs 24 --workers 2 --json --report out.html`);
    expect([JSON.parse(stdout).metrics.own.mean, files]).toEqual([7, [expect.stringMatching(/Café.*<\/html>/s)]]);
  });

  test("the command runs, replays, keeps a baseline and asks each other question", () => {
    wardlight("run ts.yaml --replay replay.json --watch run.html");
    expect(wardlight("replay replay.json").stdout).toMatch(/verified/);
    const questions = [
      "simulate --save base.json --rows rows.csv",
      "compare --against base.json",
      "sweep --knob players.0.hp=1,30",
      "tune --knob players.0.hp=1..30 --target 50%",
      "rank --knob monsters.orc.damage",
      "search --over players.0.hp=1,30",
      "audit",
    ];
    for (const question of questions)
      expect(wardlight(`${question} mjs.yaml --runs 30 --workers 0 --report out.html`).stdout).toMatch(/^Café/);
  });
});

describe.each(["npm", "pnpm"])("installed by %s", (manager) => {
  const tools = join(scratch, "tools");

  beforeAll(() => {
    if (manager === "pnpm") exec(scratch, "npm", "install", "--prefer-offline", "--prefix", tools, PNPM);
  });

  /** A new project with these packages and then the tarball, where a conflict of peers is an error. */
  function projectWith(...packages) {
    const project = mkdtempSync(join(scratch, `${manager}-`));
    writeFileSync(join(project, "package.json"), '{ "private": true }');
    const install =
      manager === "npm"
        ? ["npm", "install", "--strict-peer-deps"]
        : [join(tools, "node_modules/.bin/pnpm"), "add", "--strict-peer-dependencies", `--store-dir=${tools}/store`];
    for (const wanted of [packages, [join(scratch, packed.filename)]])
      exec(project, ...install, "--prefer-offline", "--ignore-scripts", ...wanted);
    return project;
  }

  test("the core installs beside other versions of the optional peers", () => {
    const project = projectWith("fast-check@3.0.0", "ioredis@5", "bullmq@5");
    expect(runBothWays(project, readmeExample)).toMatch(/^torchLit/);
    const program = `import("wardlight/testing").catch((error) => console.log(error.message));`;
    expect(runProgram(project, program, "esm")).toMatch(/fast-check 3\.0\.0 is too old\. Install version 4 or 5/);
  });

  test.each(["zod/mini", "zod"])("a ruleset's types need no annotation or cast, with %s", (flavour) => {
    const project = projectWith("zod@4", "fast-check@4", "@types/node@20");
    const inFlavour = (code) =>
      flavour === "zod/mini"
        ? code
        : code.replace('"zod/mini"', '"zod"').replaceAll("z._default", "withClassicDefault") + CLASSIC_DEFAULT;
    const files = TYPE_TESTS.flatMap((path, index) =>
      ["mts", "cts"].map((extension) => {
        writeFileSync(join(project, `${index}.${extension}`), inFlavour(readFileSync(path, "utf8")));
        return `${index}.${extension}`;
      }),
    );
    const options = ["--strict", "--noEmit", "--skipLibCheck", "--module", "node16", "--target", "es2022"];
    const { stdout, status } = spawnSync(join(root, "node_modules/.bin/tsc"), [...options, ...files], {
      cwd: project,
      encoding: "utf8",
    });
    expect([stdout, status]).toEqual(["", 0]);
  });

  test.each([
    ["4.0.0", () => process.execPath],
    ["4", () => process.execPath],
    ["5", laterNode],
  ])("the kit's examples run on fast-check %s, and a broken rule is shrunk", (version, findNode) => {
    const node = findNode();
    const project = projectWith(`fast-check@${version}`);
    // Version 5 is an ES module alone, which a Node that it supports can require.
    const command = version === "5" ? [node] : undefined;
    const examples = examplesOf("docs/testing.md");
    const [ruleExample] = examples;
    const propertyExample = examples.find((code) => code.includes("fc.assert("));
    expect(propertyExample).toBeDefined();
    expect(runBothWays(project, ruleExample, command)).toMatch(/^[1-9]\d* of \d+ steps in 200 games/);
    expect(runProgram(project, `${propertyExample}; console.log("held");`, "esm", command)).toBe("held");

    const broken = `import { checkRule } from "wardlight/testing";
      try { checkRule({ holds: (before, action, { state }) => state.timeMs === 0 }); }
      catch (error) { console.log(error.code, error.message); }`;
    expect(runBothWays(project, broken, command)).toMatch(/^ruleBroken .*smallest case.*(\s+"\.{8}",){8}/s);
  });
});
