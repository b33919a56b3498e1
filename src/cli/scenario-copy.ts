import { readFileSync } from "node:fs";
import { dirname, isAbsolute, relative, resolve, sep } from "node:path";
import { isDeepStrictEqual } from "node:util";
import { isMap, isNode, isScalar, isSeq, type Node, type YAMLMap } from "yaml";
import { isRecord, own } from "../kernel/json.js";
import { loadScenario, type Scenario } from "../sim/index.js";
import { documentOf, oneLine } from "../sim/loading/yaml.js";
import { readText, withPathsRead } from "../sim/system/files.js";
import { remark } from "./output.js";

const BOM = "\ufeff";
const SCHEMA_COMMENT = /(?<=^#\s*yaml-language-server:\s*\$schema=)\S+/m;

/**
 * Returns a function that turns a changed scenario into the text for `destination`: the text of `file`, with the
 * changes edited in. `file` is read at once, since the user may edit it while the question runs.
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

/**
 * Applies the difference between `before` and `after` to the file's value, without adding the defaults that they hold.
 */
function merged(inFile: unknown, before: unknown, after: unknown): unknown {
  if (isDeepStrictEqual(before, after)) return inFile;
  if (Array.isArray(inFile) && Array.isArray(before) && Array.isArray(after) && before.length === after.length)
    return inFile.map((entry, index) => merged(entry, before[index], after[index]));
  const fields = inFile ?? {};
  if (!isRecord(fields) || !isRecord(before) || !isRecord(after)) return after;
  const keys = Object.keys({ ...fields, ...after });
  return Object.fromEntries(keys.map((key) => [key, merged(own(fields, key), own(before, key), own(after, key))]));
}

// The yaml package's writer would reformat the whole file, so the text is edited directly, at the positions of the
// parsed nodes.

interface Edit {
  readonly from: number;
  readonly to: number;
  readonly inserted: string;
}

/** Editing an anchor also changes its aliases, so a further pass is needed to restore them. */
const MOST_PASSES = 8;

/**
 * The value of a YAML or JSON text, or `undefined` if an edit has broken the text, as by removing an alias's anchor.
 */
function valueIn(text: string): unknown {
  const document = documentOf(text);
  try {
    return document.errors.length === 0 ? document.toJS({ maxAliasCount: -1 }) : undefined;
  } catch {
    return undefined;
  }
}

/**
 * Edits a YAML or JSON text so that its value is `wanted`, and keeps its comments, order, quotes and spaces. Returns
 * `undefined` if the edited text would not parse as `wanted`.
 */
export function editedText(original: string, wanted: unknown): string | undefined {
  let text = original;
  for (let pass = 0; pass < MOST_PASSES; pass++) {
    const value = valueIn(text);
    if (value === undefined) return undefined;
    if (isDeepStrictEqual(value, wanted)) return text;
    const edits = editsOf(text, documentOf(text).contents as Node, value, wanted);
    for (const { from, to, inserted } of edits.reverse().sort((a, b) => b.from - a.from))
      text = text.slice(0, from) + inserted + text.slice(to);
  }
  return undefined;
}

function editsOf(text: string, node: Node, value: unknown, wanted: unknown): Edit[] {
  if (isDeepStrictEqual(value, wanted)) return [];
  if (isSeq(node) && Array.isArray(value) && Array.isArray(wanted) && value.length === wanted.length)
    return node.items.flatMap((item, index) => editsOf(text, item as Node, value[index], wanted[index]));
  if (
    isMap(node) &&
    node.items.length > 0 &&
    isRecord(value) &&
    isRecord(wanted) &&
    Object.keys(value).every((key) => Object.hasOwn(wanted, key))
  ) {
    return Object.keys(wanted).flatMap((key) => {
      const child = node.items.find((pair) => isScalar(pair.key) && pair.key.value === key)?.value;
      if (isNode(child)) return editsOf(text, child, value[key], wanted[key]);
      // A key that comes from a YAML merge (`<<`) has no node here, so it is overridden by adding an entry.
      return isDeepStrictEqual(own(value, key), wanted[key]) ? [] : [newEntry(text, node, key, wanted[key])];
    });
  }
  const [from, end] = node.range as [number, number, number];
  const to = from + text.slice(from, end).trimEnd().length;
  // An empty value needs a space after its colon. A block list may be indented no further than its key, but the
  // bracketed list that replaces it must be.
  const before = from === to && text[from - 1] !== " " ? " " : isSeq(node) && !node.flow ? "  " : "";
  return [{ from, to, inserted: before + serialized(text, wanted) + (text[to] === "#" ? " " : "") }];
}

/** Adds an entry at the end of a mapping, on a line of its own if the mapping's first entry has one. */
function newEntry(text: string, map: YAMLMap, key: string, value: unknown): Edit {
  const [first] = (map.items[0].key as Node).range as number[];
  const margin = text.slice(text.lastIndexOf("\n", first) + 1, first);
  const entry = `${serialized(text, key)}: ${serialized(text, value)}`;
  const { key: lastKey, value: lastValue } = map.items[map.items.length - 1];
  const [, valueEnd] = ((lastValue ?? lastKey) as Node).range as number[];
  const end = text.slice(0, valueEnd).trimEnd().length;
  if (map.flow) return { from: end, to: end, inserted: `,${margin.trim() === "" ? `\n${margin}` : " "}${entry}` };
  const lineEnd = `${text}\n`.indexOf("\n", end);
  return { from: lineEnd, to: lineEnd, inserted: blockLines(" ".repeat(margin.length), key, value) };
}

function blockLines(indent: string, key: string, value: unknown): string {
  const inner = isRecord(value) ? Object.entries(value).map((entry) => blockLines(`${indent}  `, ...entry)) : [];
  return `\n${indent}${oneLine(key)}:${inner.join("") || ` ${oneLine(value)}`}`;
}

function serialized(text: string, value: unknown): string {
  return /^\s*\{\s*"/.test(text) ? JSON.stringify(value) : oneLine(value);
}
