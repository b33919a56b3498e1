// Checks the built package against real map files, which are not part of this repository.
// Usage: npm run corpus -- FOLDER. docs/contributing/testing-the-core.md says what the folder holds.
import { existsSync } from "node:fs";
import { resolve } from "node:path";
import { ldtkChecks } from "./ldtk.js";
import { movingAiChecks } from "./movingai.js";
import { rasterizerChecks } from "./rasterizer.js";
import { tiledChecks } from "./tiled.js";

function runChecks(corpus: string): void {
  for (const { title, isSkipped, run } of [...tiledChecks, ...rasterizerChecks, ...ldtkChecks, ...movingAiChecks]) {
    try {
      console.log(isSkipped?.() ? `skip  ${title} (it is not installed)` : `ok    ${title} (${run(corpus)})`);
    } catch (error) {
      console.error(`FAIL  ${title}\n${(error as Error).message.replace(/^/gm, "      ")}`);
      process.exitCode = 1;
    }
  }
}

const given: string | undefined = process.argv[2];
// npm runs a script from the package's root, and keeps the caller's own folder in INIT_CWD.
const folder = given && resolve(process.env.INIT_CWD ?? ".", given);

if (folder && existsSync(folder)) runChecks(folder);
else {
  console.error("Usage: npm run corpus -- FOLDER, where the folder holds movingai/, tiled/ and ldtk/.");
  process.exitCode = 2;
}
