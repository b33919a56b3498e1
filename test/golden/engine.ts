import { fileURLToPath } from "node:url";
import { buildSync } from "esbuild";
import fc from "fast-check";
import { expect } from "vitest";
import { loadReplay, saveGame } from "../../src/index.js";
import { anyPlay } from "../properties/games.js";
import { goldenFiles, readGolden } from "./files.js";
import { probe } from "./probe.js";
import { tollRoad } from "./toll-road.js";

/** Has `evaluate` run a script on another engine, and holds its hashes equal to the stored ones and to Node's. */
export async function expectSameResultsOn(evaluate, generatedGames) {
  const replays = goldenFiles(/^replays\/.*\.json$|^version-1\/.*\.replay\.json$/).map(readGolden);
  const tollRoadReplays = goldenFiles(/^rulesets\/.*\.replay\.json$/).map(readGolden);
  const games = fc
    .sample(anyPlay, { seed: 1, numRuns: generatedGames })
    .map(({ game, actions }) => ({ save: saveGame(game), actions }));
  const cases = JSON.stringify({ replays, tollRoadReplays, games });
  const { outputFiles } = buildSync({
    entryPoints: [fileURLToPath(new URL("probe.ts", import.meta.url))],
    bundle: true,
    format: "iife",
    globalName: "bundle",
    write: false,
  });

  const results = JSON.parse(await evaluate(`${outputFiles[0].text}; bundle.probe(${JSON.stringify(cases)})`));
  const stored = [...replays.map(loadReplay), ...tollRoadReplays.map(tollRoad.loadReplay)];
  expect(results.replays).toEqual(stored.map(({ steps }) => ({ ok: true, hash: steps.at(-1).hash })));
  expect(results).toEqual(JSON.parse(probe(cases)));
  expect([results.replays.length >= 10, results.games.length]).toEqual([true, generatedGames]);
}
