import { closeSync, openSync, writeFileSync } from "node:fs";
import writeFileAtomic from "write-file-atomic";
import { printable } from "../kernel/text.js";
import type { RunRow } from "../sim/index.js";
import { describeChanges } from "../sim/loading/changes.js";
import { fileError } from "../sim/system/files.js";
import { csvLine } from "./formats.js";
import { isSpecial, remark } from "./output.js";

interface RowsFile {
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
/** Variants may differ in their players and draws, so each of those lists goes into a single cell. */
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
 * Opens the file of `--rows`. Each run is written as it finishes, so that memory does not grow. An earlier file is
 * replaced only if at least one row was written and no write failed.
 */
export async function openRows(path: string): Promise<RowsFile> {
  const layout = /\.json$/i.test(path) ? JSON_LIST : /\.(?:jsonl|ndjson)$/i.test(path) ? JSON_LINES : CSV;
  const file = await openPendingFile(path);
  let isComplete = false;
  return {
    add(row) {
      const start = isComplete ? layout.between : layout.head(row);
      isComplete = false;
      file.write(start + layout.line(row));
      isComplete = true;
    },
    close: () => (isComplete ? file.finish(layout.end) : file.discard()),
  };
}

/** A file that is written piece by piece under a temporary name. An earlier file stays intact until `finish`. */
interface PendingFile {
  write(text: string): void;
  /** Writes the last piece, and gives the file its real name. */
  finish(text: string): Promise<void>;
  discard(): Promise<void>;
}

async function openPendingFile(path: string): Promise<PendingFile> {
  const fail = (error: unknown): never => {
    throw fileError("invalidInput", path, error);
  };
  const { temporaryPath, settle } = await reserve(path).catch(fail);
  let file: number | undefined;
  const write = (text: string): void => {
    try {
      file ??= openSync(temporaryPath, "w");
      writeFileSync(file, text);
    } catch (error) {
      fail(error);
    }
  };
  const close = (isKept: boolean): Promise<void> => {
    if (file !== undefined) closeSync(file);
    return settle(isKept).catch(fail);
  };
  return {
    write,
    async finish(text) {
      try {
        write(text);
      } catch (error) {
        await close(false);
        throw error;
      }
      await close(true);
      remark(`Wrote ${path}`);
    },
    discard: () => close(false),
  };
}

interface Reservation {
  readonly temporaryPath: string;
  settle(isKept: boolean): Promise<void>;
}

/**
 * write-file-atomic creates the temporary file, waits for `settle`, and then renames or removes the file. It also
 * removes the file if the process ends first.
 */
function reserve(path: string): Promise<Reservation> {
  if (isSpecial(path)) return Promise.resolve({ temporaryPath: path, settle: () => Promise.resolve() });
  return new Promise((resolve, reject) => {
    const tmpfileCreated = (temporaryPath: string): Promise<void> =>
      new Promise((keep, drop) => {
        const settle = (isKept: boolean): Promise<void> => {
          (isKept ? keep : drop)();
          return isKept ? replaced : replaced.catch(() => undefined);
        };
        resolve({ temporaryPath, settle });
      });
    const replaced: Promise<void> = writeFileAtomic(path, "", { tmpfileCreated });
    replaced.catch(reject);
  });
}
