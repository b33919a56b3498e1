import { groundDistance } from "../../grid/position.js";
import {
  distanceMap,
  type Fault,
  type GameMap,
  type Marker,
  type PatrolTile,
  type Position,
  type Region,
  type Room,
} from "../../index.js";
import { show, suggest } from "../../kernel/text.js";
import { markerRoleOfName } from "../../maps/editor/conventions.js";
import { scenarioFault } from "../scenario/faults.js";
import type { Scatter, ScenarioMonster } from "../scenario/scenario.js";
import { type LruCache, lruCache } from "../system/lru-cache.js";

/** One entry of a scenario's lists of things to place. */
export interface Entry {
  readonly path: readonly [list: string, index: number];
  readonly entry: Scatter & Pick<ScenarioMonster, "patrol">;
}

/** For each entry, the tiles that it may start on. */
type Places = readonly (readonly Position[])[];

/** The symbols of the terrain on which a thing may be placed: floor, lit floor, an open door and a hiding spot. */
export const GROUND_SYMBOLS = ".,'_";
/** Variants are played a batch at a time, so even a variant that has left the cache searches only once a batch. */
const MOST_CACHED_PER_MAP = 4;

const cacheByMap = new WeakMap<GameMap, LruCache<Places>>();

/**
 * Finds the tiles on which each entry may start. These lists can be as large as the map, so only the last few are
 * cached, and variants that place their actors alike share them.
 */
export function placesOf(map: GameMap, starts: readonly Position[], entries: readonly Entry[]): Places {
  const cache = cacheByMap.get(map) ?? lruCache(MOST_CACHED_PER_MAP);
  cacheByMap.set(map, cache);
  const constraints = entries.map(({ entry }) => [
    entry.position,
    entry.marker,
    entry.room,
    entry.minDistanceTiles,
    startsOnPath(entry),
  ]);
  const key = JSON.stringify([starts, constraints]);
  return cache(key, () => findPlaces(map, starts, entries));
}

function findPlaces(map: GameMap, starts: readonly Position[], entries: readonly Entry[]): Places {
  let reachable: Position[] | undefined;
  const anywhere = (): Position[] => (reachable ??= reachableGround(map, starts));
  return entries.map(({ path, entry }) =>
    (namedPlaces(map, entry, path) ?? anywhere()).filter((place) =>
      starts.every((start) => groundDistance(start, place) >= (entry.minDistanceTiles ?? 0)),
    ),
  );
}

export function markersNamed(map: GameMap, name: string, path: Fault["path"], key = "marker"): Marker[] {
  // An editor's object called "Starting Point" is read as the marker `player`. A scenario may use either name.
  for (const wanted of [name, markerRoleOfName(name)]) {
    const markers = map.markers.filter((marker) => marker.name === wanted);
    if (markers.length > 0) return markers;
  }
  const names = [...new Set(map.markers.map((marker) => marker.name))];
  throw scenarioFault([...path, key], `got ${show(name)}, which is not a marker of the map. ${suggest(name, names)}`);
}

/** Whether each monster patrols its own marker's path. It starts on the path, as the marker may be in a wall. */
function startsOnPath({ marker, patrol }: Entry["entry"]): boolean {
  return marker !== undefined && marker === patrol;
}

function startOf({ position, path }: Marker): Position {
  return path?.[0] ?? position;
}

/** Makes the function that gives the patrol of an entry's monster from the tile on which the monster starts. */
export function patrolsOf(
  map: GameMap,
  { entry, path }: Entry,
): (start: Position) => readonly PatrolTile[] | undefined {
  const { patrol } = entry;
  if (typeof patrol !== "string") return () => patrol;
  const markers = markersNamed(map, patrol, path, "patrol");
  const drawn = markers.filter((marker) => marker.path);
  if (drawn.length === 0) {
    const fix =
      "Draw it as a polyline or polygon in Tiled or with a list of points in LDtk, or give it one under map.markers.";
    throw scenarioFault([...path, "patrol"], `the marker ${show(patrol)} has no path. ${fix}`);
  }
  if (startsOnPath(entry)) {
    const bare = markers.find((marker) => !marker.path)?.position;
    if (bare !== undefined) {
      const fix = "Draw it a path like the others of that name, or give it another name.";
      throw scenarioFault(
        [...path, "patrol"],
        `the marker ${show(patrol)} has no path at (${bare.x}, ${bare.y}). ${fix}`,
      );
    }
    const paths = new Map(drawn.map((marker) => [startOf(marker), marker.path]));
    return (start) => paths.get(start);
  }
  if (drawn.length === 1) return () => drawn[0].path;
  const fix = `Give each a name of its own, or set marker to ${show(patrol)} too, for a monster on each.`;
  throw scenarioFault([...path, "patrol"], `${drawn.length} markers with a path are called ${show(patrol)}. ${fix}`);
}

export function roomNamed({ rooms }: GameMap, id: string, path: Fault["path"]): Room {
  const room = rooms.find((each) => each.id === id);
  if (room !== undefined) return room;
  const fix = suggest(
    id,
    rooms.map((each) => each.id),
  );
  throw scenarioFault([...path, "room"], `got ${show(id)}, which is not a room of the map. ${fix}`);
}

function namedPlaces(map: GameMap, entry: Entry["entry"], path: Fault["path"]): Position[] | undefined {
  const { position, marker, room } = entry;
  if (position !== undefined) return [position];
  if (marker !== undefined)
    return markersNamed(map, marker, path).map(startsOnPath(entry) ? startOf : (each) => each.position);
  return room === undefined ? undefined : groundIn(map, roomNamed(map, room, path));
}

export function reachableGround(map: GameMap, starts: readonly Position[]): Position[] {
  const { distances } = distanceMap(map, starts);
  return groundIn(map, { x: 0, y: 0, width: map.width, height: map.height }).filter(({ x, y }) =>
    Number.isFinite(distances[y * map.width + x]),
  );
}

function groundIn(map: GameMap, region: Region): Position[] {
  const tiles: Position[] = [];
  for (let y = Math.max(0, region.y); y < Math.min(map.height, region.y + region.height); y++) {
    for (let x = Math.max(0, region.x); x < Math.min(map.width, region.x + region.width); x++) {
      if (GROUND_SYMBOLS.includes(map.rows[y][x])) tiles.push({ x, y });
    }
  }
  return tiles;
}
