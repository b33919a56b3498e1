import { type Position, tileNumber, tileOf } from "../grid/position.js";
import { contains, type Region } from "../grid/region.js";
import { bisect } from "../kernel/bisect.js";
import { deepFreeze, sameJson } from "../kernel/json.js";
import { includesTile } from "../kernel/sorted-tiles.js";

// A memory's markers and items are frozen lists that go row by row, so those in sight are found without reading the rest.

interface Thing {
  readonly position: Position;
}

/** The tiles that a view shows, row by row, and a rectangle that holds them. */
export interface Sight {
  readonly tiles: readonly Thing[];
  readonly region: Region;
}

export function rowByRow({ position: a }: Thing, { position: b }: Thing): number {
  return tileNumber(a.y) - tileNumber(b.y) || tileNumber(a.x) - tileNumber(b.x);
}

/**
 * Puts `seen` in place of all that was on the tiles in sight, and on their own tiles, which a host's `canSee` may show
 * from beyond. `replaced` is what they stand in for. If that is just the same, `things` is `old`.
 */
export function replaceSeen<Kind extends Thing>(
  old: readonly Kind[],
  seen: Kind[],
  { tiles, region }: Sight,
): { things: readonly Kind[]; replaced: readonly Kind[] } {
  const places = seen.sort(rowByRow).map(({ position }) => ({ position: tileOf(position) }));
  const first = firstInRow(old, Math.min(region.y, places[0]?.position.y ?? region.y));
  const end = firstInRow(old, Math.max(region.y + region.height - 1, places.at(-1)?.position.y ?? region.y) + 1);
  const kept: Kind[] = [];
  const replaced: Kind[] = [];
  for (let index = first; index < end; index++) {
    const tile = tileOf(old[index].position);
    const isSeen = includesTile(places, tile) || (contains(region, tile.x, tile.y) && includesTile(tiles, tile));
    (isSeen ? replaced : kept).push(old[index]);
  }
  if (sameJson(replaced, seen)) return { things: old, replaced };
  // Spreading is the one way in which V8 copies a frozen list quickly.
  const all = [...old];
  return {
    things: all.slice(0, first).concat(kept.concat(seen.map(deepFreeze)).sort(rowByRow), all.slice(end)),
    replaced,
  };
}

/** The index of the first thing in row `y` or a later one. */
function firstInRow(things: readonly Thing[], y: number): number {
  return bisect(things.length, (index) => tileNumber(things[index].position.y) < y);
}
