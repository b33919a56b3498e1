import { readFileSync } from "node:fs";
import { dirname, resolve } from "node:path";
import { fileURLToPath } from "node:url";
import { parseArgs } from "node:util";
import { readMap } from "wardlight/maps";
import { parse } from "yaml";
import { playDarkFloor } from "./dark-floor.js";
import { heading, LEGEND } from "./draw.js";
import { findExploit } from "./exploit.js";
import { playHaunting } from "./haunting.js";
import { askQuestion } from "./question.js";
import { findStage } from "./stage.js";

const USAGE = `Usage: npm start -- [MAP FILE] [OPTIONS]
The options that an error may ask for are flags here:
  --level NAME   --wall-layer NAME   --default-terrain floor
  --tile-legend '[{ id: 1, terrain: wall }]'   --legend '{ "~": window }'`;

/** A list, a record and a level's index are written as in a scenario, and anything else is a name. */
function optionOf([flag, text]: [string, string]): [string, unknown] {
  const isData = /^[[{]/.test(text) || (flag === "level" && /^\d+$/.test(text));
  return [flag.replace(/-(.)/, (_, letter: string) => letter.toUpperCase()), isData ? parse(text) : text];
}

// A reader such as `head` may leave before the story ends.
process.stdout.on("error", () => process.exit());

try {
  const text = { type: "string" } as const;
  const { values, positionals } = parseArgs({
    allowPositionals: true,
    options: { level: text, "wall-layer": text, "default-terrain": text, "tile-legend": text, legend: text },
  });
  // npm runs scripts from the package's folder, and a path is typed from wherever the user stands.
  const file = positionals[0]
    ? resolve(process.env.INIT_CWD ?? ".", positionals[0])
    : fileURLToPath(new URL("crypt.txt", import.meta.url));
  const map = readMap(readFileSync(file, "utf8"), {
    resolve: (path) => readFileSync(resolve(dirname(file), path), "utf8"),
    ...Object.fromEntries(Object.entries(values).map(optionOf)),
  });
  const stage = findStage(map);

  console.log(LEGEND);
  console.log(heading("A dark floor"));
  playDarkFloor(stage);
  console.log(heading("A haunting"));
  playHaunting(stage);
  console.log(heading("A balance audit"));
  await askQuestion();
  console.log(heading("An exploit"));
  await findExploit();
} catch (error) {
  console.error(`${(error as Error).message}\n${USAGE}`);
  process.exitCode = 1;
}
