import { limitExceeded, limits } from "../kernel/limits.js";
import type { Place } from "./fault.js";

/** Tiled stores a cell in four bytes, and every other cell is counted alike. */
export const CELL_BYTES = 4;

/** About what an XML element or a marker takes in memory, however briefly the file wrote it. */
export const RECORD_BYTES = 128;

/** Counts bytes against the limit on unpacked size. Call it before the memory or the time is taken. */
export type Spend = (bytes: number, place: Place) => void;

/** One budget covers a map with all its external files, so that many small parts cannot add up past the limit. */
export function createBudget(): Spend {
  let spent = 0;
  return (bytes, place) => {
    spent += bytes;
    if (spent > limits.unpackedBytes) {
      const fix = "Use fewer or smaller layers, or split the map into floors.";
      throw limitExceeded(`${place}: unpacked size in bytes`, spent, limits.unpackedBytes, fix);
    }
  };
}
