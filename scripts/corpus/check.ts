import { readdirSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import type { GameMap } from "wardlight";
import { type ReadMapOptions, readMap } from "wardlight/maps";

export interface Check {
  readonly title: string;
  /** Whether a program that it needs is missing. */
  readonly isSkipped?: () => boolean;
  /** Throws on a failure, and otherwise says what it covered. */
  readonly run: (corpus: string) => string;
}

export function readMapFile(path: string, options: ReadMapOptions = {}): GameMap {
  const resolve = (relative: string): string => readFileSync(join(dirname(path), relative), "utf8");
  return readMap(readFileSync(path, "utf8"), { resolve, ...options });
}

/** Throws when there are none, so that no check passes over an empty folder. */
export function filesIn(folder: string, pattern: RegExp): string[] {
  const names = readdirSync(folder, { recursive: true, encoding: "utf8" }).filter((name) => pattern.test(name));
  if (names.length === 0) throw new Error(`${folder} has no file that matches ${pattern}.`);
  return names.sort().map((name) => join(folder, name));
}
