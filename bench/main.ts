import { spawnSync } from "node:child_process";
import { cpus } from "node:os";
import { parseArgs } from "node:util";
import { drawingRows } from "./drawing.js";
import { growthRows } from "./growth.js";
import { labRows } from "./lab.js";
import { lightRows } from "./light.js";
import type { Row } from "./measure.js";
import { memoryRows } from "./memory.js";
import { orderRows } from "./orders.js";
import { pathRows } from "./paths.js";
import { rulesetRows } from "./rulesets.js";
import { runRows } from "./runs.js";
import { sizeRows } from "./size.js";
import { turnRows } from "./turns.js";
import { viewRows } from "./views.js";

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: { map: { type: "string", multiple: true, default: [] }, rows: { type: "boolean" } },
});

const groups = new Map<string, () => Iterable<Row> | AsyncIterable<Row>>([
  ["light", lightRows],
  ["paths", () => pathRows(values.map)],
  ["turns", turnRows],
  ["growth", growthRows],
  ["memory", memoryRows],
  ["orders", orderRows],
  ["runs", runRows],
  ["rulesets", rulesetRows],
  ["lab", labRows],
  ["views", viewRows],
  ["drawing", drawingRows],
  ["size", sizeRows],
]);

if (positionals.some((name) => !groups.has(name))) {
  console.error(`Usage: npm run bench -- [${[...groups.keys()].join(" | ")}]… [--map FILE]…`);
  process.exit(2);
}

if (values.rows) {
  for await (const { work, against, figure, target, met } of groups.get(positionals[0])?.() ?? []) {
    console.log(`| ${work} | ${against} | ${figure} | ${target}${met ? "" : " (missed)"} |`);
    if (!met) process.exitCode = 1;
  }
} else {
  console.log(`Node ${process.versions.node}, ${cpus().length} × ${cpus()[0].model}\n`);
  console.log("| work | against | result | target |\n|---|---|---|---|");
  // Each group has its own process, so that what the engine learnt in one does not speed or slow the next.
  for (const name of positionals.length > 0 ? positionals : groups.keys()) {
    const words = [...process.execArgv, process.argv[1], name, "--rows", ...values.map.map((file) => `--map=${file}`)];
    if (spawnSync(process.execPath, words, { stdio: "inherit" }).status !== 0) process.exitCode = 1;
  }
}
