import { WardlightError } from "./errors.js";

const MEBIBYTE = 1024 * 1024;

/** The largest inputs that the library takes. Past one of them a call throws. */
export const limits = Object.freeze({
  mapSideTiles: 4096,
  lightRadiusTiles: 64,
  noiseVolume: 256,
  monsters: 100_000,
  entities: 1_000,
  players: 256,
  advanceMs: 86_400_000,
  eventsPerStep: 5_000_000,
  fileBytes: 64 * MEBIBYTE,
  unpackedBytes: 256 * MEBIBYTE,
  nestingDepth: 64,
});

export function limitExceeded(what: string, found: number, limit: number, mend: string): WardlightError {
  return new WardlightError("limitExceeded", `${what}: ${found} is past the limit of ${limit}. ${mend}`);
}
