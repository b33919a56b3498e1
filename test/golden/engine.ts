import { fileURLToPath } from "node:url";
import { buildSync } from "esbuild";
import fc from "fast-check";
import { expect } from "vitest";
import { loadReplay, saveGame } from "../../src/index.js";
import { anyPlay } from "../properties/games.js";
import { goldenFiles, readGolden } from "./files.js";
import { probe } from "./probe.js";

/** Has `evaluate` run a script on another engine, and holds its hashes equal to the stored ones and to Node's. */
export async function expectSameResultsOn(evaluate, generatedGames) {
  const replays = goldenFiles(/^replays\/.*\.json$|\.replay\.json$/).map(readGolden);
  const games = fc
    .sample(anyPlay, { seed: 1, numRuns: generatedGames })
    .map(({ game, actions }) => ({ save: saveGame(game), actions }));
  const cases = JSON.stringify({ replays, games });
  const { outputFiles } = buildSync({
    entryPoints: [fileURLToPath(new URL("probe.ts", import.meta.url))],
    bundle: true,
    format: "iife",
    globalName: "bundle",
    write: false,
  });

  const results = JSON.parse(await evaluate(`${outputFiles[0].text}; bundle.probe(${JSON.stringify(cases)})`));
  expect(results.replays).toEqual(replays.map((text) => ({ ok: true, hash: loadReplay(text).steps.at(-1).hash })));
  expect(results).toEqual(JSON.parse(probe(cases)));
  expect([results.replays.length >= 8, results.games.length]).toEqual([true, generatedGames]);
}
