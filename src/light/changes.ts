import { boundsOf, type GameMap } from "../grid/map.js";
import { area, contains, enclose, grow, overlap, type Region, squareAround } from "../grid/region.js";
import type { GameState } from "../model/state.js";
import { isDark, type Light, lightsOf } from "./sources.js";

/** Merging compares every pair. Past this many regions it would cost more than the repainting that it saves. */
const MOST_REGIONS_MERGED = 256;

/** Regions of `map`, the map of `after`, outside which the light maps of the two states are equal. */
export function regionsOfChangedLight(before: GameState, after: GameState, map: GameMap): Region[] {
  const whole = boundsOf(map);
  if (before.map !== map || isDark(before) !== isDark(after)) return [whole];
  if (!isDark(after)) return [];
  const [was, is] = [before.config.lighting, after.config.lighting];
  if (was.litFloorBrightness !== is.litFloorBrightness || was.roomBrightness !== is.roomBrightness) return [whole];

  const lights = lightsOf(after);
  const tiles = symmetricDifference(
    before.terrainChanges,
    after.terrainChanges,
    Object.is,
    (change) => `${change.x},${change.y},${change.terrain}`,
  );
  const roomIds = new Set(symmetricDifference(before.switchedOffRoomIds, after.switchedOffRoomIds, Object.is, String));
  const withNewShadows =
    tiles.length === 0 ? [] : lights.filter((light) => tiles.some(({ x, y }) => contains(reachOf(light), x, y)));
  // Ambient light spills one tile, onto doors, windows and hiding spots.
  const regions = [
    ...symmetricDifference(lightsOf(before), lights, shineAlike, describeLight).map(reachOf),
    ...withNewShadows.map(reachOf),
    ...tiles.map(({ x, y }) => squareAround(x, y, 1)),
    ...map.rooms.filter((room) => roomIds.has(room.id)).map((room) => grow(room, 1)),
  ].map((region) => overlap(region, whole));

  const merged = regions.length > MOST_REGIONS_MERGED ? regions : merge(regions);
  return merged.reduce((tileCount, region) => tileCount + area(region), 0) > area(whole) ? [whole] : merged;
}

function reachOf({ x, y, beam }: Light): Region {
  return squareAround(x, y, beam.radius - 1);
}

function shineAlike(a: Light, b: Light): boolean {
  return a.x === b.x && a.y === b.y && a.beam === b.beam;
}

function describeLight({ x, y, beam: { radius, intensity, color, cone } }: Light): string {
  return JSON.stringify([x, y, radius, intensity, color, cone]);
}

/**
 * The members that one list holds more often than the other. `alike` is a quick test for skipping the equal starts and
 * ends of the lists. It may miss equal members, since the rest are compared by the text that `describe` gives.
 */
function symmetricDifference<Member>(
  a: readonly Member[],
  b: readonly Member[],
  alike: (a: Member, b: Member) => boolean,
  describe: (member: Member) => string,
): Member[] {
  const shortest = Math.min(a.length, b.length);
  let head = 0;
  while (head < shortest && alike(a[head], b[head])) head++;
  let tail = 0;
  while (head + tail < shortest && alike(a[a.length - 1 - tail], b[b.length - 1 - tail])) tail++;

  const balances = new Map<string, { member: Member; balance: number }>();
  for (const [list, sign] of [
    [a, 1],
    [b, -1],
  ] as const) {
    for (const member of list.slice(head, list.length - tail)) {
      const key = describe(member);
      balances.set(key, { member, balance: (balances.get(key)?.balance ?? 0) + sign });
    }
  }
  return [...balances.values()].filter(({ balance }) => balance !== 0).map(({ member }) => member);
}

/** Joins two regions wherever the rectangle round both has no more tiles than the two have together. */
function merge(regions: readonly Region[]): Region[] {
  const merged: Region[] = [];
  for (const region of regions) {
    const index = merged.findIndex((other) => area(enclose(region, other)) <= area(region) + area(other));
    if (index < 0) merged.push(region);
    else merged[index] = enclose(region, merged[index]);
  }
  return merged;
}
