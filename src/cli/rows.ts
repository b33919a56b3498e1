import { closeSync, openSync, writeFileSync } from "node:fs";
import { printable } from "../kernel/text.js";
import type { RunRow } from "../sim/index.js";
import { describeChanges } from "../sim/loading/changes.js";
import { fileError } from "../sim/system/files.js";
import { csvLine } from "./csv.js";
import { remark } from "./output.js";

export interface RowsFile {
  add(row: RunRow): void;
  close(): void;
}

interface Layout {
  head(first: RunRow): string;
  line(row: RunRow): string;
  readonly between: string;
  readonly end: string;
}

const jsonOf = (row: RunRow): string => printable(JSON.stringify(row));

const JSON_LIST: Layout = { head: () => "[\n", line: jsonOf, between: ",\n", end: "\n]\n" };
const JSON_LINES: Layout = { head: () => "", line: jsonOf, between: "\n", end: "\n" };
/** Variants may have different players and draws, so each of those is one cell. */
const CSV: Layout = {
  head: ({ metrics }) => `${csvLine(["seed", "changes", "draws", "fates", "killers", ...Object.keys(metrics)])}\n`,
  line: ({ seed, changes, draws, fates, killers, metrics }) =>
    csvLine([
      seed,
      describeChanges(changes),
      describeChanges(draws),
      Object.values(fates).join(" "),
      Object.values(killers)
        .map(({ kind, by }) => kind ?? by ?? "unknown")
        .join(" "),
      ...Object.values(metrics),
    ]),
  between: "\n",
  end: "\n",
};

/** Writes each run as it comes, so that memory does not grow. An earlier file stays until there is a first run. */
export function openRows(path: string): RowsFile {
  const layout = /\.json$/i.test(path) ? JSON_LIST : /\.(?:jsonl|ndjson)$/i.test(path) ? JSON_LINES : CSV;
  let file: number | undefined;
  const write = (text: string): void => {
    try {
      file ??= openSync(path, "w");
      writeFileSync(file, text);
    } catch (error) {
      throw fileError("invalidInput", path, error);
    }
  };
  return {
    add: (row) => write((file === undefined ? layout.head(row) : layout.between) + layout.line(row)),
    close() {
      if (file === undefined) return;
      write(layout.end);
      closeSync(file);
      remark(`Wrote ${path}`);
    },
  };
}
