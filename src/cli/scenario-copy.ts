import { readFileSync } from "node:fs";
import { dirname, isAbsolute, relative, resolve, sep } from "node:path";
import { isDeepStrictEqual } from "node:util";
import { isRecord, own } from "../kernel/json.js";
import { loadScenario, type Scenario } from "../sim/index.js";
import { readText, withPathsRead } from "../sim/system/files.js";
import { editedText, valueIn } from "./edit-text.js";
import { remark } from "./output.js";

const BOM = "\ufeff";
const SCHEMA_COMMENT = /(?<=^#\s*yaml-language-server:\s*\$schema=)\S+/m;

/**
 * Reads `file` now, since it may be edited while a question runs. What it returns gives the text for `destination`: that
 * of the file, with whatever is different in the scenario that it is passed.
 */
export async function copierOf(file: string, destination: string): Promise<(changed: Scenario) => string> {
  const original = readText(file, "invalidScenario");
  const hasBom = /^(?:efbbbf|fffe|feff)/.test(readFileSync(file).toString("hex", 0, 3));
  const [unchanged, pathsRead] = await withPathsRead(() => loadScenario(file));
  const named = new Set([...pathsRead.slice(1).map((path) => resolve(path)), unchanged.module]);

  const isElsewhere = resolve(dirname(file)) !== resolve(dirname(destination));
  const fullPath = (path: string): string => resolve(dirname(file), path.replaceAll("\\", "/"));
  const moved = (path: string): string =>
    !isElsewhere || isAbsolute(path) || path.includes("://")
      ? path
      : relative(dirname(destination), fullPath(path)).replaceAll(sep, "/");
  const withPathsMoved = (key: string, value: unknown): unknown =>
    typeof value === "string" && (key === "$schema" || named.has(fullPath(value))) ? moved(value) : value;

  const text = original.replace(/\r\n?/g, "\n").replace(SCHEMA_COMMENT, moved);
  return (changed) => {
    const wanted: unknown = JSON.parse(JSON.stringify(merged(valueIn(text), unchanged, changed), withPathsMoved));
    const needsJson = /\.json$/i.test(destination) && !/^\s*\{\s*"/.test(text);
    const edited = needsJson ? undefined : editedText(text, wanted);
    if (edited === undefined && !needsJson)
      remark(`${file} could not be edited in place, so ${destination} lacks its comments.`);
    const copy = edited ?? `${JSON.stringify(wanted, null, 2)}\n`;
    return (hasBom ? BOM : "") + (original.includes("\r\n") ? copy.replaceAll("\n", "\r\n") : copy);
  };
}

/** What a file has, with the difference between `before` and `after`. Those have the defaults that it leaves out. */
function merged(inFile: unknown, before: unknown, after: unknown): unknown {
  if (isDeepStrictEqual(before, after)) return inFile;
  if (Array.isArray(inFile) && Array.isArray(before) && Array.isArray(after) && before.length === after.length)
    return inFile.map((entry, index) => merged(entry, before[index], after[index]));
  const fields = inFile ?? {};
  if (!isRecord(fields) || !isRecord(before) || !isRecord(after)) return after;
  const keys = Object.keys({ ...fields, ...after });
  return Object.fromEntries(keys.map((key) => [key, merged(own(fields, key), own(before, key), own(after, key))]));
}
