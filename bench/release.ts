import { execFileSync } from "node:child_process";
import { mkdirSync } from "node:fs";
import { resolve } from "node:path";
import { pathToFileURL } from "node:url";
import { buildSync } from "esbuild";
import * as wardlight from "wardlight";
import { crowd, type Game } from "./crowd.js";
import { cave } from "./floors.js";
import { growthRow, type Row, race } from "./measure.js";
import { firstTurns, haunting } from "./turns.js";

const RELEASE_COMMIT = "a62ec2b";
/** Two runs of one build differ by up to about this much. */
const NOISE = 1.1;

/** Builds an entry point of 0.1.0 from the history, in one file, and gives that file's path. */
export function buildRelease(entry: "index" | "sim/index" = "index"): string {
  const folder = resolve("node_modules/.cache/wardlight-0.1.0");
  mkdirSync(folder, { recursive: true });
  const input = execFileSync("git", ["archive", RELEASE_COMMIT, "src"], { maxBuffer: 1 << 26 });
  execFileSync("tar", ["-x", "-C", folder], { input });
  const outfile = `${folder}/${entry}.mjs`;
  buildSync({ entryPoints: [`${folder}/src/${entry}.ts`], outfile, bundle: true, format: "esm", packages: "external" });
  return outfile;
}

/** A game that uses nothing newer than 0.1.0 should not pay for what is. */
export async function* releaseRows(): AsyncGenerator<Row> {
  const release: Game = await import(pathToFileURL(buildRelease()).href);
  const ticks = race(haunting(release), haunting(wardlight), 21);
  yield growthRow("a tick of the haunting, with no ruleset", "0.1.0", ticks, NOISE);
  const game = crowd(cave(256, 256), 4, 1000);
  const turns = race(firstTurns(game(release), release), firstTurns(game(wardlight)), 41);
  yield growthRow("a turn of 1,000 monsters, with no ruleset", "0.1.0", turns, NOISE);
}
