import { readFileSync } from "node:fs";
import { buildSync } from "esbuild";
import { expect, it } from "vitest";
import * as core from "../src/index.js";

/** The source files whose code a bundler keeps, of the built package, for a game that imports these names. */
function sourcesKeptFor(names) {
  const { metafile } = buildSync({
    stdin: { contents: `export { ${names.join(", ")} } from "wardlight";`, resolveDir: process.cwd() },
    bundle: true,
    format: "esm",
    write: false,
    metafile: true,
    logLevel: "error",
  });
  const chunks = Object.entries(Object.values(metafile.outputs)[0].inputs).filter(
    ([, { bytesInOutput }]) => bytesInOutput > 0,
  );
  return chunks.flatMap(([file]) => readFileSync(file, "utf8").match(/(?<=^\/\/ )src\/.*/gm) ?? []);
}

it("a game without a ruleset ships no code of rulesets", () => {
  const others = Object.keys(core).filter((name) => name !== "defineRuleset");
  expect(sourcesKeptFor(["defineRuleset"])).toContain("src/rulesets/session.ts");
  expect(sourcesKeptFor(others)).not.toContain("src/rulesets/session.ts");
});

it("the README's first example ships no saves, views or protection items", () => {
  const [, names] = readFileSync("README.md", "utf8").match(/import \{ (.*) \} from "wardlight"/);
  const sources = sourcesKeptFor(names.split(", "));
  expect(sources).toContain("src/monsters/turn.ts");
  for (const unused of ["src/game/save.ts", "src/game/view.ts", "src/actions/protection.ts"])
    expect(sources).not.toContain(unused);
});
