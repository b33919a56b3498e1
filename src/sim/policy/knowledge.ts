import { sameTile, tileKey, tileOf } from "../../grid/position.js";
import type { GameMap, PlayerView, Position, Region } from "../../index.js";
import { includesTile } from "../../kernel/sorted-tiles.js";
import { nameOf } from "../../moves/index.js";
import { middleOf, tilesDrawnAs } from "../../moves/things.js";
import { chartMap } from "../bots/atlas.js";
import type { BotContext } from "../bots/bot.js";
import { type Remembered, rememberTiles, type TileMemory } from "../bots/tile-memory.js";
import type { Policy } from "./policy.js";

// What a learned bot knows of the floor. It all comes from its views, and from the map if its player knows that.

/** Something that stays where it was seen: a marker, an item, a room or a special tile. */
export interface Landmark {
  /** Its group and its own name, such as "markers.exit". */
  readonly name: string;
  readonly position: Position;
}

export interface Knowledge {
  readonly tiles: TileMemory;
  /** The tiles that the bot has seen for itself. A map does not show what lies about, so these may be fewer. */
  readonly seen: TileMemory;
  readonly landmarks: readonly Landmark[];
  /** The keys of the landmarks' tiles on which the player has stood. */
  readonly visited: readonly number[];
  /** The tiles on which the player last stood, the latest last. */
  readonly trail: readonly Position[];
}

/** All that one thought goes by. */
export interface Situation {
  readonly view: PlayerView;
  readonly context: Pick<BotContext, "choices" | "progress" | "map" | "strideTiles">;
  readonly known: Knowledge;
  readonly mapSize: Policy["mapSize"];
}

const TRAIL_TILES = 8;

const plans = new WeakMap<GameMap, Pick<Remembered, "atlas"> & Pick<Knowledge, "landmarks">>();

/** What the bot knows once it has added a view to what it knew before. */
export function perceive(view: PlayerView, { map, progress }: Situation["context"], old?: Knowledge): Knowledge {
  const before = old ?? (map && knowledgeOfPlan(map, view));
  const rooms = progress.unmet.flatMap((each) => ("room" in each && each.region ? roomOf(each.room, each.region) : []));
  const isOutOfSight = ({ name, position }: Landmark): boolean =>
    name.startsWith("rooms.") ? rooms.every((room) => room.name !== name) : !includesTile(view.tiles, tileOf(position));
  const landmarks = [...landmarksInSight(view), ...rooms, ...(before?.landmarks.filter(isOutOfSight) ?? [])];
  const seen = rememberTiles(old?.seen, view);

  const here = tileOf(view.self.position);
  const { visited = [], trail = [] } = old ?? {};
  const isFirstVisit = !visited.includes(tileKey(here)) && landmarks.some(({ position }) => sameTile(position, here));
  return {
    tiles: map ? rememberTiles(before?.tiles, view) : seen,
    seen,
    landmarks,
    visited: isFirstVisit ? [...visited, tileKey(here)] : visited,
    trail: [...trail.slice(1 - TRAIL_TILES), here],
  };
}

function landmarksInSight({ markers, groundItems, placedItems, tiles }: PlayerView): Landmark[] {
  return [
    ...markers.map(({ name, position }) => ({ name: `markers.${name}`, position })),
    ...groundItems.map(({ item, position }) => ({ name: `items.${nameOf(item)}`, position })),
    ...placedItems
      .filter(({ position }) => includesTile(tiles, tileOf(position)))
      .map(({ type, position }) => ({ name: `items.${type}`, position })),
    ...tiles
      .filter(({ terrain }) => terrain === "lockedDoor" || terrain === "hidingSpot")
      .map(({ terrain, position }) => ({ name: `tiles.${terrain}`, position })),
  ];
}

function knowledgeOfPlan(map: GameMap, { depth, floorsEntered }: PlayerView): Pick<Knowledge, "tiles" | "landmarks"> {
  const { atlas, landmarks } = plans.get(map) ?? { atlas: chartMap(map), landmarks: landmarksOnPlan(map) };
  plans.set(map, { atlas, landmarks });
  const tiles: Remembered = { depth, floorsEntered, atlas, glimpses: [] };
  return { tiles, landmarks };
}

function landmarksOnPlan(map: GameMap): Landmark[] {
  const drawn = (name: string, symbol: RegExp): Landmark[] =>
    tilesDrawnAs(map, symbol).map((position) => ({ name, position }));
  return [
    ...map.markers.map(({ name, position }) => ({ name: `markers.${name}`, position })),
    ...map.rooms.map((room) => roomOf(room.id, room)),
    ...drawn("tiles.lockedDoor", /\*/g),
    ...drawn("tiles.hidingSpot", /_/g),
  ];
}

function roomOf(id: string, region: Region): Landmark {
  return { name: `rooms.${id}`, position: middleOf(region) };
}
