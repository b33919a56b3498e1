import { cpus } from "node:os";
import { parseArgs } from "node:util";
import { growthRows } from "./growth.js";
import { lightRows } from "./light.js";
import type { Row } from "./measure.js";
import { pathRows } from "./paths.js";
import { releaseRows } from "./release.js";
import { rulesetRows } from "./rulesets.js";
import { runRows } from "./runs.js";
import { sizeRows } from "./size.js";
import { turnRows } from "./turns.js";
import { viewRows } from "./views.js";

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: { map: { type: "string", multiple: true, default: [] } },
});

const groups = new Map<string, () => Iterable<Row> | AsyncIterable<Row>>([
  ["light", lightRows],
  ["paths", () => pathRows(values.map)],
  ["turns", turnRows],
  ["growth", growthRows],
  ["runs", runRows],
  ["rulesets", rulesetRows],
  ["release", releaseRows],
  ["views", viewRows],
  ["size", sizeRows],
]);

if (positionals.some((name) => !groups.has(name))) {
  console.error(`Usage: npm run bench -- [${[...groups.keys()].join(" | ")}]… [--map FILE]…`);
  process.exit(2);
}

console.log(`Node ${process.versions.node}, ${cpus().length} × ${cpus()[0].model}\n`);
console.log("| work | against | result | target |\n|---|---|---|---|");
for (const [name, rows] of groups) {
  if (positionals.length > 0 && !positionals.includes(name)) continue;
  for await (const { work, against, figure, target, met } of rows()) {
    console.log(`| ${work} | ${against} | ${figure} | ${target}${met ? "" : " (missed)"} |`);
    if (!met) process.exitCode = 1;
  }
}
