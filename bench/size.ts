import { gzipSync } from "node:zlib";
import { buildSync } from "esbuild";
import type { Row } from "./measure.js";

const LARGEST_KB = 55;

export function* sizeRows(): Generator<Row> {
  const stdin = { contents: 'export * from "wardlight";', resolveDir: process.cwd() };
  const [bundle] = buildSync({
    stdin,
    bundle: true,
    minify: true,
    format: "esm",
    platform: "browser",
    write: false,
  }).outputFiles;
  const kilobytes = gzipSync(bundle.contents).length / 1000;
  yield {
    work: "the whole core with zod and pure-rand, minified for a browser and gzipped",
    against: "",
    figure: `${kilobytes.toFixed(1)} kB`,
    target: `≤ ${LARGEST_KB} kB`,
    met: kilobytes <= LARGEST_KB,
  };
}
