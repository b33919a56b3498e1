import { AsyncLocalStorage } from "node:async_hooks";
import { isUtf8 } from "node:buffer";
import { readFileSync, statSync } from "node:fs";
import { resolve } from "node:path";
import chardet from "chardet";
import iconv from "iconv-lite";
import { type ErrorCode, limits, WardlightError } from "../../index.js";
import { fileText } from "../../kernel/json.js";
import { limitExceeded } from "../../kernel/limits.js";
import { printable } from "../../kernel/text.js";

const REASONS: Readonly<Record<string, string>> = {
  ENOENT: "there is no such file or folder. Check the path.",
  EACCES: "permission is denied. Check who may use it.",
  EISDIR: "it is a folder. Name a file.",
  EEXIST: "it exists already. Choose another name.",
  ENOTDIR: "a part of the path is a file and not a folder. Check the path.",
  ENAMETOOLONG: "the name is too long. Choose a shorter one.",
  EROFS: "the disk is read-only. Choose another place.",
  ENOSPC: "the disk is full. Free some space, or choose another place.",
  EDQUOT: "the disk quota is used up. Free some space, or choose another place.",
  EFBIG: "the file would be larger than the system allows. Choose another place.",
};

/** Turns an error of the file system into one that names the path and the fix. */
export function fileError(code: ErrorCode, path: string, error: unknown): WardlightError {
  const { code: reason = "", message } = error as NodeJS.ErrnoException;
  return new WardlightError(code, printable(`${path}: ${REASONS[reason] ?? message}`));
}

/** Resolves a scenario's path. Backslashes count as slashes, so that a scenario from Windows opens anywhere. */
export function resolvePath(directory: string, path: string): string {
  return resolve(directory, path.replaceAll("\\", "/"));
}

const pathsRead = new AsyncLocalStorage<string[]>();

/** Returns the result of `work`, and every path that it passed to `readText`. */
export async function withPathsRead<Result>(work: () => Promise<Result>): Promise<[Result, paths: string[]]> {
  const paths: string[] = [];
  return [await pathsRead.run(paths, work), paths];
}

/** Decodes a file as UTF-8 if it is valid UTF-8, and otherwise in the encoding that its bytes most likely have. */
export function decodeText(bytes: Buffer): string {
  // chardet takes UTF-8 prose with few accents for Latin-1. Zero bytes are valid UTF-8, but are a sign of UTF-16.
  if (isUtf8(bytes) && !bytes.includes(0)) return iconv.decode(bytes, "utf8");
  return iconv.decode(bytes, chardet.detect(bytes) as string);
}

/** Reads a text file, in any encoding that `decodeText` knows. */
export function readText(path: string, code: ErrorCode): string {
  pathsRead.getStore()?.push(path);
  try {
    const { size } = statSync(path);
    if (size > limits.fileBytes) {
      throw limitExceeded(`${printable(path)}: file size`, size, limits.fileBytes, "Use a file of at most 64 MiB.");
    }
    return fileText(decodeText(readFileSync(path)), printable(path), code);
  } catch (error) {
    throw error instanceof WardlightError ? error : fileError(code, path, error);
  }
}
