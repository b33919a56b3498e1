import { groundDistance, tileKey, tileOf } from "../../grid/position.js";
import { createGame, type DistanceMap, distanceMap, fieldOfView, type GameMap, type Position } from "../../index.js";
import { exitsOf } from "../bots/atlas.js";
import { DEFAULT_WITHIN_METERS, type Objective } from "../bots/objective.js";
import type { Camps, GameScenario, SampleOpening } from "../play/game.js";
import { GROUND_SYMBOLS } from "../play/places.js";
import { objectivesOf } from "../scenario/scenario.js";
import { isInside } from "./objectives.js";

// Chooses the tiles on which an audit tries camping. It cannot try them all, so it takes those that a player would.

const MOST_SPOTS = 32;
/** The most spots from each group: hiding spots, tiles that no enemy can reach, markers, and tiles far from enemies. */
const SPOTS_PER_GROUP = 6;
/** The most tiles to sample from those on which entities roam. */
const MOST_HAUNTS = 32;
/** Ranges are capped at this, so that the field of view from each sampled tile stays quick to compute. */
const WIDEST_RANGE_TILES = 64;

interface UsefulTile extends Position {
  /** How well the tile serves the objective: the share of the entities' sampled tiles that count as near to it. */
  readonly usefulness: number;
}

interface Spot extends UsefulTile {
  /** The walking distance from the nearest start of an entity or a monster. */
  readonly threatDistance: number;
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
    .map((tile): Spot => ({ ...tile, threatDistance: distanceAt(fromThreats, tile) }))
    .sort((a, b) => b.usefulness - a.usefulness);

  const marked = new Set(
    [...starts, ...map.markers.map(({ position }) => position)].map((place) => tileKey(tileOf(place))),
  );
  const remotest = [...new Map(spots.toReversed().map((spot) => [Math.round(spot.threatDistance), spot]))].sort(
    ([a], [b]) => b - a,
  );
  const groups = [
    spots.filter(({ x, y }) => map.rows[y][x] === "_"),
    spots.filter(({ threatDistance }) => !Number.isFinite(threatDistance)),
    spots.filter((spot) => marked.has(tileKey(spot))),
    remotest.map(([, spot]) => spot),
  ];
  const chosen = new Set([
    ...groups.flatMap((group) => group.slice(0, SPOTS_PER_GROUP)),
    ...spreadOver(spots, MOST_SPOTS),
  ]);
  const ordinary = spots.filter(({ usefulness }) => usefulness >= spots[0].usefulness / 2);
  return { spots: [...chosen].slice(0, MOST_SPOTS), ordinarySpots: spreadOver(ordinary, MOST_SPOTS) };
}

/** The tiles on which a player can meet the objective just by waiting. */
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
  // Doors count as open, since an entity opens those of its haunt.
  const state = createGame({
    seed: 0,
    map: { ...map, rows: map.rows.map((row) => row.replaceAll("+", "'")) },
    players: [],
  });
  const tiles = new Map<number, UsefulTile>();
  for (const tile of haunts.flatMap((haunt) => fieldOfView(state, haunt, inTiles(withinMeters)))) {
    tiles.set(tileKey(tile), { ...tile, usefulness: (tiles.get(tileKey(tile))?.usefulness ?? 0) + 1 / haunts.length });
  }
  return [...tiles.values()];
}

/** The ground tiles of a region. A large region is sampled on a grid, but keeps every hiding spot and marker. */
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
      if (isSampled && GROUND_SYMBOLS.includes(symbol)) tiles.push({ x, y, usefulness: 1 });
    }
  }
  return tiles;
}

function distanceAt(walks: DistanceMap, { x, y }: Position): number {
  return walks.distances[(y - walks.y) * walks.width + x - walks.x] ?? Number.POSITIVE_INFINITY;
}

/** Takes up to `most` items, evenly spaced. */
function spreadOver<Item>(items: readonly Item[], most: number): Item[] {
  const count = Math.min(most, items.length);
  return Array.from({ length: count }, (_, index) => items[Math.floor((index * items.length) / count)]);
}
