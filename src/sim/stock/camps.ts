import { groundDistance, tileKey, tileOf } from "../../grid/position.js";
import { createGame, type DistanceMap, distanceMap, fieldOfView, type GameMap, type Position } from "../../index.js";
import { exitsOf } from "../bots/atlas.js";
import { DEFAULT_WITHIN_METERS, type Objective } from "../bots/objective.js";
import type { Camps, GameScenario, SampleOpening } from "../play/game.js";
import { GROUND_SYMBOLS } from "../play/places.js";
import { objectivesOf } from "../scenario/scenario.js";
import { isInside } from "./objectives.js";

// The tiles on which an audit tries camping. It cannot try all, so it takes those that a player would think of.

const MOST_SPOTS = 32;
/** Of each sort: hiding spots, tiles that no entity or monster can walk to, markers, and tiles at the end of a long walk. */
const SPOTS_OF_A_SORT = 6;
const MOST_HAUNTS = 32;
/** A wider range is taken as this, so that looking from each haunt stays quick. */
const WIDEST_RANGE_TILES = 64;

interface UsefulTile extends Position {
  /** How much it does for the objective: the share of the entities' haunts from which it counts as near. */
  readonly use: number;
}

interface Spot extends UsefulTile {
  /** The walk from the nearest entity's or monster's start. */
  readonly safety: number;
}

export function campsOf(prepared: GameScenario): Camps {
  const [opening] = prepared.sampleOpenings;
  const { map, starts, entities, monsters } = opening;
  const fromStart = distanceMap(map, starts);
  const fromThreats = distanceMap(
    map,
    [...entities, ...monsters].map(({ position }) => position),
  );
  const exits = exitsOf(map);
  const spots = usefulTiles(prepared, opening)
    .filter(
      (tile) => Number.isFinite(distanceAt(fromStart, tile)) && exits.every((exit) => groundDistance(exit, tile) > 0),
    )
    .map((tile): Spot => ({ ...tile, safety: distanceAt(fromThreats, tile) }))
    .sort((a, b) => b.use - a.use);

  const marked = new Set(
    [...starts, ...map.markers.map(({ position }) => position)].map((place) => tileKey(tileOf(place))),
  );
  const remotest = [...new Map(spots.toReversed().map((spot) => [Math.round(spot.safety), spot]))].sort(
    ([a], [b]) => b - a,
  );
  const sorts = [
    spots.filter(({ x, y }) => map.rows[y][x] === "_"),
    spots.filter(({ safety }) => !Number.isFinite(safety)),
    spots.filter((spot) => marked.has(tileKey(spot))),
    remotest.map(([, spot]) => spot),
  ];
  const chosen = new Set([
    ...sorts.flatMap((sort) => sort.slice(0, SPOTS_OF_A_SORT)),
    ...spreadOver(spots, MOST_SPOTS),
  ]);
  const ordinary = spots.filter(({ use }) => use >= spots[0].use / 2);
  return { spots: [...chosen].slice(0, MOST_SPOTS), ordinarySpots: spreadOver(ordinary, MOST_SPOTS) };
}

/** Those from which the objective can be waited out. */
function usefulTiles(prepared: GameScenario, opening: SampleOpening): UsefulTile[] {
  const { map } = opening;
  const objectives = objectivesOf(prepared.scenario);
  const near = objectives.find((objective) => "nearEntityMs" in objective);
  const rooms = map.rooms.filter(({ id }) =>
    objectives.some((objective) => "room" in objective && objective.room === id),
  );
  const tiles =
    near && opening.entities.length > 0 ? tilesNearEntities(prepared, opening, near) : groundOf(map, rooms[0]);
  return tiles.filter((tile) => rooms.every((room) => isInside(room, tile)));
}

function tilesNearEntities(
  { config }: GameScenario,
  { map, entities }: SampleOpening,
  { withinMeters = DEFAULT_WITHIN_METERS }: Extract<Objective, { nearEntityMs: number }>,
): UsefulTile[] {
  const inTiles = (meters: number): number => Math.min(WIDEST_RANGE_TILES, meters / config.world.metersPerTile);
  const roamed = spreadOver(entities, MOST_HAUNTS).flatMap(({ kind, position }) => {
    const walks = distanceMap(map, [position], { maxTiles: inTiles(config.entities[kind].roamMeters) });
    return groundOf(map, walks).filter((tile) => Number.isFinite(distanceAt(walks, tile)));
  });
  const haunts = spreadOver(roamed, MOST_HAUNTS);
  // An entity opens the doors of its haunt.
  const state = createGame({
    seed: 0,
    map: { ...map, rows: map.rows.map((row) => row.replaceAll("+", "'")) },
    players: [],
  });
  const uses = new Map<number, UsefulTile>();
  for (const tile of haunts.flatMap((haunt) => fieldOfView(state, haunt, inTiles(withinMeters)))) {
    uses.set(tileKey(tile), { ...tile, use: (uses.get(tileKey(tile))?.use ?? 0) + 1 / haunts.length });
  }
  return [...uses.values()];
}

/** On a large floor, every hiding spot and marker, and of the other tiles only some. */
function groundOf(
  map: GameMap,
  within: Omit<DistanceMap, "distances"> = { x: 0, y: 0, width: map.width, height: map.height },
): UsefulTile[] {
  const stride = Math.ceil(Math.sqrt(within.width * within.height) / (4 * WIDEST_RANGE_TILES));
  const marked = new Set(map.markers.map(({ position }) => tileKey(tileOf(position))));
  const tiles: UsefulTile[] = [];
  for (let y = Math.max(0, within.y); y < Math.min(map.height, within.y + within.height); y++) {
    for (let x = Math.max(0, within.x); x < Math.min(map.width, within.x + within.width); x++) {
      const symbol = map.rows[y][x];
      const isSampled =
        (x % stride === 0 && y % stride === 0) || symbol === "_" || (marked.size > 0 && marked.has(tileKey({ x, y })));
      if (isSampled && GROUND_SYMBOLS.includes(symbol)) tiles.push({ x, y, use: 1 });
    }
  }
  return tiles;
}

function distanceAt(walks: DistanceMap, { x, y }: Position): number {
  return walks.distances[(y - walks.y) * walks.width + x - walks.x] ?? Number.POSITIVE_INFINITY;
}

function spreadOver<Item>(items: readonly Item[], most: number): Item[] {
  const count = Math.min(most, items.length);
  return Array.from({ length: count }, (_, index) => items[Math.floor((index * items.length) / count)]);
}
