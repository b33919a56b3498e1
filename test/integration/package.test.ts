import { execFileSync } from "node:child_process";
import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { transformSync } from "esbuild";
import { afterAll, beforeAll, describe, expect, test } from "vitest";

const root = process.cwd();
const scratch = mkdtempSync(join(tmpdir(), "wardlight-package-"));
const manifest = JSON.parse(readFileSync("package.json", "utf8"));
const [, readmeExample] = /```ts\n([\s\S]*?)```/.exec(readFileSync("README.md", "utf8"));
const exec = (cwd, command, ...args) =>
  execFileSync(command, args, {
    cwd,
    encoding: "utf8",
    stdio: "pipe",
    env: { ...process.env, NO_COLOR: "1", FORCE_COLOR: undefined },
  });

let packed = { filename: "", files: [] };
beforeAll(() => {
  [packed] = JSON.parse(exec(root, "npm", "pack", "--json", "--pack-destination", scratch));
});
afterAll(() => rmSync(scratch, { recursive: true, force: true }));

test("the tarball holds the build, the schema and the papers, and nothing else", () => {
  const others = packed.files
    .map(({ path }) => path)
    .filter((path) => !/^dist\/[\w-]+\.(js|cjs|d\.ts|d\.cts)$/.test(path));
  expect(others.sort()).toEqual([
    "CHANGELOG.md",
    "LICENSE",
    "README.md",
    "package.json",
    "schema/scenario.schema.json",
  ]);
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

  /** Runs one program under both module systems, which must agree, and returns what it printed. */
  function runBothWays(program) {
    const [asModule, asCommonJs] = [
      ["esm", "mjs"],
      ["cjs", "cjs"],
    ].map(([format, extension]) => {
      writeFileSync(join(project, `program.${extension}`), transformSync(program, { loader: "ts", format }).code);
      return exec(project, "node", "--no-experimental-require-module", `program.${extension}`);
    });
    expect(asCommonJs).toBe(asModule);
    return asModule.trim();
  }

  test("the README's first example prints what its comments say", () => {
    const promised = [...readmeExample.matchAll(/^console\.log.* \/\/ (.*)$/gm)].map(([, comment]) => comment);
    expect(runBothWays(readmeExample).split("\n")).toEqual(promised);
  });

  test("wardlight/maps throws the core's own error class", () => {
    const program = `import { WardlightError } from "wardlight"; import { readMap } from "wardlight/maps";
      try { readMap("#?#"); } catch (error) { console.log(readMap("#@#").width, error instanceof WardlightError); }`;
    expect(runBothWays(program)).toBe("3 true");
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
    expect(JSON.parse(runBothWays(program))).toEqual(JSON.parse(printed).metrics);
  });

  test("wardlight/testing works once fast-check is there", () => {
    install(`fast-check@${manifest.devDependencies["fast-check"]}`);
    const program = `import { checkRule } from "wardlight/testing";
      try { checkRule({ holds: (before, action, { state }) => state.timeMs === 0, seed: 1 }); } catch (error) { console.log(error.code); }`;
    expect(runBothWays(program)).toBe("ruleBroken");
  });
});
