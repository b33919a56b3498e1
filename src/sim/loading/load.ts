import { basename, dirname, extname } from "node:path";
import { fileURLToPath } from "node:url";
import { WardlightError } from "../../index.js";
import { isRecord } from "../../kernel/json.js";
import { printable, show } from "../../kernel/text.js";
import { formatPath } from "../../kernel/validate.js";
import { scenarioFault } from "../scenario/faults.js";
import { preloadModule } from "../scenario/module.js";
import type { Scenario } from "../scenario/scenario.js";
import { readText, resolvePath } from "../system/files.js";
import { bundleError } from "../system/installation.js";
import { parseScenario } from "./parse.js";
import type { Source } from "./yaml.js";

const MOST_FAULTS_PRINTED = 20;

/**
 * Reads a YAML or JSON scenario, with the map and the module that it names. Each fault is given with its file and line.
 * The module is code, and loading it runs it.
 */
export async function loadScenario(path: string | URL): Promise<Scenario> {
  if (typeof path !== "string" && !(path instanceof URL)) {
    throw new WardlightError(
      "invalidInput",
      `loadScenario: got ${show(path)}. Pass a file's path, or use parseScenario.`,
    );
  }
  const file = typeof path === "string" ? path : fileURLToPath(path);
  const { parseSource } = await importYaml();
  const source = parseSource(readText(file, "invalidScenario"), file);
  const { value } = source;
  const directory = dirname(file);
  try {
    if (!isRecord(value)) {
      throw scenarioFault(
        [],
        `got ${show(value ?? undefined)}. A scenario has a map and players: "wardlight init" writes one.`,
      );
    }
    if (typeof value.module === "string" && value.module !== "")
      await preloadModule(resolvePath(directory, value.module));
    return parseScenario({ ...value, name: value.name ?? basename(file, extname(file)) }, { directory });
  } catch (error) {
    throw error instanceof WardlightError && error.faults.length > 0 ? locate(error, file, source) : error;
  }
}

/** Loads YAML on demand, since the parser cannot load in an esbuild ES bundle and would break the whole lab. */
export function importYaml(): Promise<typeof import("./yaml.js")> {
  return import("./yaml.js").catch((error: Error) => {
    throw error.message.startsWith("Dynamic require") ? bundleError("in which its YAML parser cannot load") : error;
  });
}

/** Puts the file and the line in front of each fault, and sorts the faults by line. */
function locate({ code, faults }: WardlightError, file: string, source: Source): WardlightError {
  const lines = faults
    .map(({ path, message }) => ({
      line: source.lineOf(path),
      text: [formatPath(path), message].filter(Boolean).join(": "),
    }))
    .sort((a, b) => a.line - b.line)
    .map(({ line, text }) => `${printable(file)}:${line}: ${text}`);
  const more = lines.length - MOST_FAULTS_PRINTED;
  const printed = more > 0 ? [...lines.slice(0, MOST_FAULTS_PRINTED), `and ${more} more`] : lines;
  return new WardlightError(code, printed.join("\n"), faults);
}
