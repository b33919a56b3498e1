import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { createGame, findPath } from "wardlight";
import { type Check, filesIn, readMapFile } from "./check.js";

/** Lengths are published to six significant digits, so the last one may be off by a half. */
function tolerance(length: number): number {
  return 0.51 * 10 ** (Math.floor(Math.log10(Math.max(1, length))) - 5);
}

/** Returns how many scenarios the file has. */
function checkScenarios(path: string): number {
  const map = readMapFile(path.replace(/\.scen$/, ""));
  const state = createGame({ seed: 1, map, players: [] });
  const lines = readFileSync(path, "utf8").match(/^\d.*/gm) ?? [];
  assert(lines.length > 0, `${path} has no scenarios.`);
  for (const line of lines) {
    const [width, height, fromX, fromY, toX, toY, length] = line.trim().split(/\s+/).slice(2).map(Number);
    assert.deepEqual([map.width, map.height], [width, height]);
    const cost = findPath(state, { x: fromX, y: fromY }, { x: toX, y: toY })?.cost;
    assert(cost !== undefined && Math.abs(cost - length) <= tolerance(length), `${path}: got ${cost} for: ${line}`);
  }
  return lines.length;
}

export const movingAiChecks: readonly Check[] = [
  {
    title: "MovingAI: findPath gives the published optimal length",
    run(corpus) {
      const counts = filesIn(join(corpus, "movingai"), /\.map\.scen$/).map(checkScenarios);
      return `${counts.reduce((sum, count) => sum + count)} scenarios on ${counts.length} maps`;
    },
  },
];
