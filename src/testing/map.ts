import * as fc from "fast-check";
import * as z from "zod";
import {
  createMap,
  type GameMap,
  type GameState,
  limits,
  type Marker,
  type NumberRange,
  type Position,
  type Room,
  type Terrain,
  terrainAt,
  WardlightError,
} from "../index.js";
import { check } from "../kernel/validate.js";
import { diceFrom, someData } from "./dice.js";
import { arbitraryList, countSchema } from "./options.js";

/** The options of `arbitraryMap`. */
export interface ArbitraryMapOptions {
  /** The width in tiles, 8 to 20 by default. */
  readonly width?: number | NumberRange;
  /** The height in tiles, 8 to 14 by default. */
  readonly height?: number | NumberRange;
}

/** Maps of the default size have at least this many columns and rows, so actions made without a game fit them. */
export const SMALLEST_SIDE = 8;

const side = countSchema(1, limits.mapSideTiles);
const optionsSchema = z.strictObject({
  width: side.default({ min: SMALLEST_SIDE, max: 20 }),
  height: side.default({ min: SMALLEST_SIDE, max: 14 }),
});

const TILES_PER_STROKE = 12;
const MOST_STROKES = 2000;

/** A straight run of one terrain, with another in its middle: most often a wall with a door or a window. */
interface Stroke {
  readonly x: number;
  readonly y: number;
  readonly length: number;
  readonly down: boolean;
  readonly terrain: Terrain;
  readonly middle: Terrain;
}

/** Generates maps with every terrain, rooms, and the markers `player` and `exit`. They shrink to bare floor. */
export function arbitraryMap(options: ArbitraryMapOptions = {}): fc.Arbitrary<GameMap> {
  const { width, height } = check(optionsSchema, options, "arbitraryMap");
  // Coordinates are taken modulo the map's size, so that the size and the contents can shrink independently.
  const place = { x: fc.noBias(fc.nat(width.max - 1)), y: fc.noBias(fc.nat(height.max - 1)) };
  const stroke: fc.Arbitrary<Stroke> = fc.record({
    ...place,
    length: fc.integer({ min: 1, max: 7 }),
    down: fc.boolean(),
    terrain: fc.constantFrom("wall", "wall", "wall", "litFloor", "hidingSpot"),
    middle: fc.constantFrom("wall", "closedDoor", "closedDoor", "openDoor", "window", "floor", "lockedDoor"),
  });
  const room = fc.record({
    ...place,
    width: fc.integer({ min: 1, max: 6 }),
    height: fc.integer({ min: 1, max: 6 }),
    kind: fc.constantFrom(undefined, "shop", "cellar"),
    ambient: fc.option(fc.nat(255), { nil: undefined, freq: 2 }),
  });
  const meanArea = ((width.min + width.max) * (height.min + height.max)) / 4;
  return fc
    .record({
      width: fc.integer(width),
      height: fc.integer(height),
      strokes: arbitraryList(stroke, { min: 0, max: Math.min(MOST_STROKES, Math.ceil(meanArea / TILES_PER_STROKE)) }),
      rooms: arbitraryList(room, { min: 0, max: 2 }),
      player: fc.record(place),
      exit: fc.record(place),
      editorSeed: fc.option(fc.noShrink(fc.nat()), { nil: undefined, freq: 2 }),
    })
    .map(drawMap);
}

interface Drawing {
  readonly width: number;
  readonly height: number;
  readonly strokes: readonly Stroke[];
  readonly rooms: readonly Omit<Room, "id">[];
  readonly player: Place;
  readonly exit: Place;
  /** If this is set, the map also gets what maps from an editor have: a tile size, and markers with extra fields. */
  readonly editorSeed: number | undefined;
}

type Place = Pick<Stroke, "x" | "y">;

function drawMap({ width, height, strokes, rooms, player, exit, editorSeed }: Drawing): GameMap {
  const wrap = ({ x, y }: Place): Place => ({ x: x % width, y: y % height });
  const drawn = new Map<number, Terrain>();
  for (const { length, down, terrain, middle, ...start } of strokes) {
    for (let along = 0; along < length; along++) {
      const { x, y } = wrap(down ? { x: start.x, y: start.y + along } : { x: start.x + along, y: start.y });
      drawn.set(y * width + x, along === length >> 1 ? middle : terrain);
    }
  }
  const markers = Object.entries({ player, exit }).map(([name, place]) => ({ name, position: wrap(place) }));
  for (const { position } of markers) drawn.delete(position.y * width + position.x);
  const dice = editorSeed === undefined ? undefined : diceFrom(editorSeed);
  const path = markers.map(({ position }) => position);
  const detailed = (marker: Marker): Marker => ({
    ...marker,
    ...dice?.some({ kind: "generated-1", data: someData(dice), path }, 0.7),
  });
  return createMap(width, height, (x, y) => drawn.get(y * width + x) ?? "floor", {
    markers: markers.map(detailed),
    tileSize: dice && { width: 16, height: 16 },
    rooms: rooms.map((room, index) => ({ ...room, ...wrap(room), id: `room-${index + 1}` })),
  });
}

/** In a game without a map, the actors start inside a square with sides of this many tiles. */
const OPEN_WORLD_SIDE = 10;

export const IS_GROUND: Readonly<Record<Terrain, boolean>> = {
  floor: true,
  litFloor: true,
  openDoor: true,
  hidingSpot: true,
  wall: false,
  window: false,
  closedDoor: false,
  lockedDoor: false,
};

const groundByMap = new WeakMap<GameMap, Position[]>();

/** The tiles that an actor can stand on, row by row. */
export function groundOf(state: GameState): readonly Position[] {
  const { map } = state;
  const isAsDrawn = map !== null && state.terrainChanges.length === 0;
  const known = isAsDrawn && groundByMap.get(map);
  if (known) return known;
  const ground: Position[] = [];
  for (let y = 0; y < (map?.height ?? OPEN_WORLD_SIDE); y++) {
    for (let x = 0; x < (map?.width ?? OPEN_WORLD_SIDE); x++) {
      if (IS_GROUND[terrainAt(state, { x, y })]) ground.push({ x, y });
    }
  }
  if (ground.length === 0) throw new WardlightError("invalidMap", "arbitraryGame: map: it has no floor. Draw some.");
  if (isAsDrawn) groundByMap.set(map, ground);
  return ground;
}
