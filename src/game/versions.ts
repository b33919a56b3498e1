import { type ErrorCode, type Fault, WardlightError } from "../kernel/errors.js";
import { isRecord, nestsDeeperThan, parseJson } from "../kernel/json.js";
import { limitExceeded, limits } from "../kernel/limits.js";
import { show } from "../kernel/text.js";
import { faultsError } from "../kernel/validate.js";
import type { Migration, Stored } from "../model/format.js";

/** A kind of file that later releases must keep opening. */
export interface StoredFormat {
  readonly noun: "save" | "replay";
  /** The public function that opens it. */
  readonly reader: string;
  readonly code: ErrorCode;
  /** The first turns version 1 into version 2, and so on. The current version is one more than their number. */
  readonly migrations: readonly Pick<Migration, "up">[];
}

/** A file's text or its parsed object, at the version that it was written in, which this release knows. */
export function readStored(input: unknown, { noun, reader, code, migrations }: StoredFormat): Stored {
  const refusal = (cause: string): WardlightError => new WardlightError(code, `${reader}: ${cause}`);
  if (ArrayBuffer.isView(input)) throw refusal("got bytes. Read the file as UTF-8 text.");
  const stored = typeof input === "string" ? parseJson(input, reader, code) : input;
  if (!isRecord(stored)) throw refusal(`got ${show(stored)}. Pass a ${noun}, as text or parsed.`);
  if (stored === input && nestsDeeperThan(stored, limits.nestingDepth)) {
    throw limitExceeded(`${reader}: nesting depth`, limits.nestingDepth + 1, limits.nestingDepth, "Pass plain JSON.");
  }
  if (noun === "save" && "steps" in stored) throw refusal("this is a replay. Open it with loadReplay.");
  if (noun === "replay" && "timeMs" in stored) throw refusal("this is a save. Open it with loadGame.");
  if (isRecord(stored.state) && "events" in stored) throw refusal("this is a Step. Store its .state with saveGame.");

  const version = stored.formatVersion;
  if (typeof version !== "number" || !Number.isInteger(version) || version < 1) {
    throw refusal(`formatVersion: got ${show(version)}, so this is not a Wardlight ${noun}.`);
  }
  const newest = migrations.length + 1;
  if (version > newest) {
    throw refusal(
      `this ${noun} has format version ${version}, newer than version ${newest}, the last that this release reads. Update wardlight.`,
    );
  }
  return stored;
}

export function migrate(stored: Stored, { migrations }: StoredFormat): Stored {
  return migrations
    .slice((stored.formatVersion as number) - 1)
    .reduce((older, { up }) => ({ ...up(older), formatVersion: (older.formatVersion as number) + 1 }), stored);
}

/** Reports what is wrong with one part of a file, such as its config, as a fault of the file at `path`. */
export function readPart<Part>(
  format: Pick<StoredFormat, "reader" | "code">,
  path: Fault["path"],
  read: () => Part,
): Part {
  try {
    return read();
  } catch (error) {
    throw errorInPart(format, path, error);
  }
}

export function errorInPart(
  { reader, code }: Pick<StoredFormat, "reader" | "code">,
  path: Fault["path"],
  error: unknown,
): unknown {
  if (!(error instanceof WardlightError) || error.code === "limitExceeded" || error.code === "rulesetFailed")
    return error;
  const faults = error.faults.length > 0 ? error.faults : [{ path: [], message: error.message }];
  return faultsError(
    code,
    reader,
    faults.map((fault) => ({ path: [...path, ...fault.path], message: fault.message })),
  );
}

/** Refuses to write a file that could not be opened again. */
export function checkStoredSize(text: string, writer: string, fix: string): string {
  if (text.length > limits.fileBytes) throw limitExceeded(`${writer}: file size`, text.length, limits.fileBytes, fix);
  return text;
}
