import { readFileSync } from "node:fs";
import { dirname, resolve } from "node:path";
import { fileURLToPath } from "node:url";
import { parseArgs } from "node:util";
import { readMap } from "wardlight/maps";
import { playDarkFloor } from "./dark-floor.js";
import { heading, LEGEND } from "./draw.js";
import { playHaunting } from "./haunting.js";
import { askQuestion } from "./question.js";
import { findStage } from "./stage.js";

const USAGE = "Usage: npm start -- [MAP FILE] [--wall-layer NAME] [--level NAME]";

try {
  const { values, positionals } = parseArgs({
    allowPositionals: true,
    options: { "wall-layer": { type: "string" }, level: { type: "string" } },
  });
  // npm runs scripts from the package's folder, and a path is typed from wherever the user stands.
  const file = positionals[0]
    ? resolve(process.env.INIT_CWD ?? ".", positionals[0])
    : fileURLToPath(new URL("crypt.txt", import.meta.url));
  const map = readMap(readFileSync(file, "utf8"), {
    resolve: (path) => readFileSync(resolve(dirname(file), path), "utf8"),
    wallLayer: values["wall-layer"],
    level: values.level,
  });
  const stage = findStage(map);

  console.log(LEGEND);
  console.log(heading("A dark floor"));
  playDarkFloor(stage);
  console.log(heading("A haunting"));
  playHaunting(stage);
  console.log(heading("A balance audit"));
  await askQuestion();
} catch (error) {
  console.error(`${(error as Error).message}\n${USAGE}`);
  process.exitCode = 1;
}
