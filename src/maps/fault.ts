import { WardlightError } from "../index.js";
import { limitExceeded, limits } from "../kernel/limits.js";

/** The place of a fault: the call, then each file, layer or object on the way to it. */
export type Place = string;

export const MAP_FILE: Place = "readMap";

export function invalidMap(place: Place, message: string): WardlightError {
  return new WardlightError("invalidMap", `${place}: ${message}`);
}

export function checkSize(width: number, height: number, place: Place): void {
  const longest = Math.max(width, height);
  if (longest > limits.mapSideTiles) {
    throw limitExceeded(`${place}: map side in tiles`, longest, limits.mapSideTiles, "Split the map into floors.");
  }
}
