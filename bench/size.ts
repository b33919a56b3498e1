import { readFileSync } from "node:fs";
import { gzipSync } from "node:zlib";
import { buildSync } from "esbuild";
import { NO_TARGET, type Row } from "./measure.js";

const EXAMPLE_UNDER_KB = 48;

export function* sizeRows(): Generator<Row> {
  yield {
    work: "the whole core with zod and pure-rand, minified for a browser and gzipped",
    against: "",
    figure: `${kilobytesOf('export * from "wardlight";').toFixed(1)} kB`,
    ...NO_TARGET,
  };

  const size = kilobytesOf(readFileSync("README.md", "utf8").split("```ts")[1].split("```")[0]);
  yield {
    work: "the README's first example, bundled in the same way",
    against: "",
    figure: `${size.toFixed(1)} kB`,
    target: `< ${EXAMPLE_UNDER_KB} kB`,
    met: size < EXAMPLE_UNDER_KB,
  };
}

function kilobytesOf(contents: string): number {
  const [bundle] = buildSync({
    stdin: { contents, loader: "ts", resolveDir: process.cwd() },
    bundle: true,
    minify: true,
    format: "esm",
    platform: "browser",
    write: false,
    // Outside node_modules, esbuild warns of each chunk that it rightly drops.
    logLevel: "error",
  }).outputFiles;
  return gzipSync(bundle.contents).length / 1000;
}
