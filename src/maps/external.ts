import { fileText } from "../kernel/json.js";
import { show } from "../kernel/text.js";
import type { Spend } from "./budget.js";
import { attempt, invalidMap, type Place } from "./fault.js";
import type { ReadMapOptions } from "./options.js";

/** What lasts for one call of `readMap`. */
export interface Reading {
  readonly options: ReadMapOptions;
  readonly spend: Spend;
}

const ROOT = /^(?:[a-z][a-z\d+.-]*:\/\/[^/]*\/|[a-z]?:\/|\/+)/i;

/** The path of `reference`, written in the file at `from`, as seen from the map file (whose own path is empty). */
export function pathFrom(from: string, reference: string): string {
  const target = reference.replaceAll("\\", "/");
  const path = ROOT.test(target) ? target : from.slice(0, from.lastIndexOf("/") + 1) + target;
  const root = ROOT.exec(path)?.[0] ?? "";
  const parts: string[] = [];
  for (const part of path.slice(root.length).split("/")) {
    if (part === ".." && parts.length > 0 && parts.at(-1) !== "..") parts.pop();
    else if (part !== "" && part !== ".") parts.push(part);
  }
  return root + parts.join("/");
}

export function readExternal(path: string, place: Place, { options: { resolve }, spend }: Reading): string {
  if (resolve === undefined) {
    throw invalidMap(place, "it is in a file of its own. Pass the option resolve, which returns the text at a path.");
  }
  const result: unknown = attempt(
    () => resolve(path),
    place,
    (reason) => `resolve failed (${reason}). The path is relative to the map file.`,
  );
  if (typeof result !== "string") {
    const found = result instanceof Promise ? "a promise" : show(result);
    throw invalidMap(place, `resolve gave ${found}. Load the file first, and return its text, read as UTF-8.`);
  }
  const text = fileText(result, place, "invalidMap");
  spend(text.length, place);
  return text;
}

/** Remembers what `load` gives for each key. */
export function once<Key, Value>(load: (key: Key) => Value): (key: Key) => Value {
  const loaded = new Map<Key, Value>();
  return (key) => {
    if (!loaded.has(key)) loaded.set(key, load(key));
    return loaded.get(key) as Value;
  };
}
