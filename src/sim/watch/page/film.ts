import { gunzipSync, strFromU8 } from "fflate";
import type { GameMap } from "../../../index.js";
import { applyChange } from "../../../kernel/json-diff.js";
import type { Frame, Recording } from "../recording.js";
import { type Cast, castOf } from "./cast.js";

/** A recording, unpacked. Its frames share all that did not change. */
export interface Film extends Omit<Recording, "first" | "changes"> {
  readonly frames: readonly Frame[];
  /** One for each floor. */
  readonly maps: readonly (GameMap | null)[];
  readonly cast: Cast;
}

/** How long a frame is shown in a game whose clock stands still. */
const TIMELESS_FRAME_MS = 300;

export function loadFilm(id: string): Film {
  const packed = Uint8Array.from(atob(document.getElementById(id)?.textContent ?? ""), (character) =>
    character.charCodeAt(0),
  );
  const { first, changes, ...story }: Recording = JSON.parse(strFromU8(gunzipSync(packed)));
  const misfit = (): never => {
    throw new Error("The recording is damaged.");
  };
  const frames = [first];
  for (const change of changes) frames.push(applyChange(frames.at(-1), change, misfit) as Frame);
  return { ...story, frames, maps: [...new Set(frames.map(({ map }) => map))], cast: castOf(frames) };
}

/** The place in a film, in frames, after so much more has been played. */
export function placeAfter({ frames }: Film, place: number, ms: number): number {
  let [reached, leftMs] = [place, ms];
  for (let index = Math.floor(place); index < frames.length - 1; index++) {
    const frameMs = frames[index + 1].timeMs - frames[index].timeMs || TIMELESS_FRAME_MS;
    const restMs = (index + 1 - reached) * frameMs;
    if (leftMs < restMs) return reached + leftMs / frameMs;
    [reached, leftMs] = [index + 1, leftMs - restMs];
  }
  return frames.length - 1;
}
