import { type ErrorCode, WardlightError } from "../kernel/errors.js";
import { isRecord, parseJson } from "../kernel/json.js";
import { show } from "../kernel/text.js";

export type Stored = Record<string, unknown>;

/** A kind of file that later releases must keep opening. */
export interface StoredFormat {
  readonly noun: string;
  readonly code: ErrorCode;
  /** The first turns version 1 into version 2, and so on. The current version is one more than their number. */
  readonly migrations: readonly ((older: Stored) => Stored)[];
}

/** A file's text or its parsed object, at the version that it was written in, which this release knows. */
export function readStored(input: unknown, subject: string, { noun, code, migrations }: StoredFormat): Stored {
  const stored = typeof input === "string" ? parseJson(input, subject, code) : input;
  if (!isRecord(stored))
    throw new WardlightError(code, `${subject}: got ${show(stored)}. Pass a ${noun}, as text or parsed.`);
  const version = stored.formatVersion;
  if (typeof version !== "number" || !Number.isInteger(version) || version < 1) {
    throw new WardlightError(
      code,
      `${subject}: formatVersion: got ${show(version)}, so this is not a Wardlight ${noun}.`,
    );
  }
  const newest = migrations.length + 1;
  if (version > newest) {
    const message = `${subject}: this ${noun} has format version ${version}, newer than version ${newest}, the last that this release reads. Update wardlight.`;
    throw new WardlightError(code, message);
  }
  return stored;
}

export function migrate(stored: Stored, { migrations }: StoredFormat): Stored {
  return migrations
    .slice((stored.formatVersion as number) - 1)
    .reduce((older, upgrade) => ({ ...upgrade(older), formatVersion: (older.formatVersion as number) + 1 }), stored);
}
