import { printable } from "../kernel/text.js";
import type { RunRow } from "../sim/index.js";
import { describeChanges } from "../sim/loading/changes.js";
import { csvLine } from "./csv.js";
import { openDraft } from "./draft.js";

export interface RowsFile {
  add(row: RunRow): void;
  close(): Promise<void>;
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

/**
 * Writes each run as it comes, so that memory does not grow. An earlier file is replaced only by one that has a run,
 * and lacks none.
 */
export async function openRows(path: string): Promise<RowsFile> {
  const layout = /\.json$/i.test(path) ? JSON_LIST : /\.(?:jsonl|ndjson)$/i.test(path) ? JSON_LINES : CSV;
  const draft = await openDraft(path);
  let isWhole = false;
  return {
    add(row) {
      const start = isWhole ? layout.between : layout.head(row);
      isWhole = false;
      draft.write(start + layout.line(row));
      isWhole = true;
    },
    close: () => (isWhole ? draft.finish(layout.end) : draft.discard()),
  };
}
