import { type ErrorCode, WardlightError } from "./errors.js";
import { limitExceeded, limits } from "./limits.js";
import { printable, show } from "./text.js";

export function isRecord(value: unknown): value is Record<string, unknown> {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

/** Looks up a name that a user chose: `constructor` and its like find nothing. */
export function own<Value>(record: Readonly<Record<string, Value>>, key: string): Value | undefined {
  return Object.hasOwn(record, key) ? record[key] : undefined;
}

/** Equal as JSON, down to the order of keys. */
export function sameJson(a: unknown, b: unknown): boolean {
  return JSON.stringify(a) === JSON.stringify(b);
}

/** For a value that is known to be JSON. `copyJson` is for one that may not be. */
export function cloneJson<Value>(value: Value): Value {
  return JSON.parse(JSON.stringify(value));
}

export function deepFreeze<Value>(value: Value): Value {
  if (typeof value === "object" && value !== null) {
    for (const child of Object.values(value)) deepFreeze(child);
    Object.freeze(value);
  }
  return value;
}

/** True of an object that holds itself, too. */
export function nestsDeeperThan(value: unknown, depth: number): boolean {
  if (typeof value !== "object" || value === null) return false;
  return depth === 0 || Object.values(value).some((child) => nestsDeeperThan(child, depth - 1));
}

/** A file's text without its byte order mark, once it is known to be text of an allowed size. */
export function fileText(text: unknown, subject: string, code: ErrorCode): string {
  if (typeof text !== "string") {
    throw new WardlightError(code, `${subject}: got ${show(text)}. Pass the file's text, read as UTF-8.`);
  }
  if (text.length > limits.fileBytes) {
    throw limitExceeded(`${subject}: file size`, text.length, limits.fileBytes, "Use a file of at most 64 MiB.");
  }
  if (text.slice(0, 8).includes("\0")) {
    throw new WardlightError(code, `${subject}: the file is binary or UTF-16. Save it as UTF-8 text.`);
  }
  return text.replace(/^\ufeff/, "");
}

/** `JSON.parse` within the limits of size and nesting, with errors that tell a cut-off file from a mistyped one. */
export function parseJson(text: unknown, subject: string, code: ErrorCode): unknown {
  const json = fileText(text, subject, code);
  if (json.trim() === "") throw new WardlightError(code, `${subject}: the file is empty.`);
  const { deepest, unclosed } = measureNesting(json);
  if (deepest > limits.nestingDepth) {
    throw limitExceeded(`${subject}: nesting depth`, deepest, limits.nestingDepth, "Flatten the file.");
  }
  try {
    return JSON.parse(json);
  } catch (error) {
    const reason = printable((error as Error).message);
    const cause = unclosed
      ? `the JSON ends before its brackets close, so the file is probably truncated (${reason}). Restore it from a copy.`
      : `the text is not valid JSON (${reason}). Fix it there, or restore it from a copy.`;
    throw new WardlightError(code, `${subject}: ${cause}`);
  }
}

/** Reads the text, since parsing a file of nothing but brackets would take 40 times its size in memory. */
function measureNesting(json: string): { deepest: number; unclosed: boolean } {
  let depth = 0;
  let deepest = 0;
  let inString = false;
  for (let index = 0; index < json.length; index++) {
    const character = json[index];
    if (character === '"') inString = !inString;
    else if (inString) index += character === "\\" ? 1 : 0;
    else if (character === "{" || character === "[") deepest = Math.max(deepest, ++depth);
    else if (character === "}" || character === "]") depth--;
  }
  return { deepest, unclosed: depth > 0 };
}
