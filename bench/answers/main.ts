import { parseArgs } from "node:util";
import type { Row } from "../measure.js";
import { auditRows, smallGameRows } from "./audit.js";
import { botRows } from "./bots.js";
import { exploreRows } from "./explore.js";
import { rankRows } from "./rank.js";
import { searchRows } from "./search.js";
import { tuneRows } from "./tune.js";

// How well the lab's bots play and its questions answer. These are counts, so they are the same on any machine.

const { values, positionals } = parseArgs({ allowPositionals: true, options: { den312d: { type: "string" } } });

const groups = new Map<string, () => AsyncIterable<Row>>([
  ["bots", () => botRows(values.den312d)],
  ["rank", rankRows],
  ["search", searchRows],
  ["tune", tuneRows],
  ["audit", auditRows],
  ["small-games", smallGameRows],
  ["explore", exploreRows],
]);

if (positionals.some((name) => !groups.has(name))) {
  console.error(`Usage: npm run bench:answers -- [${[...groups.keys()].join(" | ")}]… [--den312d FILE]`);
  process.exit(2);
}

console.log("| question | over | result | target |\n|---|---|---|---|");
for (const name of positionals.length > 0 ? positionals : groups.keys()) {
  for await (const { work, against, figure, target, met } of groups.get(name)?.() ?? []) {
    console.log(`| ${work} | ${against} | ${figure} | ${target}${met ? "" : " (missed)"} |`);
    if (!met) process.exitCode = 1;
  }
}
