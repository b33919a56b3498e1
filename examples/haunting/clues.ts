import type { Position } from "wardlight";
import type { BotView } from "wardlight/sim";
import type { Kind } from "./knobs.js";
import type { haunting } from "./ruleset.js";

export type View = BotView<typeof haunting>;

/** Over the 1.6 m/s at which a ghost chases before it has gathered speed. */
const STALKER_TILES_PER_SECOND = 1.7;

/** What two views in a row say of the ghost's kind. `null` while it is worth staying to learn more. */
export function deduceKind(last: View, view: View): Kind | null {
  const { suspect, meter } = view.custom;
  if (lightDied(last, view)) return "gloom";
  if (meter === "restless" || ghostSpeed(last, view) > STALKER_TILES_PER_SECOND) return "stalker";
  // A spirit has no sign of its own. It is what is left once the meter or a whole hunt has shown no speed.
  const isHuntOver = last.hunts.length > 0 && view.hunts.length === 0;
  return suspect === null && (meter === "calm" || isHuntOver) ? "spirit" : null;
}

/** The bots light one room and never switch it off, so they are not to blame. */
function lightDied({ custom: before }: View, { custom: now }: View): boolean {
  const wasOn = before.room?.switchedOn === true && before.room.id === now.room?.id;
  return before.powerOn && (!now.powerOn || (wasOn && !now.room?.switchedOn));
}

/** In tiles a second. 0 unless both views show the ghost. */
function ghostSpeed(last: View, view: View): number {
  const [from, to] = [last.entities.at(0), view.entities.at(0)];
  return from && to ? (1000 * tilesApart(from.position, to.position)) / (view.timeMs - last.timeMs) : 0;
}

/** Not by `Math.hypot`, on which engines disagree. */
export function tilesApart(a: Position, b: Position): number {
  const [dx, dy] = [a.x - b.x, a.y - b.y];
  return Math.sqrt(dx * dx + dy * dy);
}
