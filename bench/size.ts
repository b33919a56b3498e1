import { readFileSync } from "node:fs";
import { gzipSync } from "node:zlib";
import { buildSync } from "esbuild";
import type { Row } from "./measure.js";
import { buildRelease } from "./release.js";

const LARGEST_KB = 62;
const MOST_GROWTH = 1.15;

export function* sizeRows(): Generator<Row> {
  const whole = kilobytesOf('export * from "wardlight";');
  yield {
    work: "the whole core with zod and pure-rand, minified for a browser and gzipped",
    against: "",
    figure: `${whole.toFixed(1)} kB`,
    target: `≤ ${LARGEST_KB} kB`,
    met: whole <= LARGEST_KB,
  };

  const example = readFileSync("README.md", "utf8").split("```ts")[1].split("```")[0];
  const size = kilobytesOf(example);
  const growth = size / kilobytesOf(example.replace('"wardlight"', JSON.stringify(buildRelease())));
  yield {
    work: "the README's first example, bundled in the same way",
    against: "0.1.0",
    figure: `${growth.toFixed(2)}× the size (${size.toFixed(1)} kB)`,
    target: `≤ ${MOST_GROWTH}×`,
    met: growth <= MOST_GROWTH,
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
