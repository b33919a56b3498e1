import { readFileSync, statSync } from "node:fs";
import { type ErrorCode, limits, WardlightError } from "../index.js";
import { fileText } from "../kernel/json.js";
import { limitExceeded } from "../kernel/limits.js";
import { printable } from "../kernel/text.js";

const REASONS: Readonly<Record<string, string>> = {
  ENOENT: "there is no such file or folder. Check the path.",
  EACCES: "permission is denied. Check who may use it.",
  EISDIR: "it is a folder. Name a file.",
  EEXIST: "it exists already. Choose another name.",
};

/** A failure of the file system in words. */
export function fileError(code: ErrorCode, path: string, error: unknown): WardlightError {
  const { code: reason = "", message } = error as NodeJS.ErrnoException;
  return new WardlightError(code, printable(`${path}: ${REASONS[reason] ?? message}`));
}

/** A file's text, from UTF-8 or from the UTF-16 that Windows PowerShell writes. */
export function readText(path: string, code: ErrorCode): string {
  let bytes: Buffer;
  try {
    const { size } = statSync(path);
    if (size > limits.fileBytes) {
      throw limitExceeded(`${printable(path)}: file size`, size, limits.fileBytes, "Use a file of at most 64 MiB.");
    }
    bytes = readFileSync(path);
  } catch (error) {
    throw error instanceof WardlightError ? error : fileError(code, path, error);
  }
  const mark = bytes.toString("hex", 0, 2);
  const encoding = mark === "fffe" ? "utf-16le" : mark === "feff" ? "utf-16be" : "utf-8";
  return fileText(new TextDecoder(encoding).decode(bytes), printable(path), code);
}
