import { WardlightError } from "./errors.js";

const MEBIBYTE = 1024 * 1024;
/** More records of any sort than fit in a file, so that no save or replay can be past a limit on them. */
const MOST_RECORDS = 2_000_000;

/** The largest inputs that the library takes. Past one of them a call throws. */
export const limits = Object.freeze({
  mapSideTiles: 4096,
  lightRadiusTiles: 64,
  noiseVolume: 256,
  monsters: 100_000,
  entities: 1_000,
  players: 256,
  rooms: MOST_RECORDS,
  lights: MOST_RECORDS,
  /** In each place: on the ground, placed, and in one inventory. */
  items: MOST_RECORDS,
  terrainChanges: MOST_RECORDS,
  patrolTiles: 4096,
  /** At one tile of a patrol. */
  waitTurns: 1_000_000,
  fieldOfViewTiles: 2048 * 2048,
  /** Of one value in `data`. */
  dataDepth: 32,
  /** In one `data`, or one input of a ruleset's action. */
  dataValues: MOST_RECORDS,
  /** In the input of a ruleset's action that players may send. */
  playerActionValues: 10_000,
  /** In the JSON of a ruleset's action that comes from a client. */
  playerActionCharacters: 100_000,
  /** The calls of a ruleset's `on` that descend from one event. */
  reactions: 1000,
  advanceMs: 86_400_000,
  eventsPerStep: 5_000_000,
  fileBytes: 64 * MEBIBYTE,
  unpackedBytes: 256 * MEBIBYTE,
  nestingDepth: 64,
});

export function limitExceeded(what: string, found: number, limit: number, fix: string): WardlightError {
  return new WardlightError("limitExceeded", `${what}: ${found} is past the limit of ${limit}. ${fix}`);
}

export function checkMapSize(width: number, height: number, subject: string): void {
  const longest = Math.max(width, height);
  if (longest > limits.mapSideTiles) {
    throw limitExceeded(`${subject}: map side in tiles`, longest, limits.mapSideTiles, "Split the map into floors.");
  }
}
