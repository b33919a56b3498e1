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
import { type Recent, recent } from "../system/recent.js";

/** One entry of a scenario's lists of things to place. */
export interface Entry {
  readonly path: readonly [list: string, index: number];
  readonly entry: Scatter & Pick<ScenarioMonster, "patrol">;
}

/** For each entry, the tiles that it may start on. */
type Places = readonly (readonly Position[])[];

/** The symbols of the terrain on which a thing may be placed: floor, lit floor, an open door and a hiding spot. */
export const GROUND_SYMBOLS = ".,'_";
/** Variants take turns by the batch, so one whose places have gone finds them again once in ten runs. */
const MOST_KEPT_A_MAP = 4;

const keptByMap = new WeakMap<GameMap, Recent<Places>>();

/**
 * The lists can be as long as the map is large, so no scenario holds its own: the variants of a scenario that place
 * their actors alike share them, and only the last few are kept.
 */
export function placesOf(map: GameMap, starts: readonly Position[], entries: readonly Entry[]): Places {
  const kept = keptByMap.get(map) ?? recent(MOST_KEPT_A_MAP);
  keptByMap.set(map, kept);
  const rules = entries.map(({ entry }) => [
    entry.position,
    entry.marker,
    entry.room,
    entry.minDistanceTiles,
    startsOnPath(entry),
  ]);
  const key = JSON.stringify([starts, rules]);
  return kept(key, () => findPlaces(map, starts, entries));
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
  // An editor's object called "Starting Point" is read as the marker `player`, and a scenario may still call it so.
  for (const wanted of [name, markerRoleOfName(name)]) {
    const markers = map.markers.filter((marker) => marker.name === wanted);
    if (markers.length > 0) return markers;
  }
  const names = [...new Set(map.markers.map((marker) => marker.name))];
  throw scenarioFault([...path, key], `got ${show(name)}, which is not a marker of the map. ${suggest(name, names)}`);
}

/** The monsters of such an entry each walk the path of their own marker, whose middle may well be in a wall. */
function startsOnPath({ marker, patrol }: Entry["entry"]): boolean {
  return marker !== undefined && marker === patrol;
}

function startOf({ position, path }: Marker): Position {
  return path?.[0] ?? position;
}

/** The patrol of an entry's monster, by which of the entry's places it starts on. */
export function patrolsOf(
  map: GameMap,
  { entry, path }: Entry,
): (start: Position) => readonly PatrolTile[] | undefined {
  const { patrol } = entry;
  if (typeof patrol !== "string") return () => patrol;
  const drawn = markersNamed(map, patrol, path, "patrol").filter((marker) => marker.path);
  if (drawn.length === 0) {
    const fix =
      "Draw it as a polyline or polygon in Tiled or with a list of points in LDtk, or give it one under map.markers.";
    throw scenarioFault([...path, "patrol"], `the marker ${show(patrol)} has no path. ${fix}`);
  }
  if (startsOnPath(entry)) {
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
