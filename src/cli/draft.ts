import { closeSync, openSync, writeFileSync } from "node:fs";
import writeFileAtomic from "write-file-atomic";
import { fileError } from "../sim/system/files.js";
import { isSpecial, remark } from "./output.js";

/** A file that is written bit by bit, beside its place. Until it is finished, an earlier one of its name stays whole. */
export interface Draft {
  write(text: string): void;
  /** Writes the last bit, and puts the file in its place. */
  finish(text: string): Promise<void>;
  discard(): Promise<void>;
}

export async function openDraft(path: string): Promise<Draft> {
  const fail = (error: unknown): never => {
    throw fileError("invalidInput", path, error);
  };
  const { draftPath, settle } = await reserve(path).catch(fail);
  let file: number | undefined;
  const write = (text: string): void => {
    try {
      file ??= openSync(draftPath, "w");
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
  readonly draftPath: string;
  settle(isKept: boolean): Promise<void>;
}

/** The library makes the draft, waits for our word, and then renames or removes it. It also removes it if the process ends. */
function reserve(path: string): Promise<Reservation> {
  if (isSpecial(path)) return Promise.resolve({ draftPath: path, settle: () => Promise.resolve() });
  return new Promise((resolve, reject) => {
    const tmpfileCreated = (draftPath: string): Promise<void> =>
      new Promise((keep, drop) => {
        const settle = (isKept: boolean): Promise<void> => {
          (isKept ? keep : drop)();
          return isKept ? replaced : replaced.catch(() => undefined);
        };
        resolve({ draftPath, settle });
      });
    const replaced: Promise<void> = writeFileAtomic(path, "", { tmpfileCreated });
    replaced.catch(reject);
  });
}
