import { gunzipSync, strFromU8 } from "fflate";
import type { GameMap } from "../../../index.js";
import { applyChange } from "../../../kernel/json-diff.js";
import type { Frame, Recording } from "../recording.js";

/** An unpacked recording. Its frames share every object that did not change between them. */
export interface Playback extends Omit<Recording, "first" | "changes"> {
  readonly frames: readonly Frame[];
  /** One map for each floor. */
  readonly maps: readonly (GameMap | null)[];
  readonly badges: Badges;
}

/** How long a frame is shown in a game whose clock stands still. */
const TIMELESS_FRAME_MS = 300;

export function loadPlayback(id: string): Playback {
  const packed = Uint8Array.from(atob(document.getElementById(id)?.textContent ?? ""), (character) =>
    character.charCodeAt(0),
  );
  const { first, changes, ...rest }: Recording = JSON.parse(strFromU8(gunzipSync(packed)));
  const damaged = (): never => {
    throw new Error("The recording is damaged.");
  };
  const frames = [first];
  for (const change of changes) frames.push(applyChange(frames.at(-1), change, damaged) as Frame);
  return { ...rest, frames, maps: [...new Set(frames.map(({ map }) => map))], badges: badgesOf(frames) };
}

/** Moves the playhead, which is a fractional index into the frames, forward by `ms` of game time. */
export function playheadAfter({ frames }: Playback, playhead: number, ms: number): number {
  let [reached, leftMs] = [playhead, ms];
  for (let index = Math.floor(playhead); index < frames.length - 1; index++) {
    const frameMs = frames[index + 1].timeMs - frames[index].timeMs || TIMELESS_FRAME_MS;
    const restMs = (index + 1 - reached) * frameMs;
    if (leftMs < restMs) return reached + leftMs / frameMs;
    [reached, leftMs] = [index + 1, leftMs - restMs];
  }
  return frames.length - 1;
}

/** A letter or two on a colour, which tells one player, kind, item or marker from the others. */
export interface Badge {
  readonly label: string;
  readonly color: string;
}

/** The badges by name, in order of first appearance. The floor and its legend both use them. */
export type Badges = Readonly<Record<"players" | "kinds" | "items" | "markers", ReadonlyMap<string, Badge>>>;

const PLAYER_COLORS = ["#ffffff", "#8fd3ff", "#f5b8dd", "#f0e98a"];
const THING_COLORS = ["#e58fc2", "#6cc3f5", "#4fd1a5", "#ffb454", "#9d9cff", "#d8d8d8"];

function badgesOf(frames: readonly Frame[]): Badges {
  const [players, kinds, items, markers] = Array.from({ length: 4 }, () => new Set<string>());
  for (const [index, frame] of frames.entries()) {
    for (const { id } of frame.players) players.add(id);
    for (const { kind } of frame.monsters) kinds.add(kind);
    for (const { item } of frame.groundItems) if (item.type === "other") items.add(item.name);
    if (frame.map !== frames[index - 1]?.map) for (const { name } of frame.map?.markers ?? []) markers.add(name);
  }
  markers.delete("exit");
  return {
    players: assignBadges(players, PLAYER_COLORS),
    kinds: assignBadges(kinds, ["#9fd38a"]),
    items: assignBadges(items, THING_COLORS),
    markers: assignBadges(markers, [...THING_COLORS].reverse(), 2),
  };
}

/**
 * A label is the name's initial if that is unique, or else its first two letters, or else the initial with a number.
 */
function assignBadges(names: ReadonlySet<string>, colors: readonly string[], fewestLetters = 1): Map<string, Badge> {
  const startOf = (name: string, length: number): string => [...name].slice(0, length).join("").toLowerCase();
  const counts = new Map<string, number>();
  for (const name of names) {
    for (const start of new Set([startOf(name, 1), startOf(name, 2)])) counts.set(start, (counts.get(start) ?? 0) + 1);
  }
  return new Map(
    [...names].map((name, index) => {
      const starts = [1, 2].slice(fewestLetters - 1).map((length) => startOf(name, length));
      const start = starts.find((each) => counts.get(each) === 1) ?? `${startOf(name, 1)}${index + 1}`;
      return [
        name,
        { label: start.replace(/^./u, (first) => first.toUpperCase()), color: colors[index % colors.length] },
      ];
    }),
  );
}

/** The initial of the monster's kind, and the number that the log gives it: "K3" is koboldSlinger 3. */
export function monsterLabel({ kinds }: Badges, monster: { readonly id: string; readonly kind: string }): string {
  const { label } = kinds.get(monster.kind) as Badge;
  const number = /(?<!\d)\d\d?$/.exec(monster.id)?.[0];
  return number === undefined ? label : [...label][0] + number;
}
