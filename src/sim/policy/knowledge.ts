import { flatPositionOf, groundDistance, tileOf } from "../../grid/position.js";
import type { GameMap, PlayerView, Position, Region } from "../../index.js";
import { isRecord, own } from "../../kernel/json.js";
import { includesTile } from "../../kernel/sorted-tiles.js";
import { nameOf } from "../../moves/index.js";
import { middleOf, tilesDrawnAs } from "../../moves/things.js";
import { chartMap } from "../bots/atlas.js";
import type { BotContext } from "../bots/bot.js";
import { type Remembered, rememberTiles, type TileMemory } from "../bots/tile-memory.js";

// What a learned bot knows of the floor. It all comes from its views, and from the plan if its player has one.

/** Something that has a place. */
export interface Thing {
  /** Its group and its own name, such as "markers.exit". */
  readonly name: string;
  /** Tells it from others of that name: its id, or its place in a list of `view.custom`. */
  readonly key: string;
  readonly position: Position;
}

export interface Knowledge {
  readonly tiles: TileMemory;
  /** Those of them that it has seen for itself. A plan does not show what lies about. */
  readonly seen: TileMemory;
  /** Each as it was last seen. Monsters are left out, since they are soon elsewhere. */
  readonly things: readonly Thing[];
}

/** All that one thought goes by. */
export interface Situation {
  readonly view: PlayerView;
  readonly context: Pick<BotContext, "choices" | "progress" | "map">;
  readonly known: Knowledge;
}

/** `light` is no list of things, and can only be avoided. */
export const THING_GROUPS = ["markers", "items", "monsters", "entities", "tiles", "rooms", "custom", "light"];

const plans = new WeakMap<GameMap, Pick<Remembered, "atlas"> & Pick<Knowledge, "things">>();

export function perceive(view: PlayerView, context: Situation["context"], old: Knowledge | undefined): Situation {
  const before = old ?? (context.map && knowledgeOfPlan(context.map, view));
  const { tiles } = view;
  const rooms = context.progress.unmet.flatMap((each) =>
    "room" in each && each.region ? roomOf(each.room, each.region) : [],
  );
  const isStillThere = ({ name, position }: Thing): boolean =>
    name.startsWith("rooms.") ? rooms.every((room) => room.name !== name) : !includesTile(tiles, tileOf(position));
  const things = [...thingsInSight(view), ...rooms, ...(before?.things.filter(isStillThere) ?? [])];
  const seen = rememberTiles(old?.seen, view);
  return { view, context, known: { tiles: context.map ? rememberTiles(before?.tiles, view) : seen, seen, things } };
}

function thingsInSight({ markers, groundItems, placedItems, entities, tiles }: PlayerView): Thing[] {
  return [
    ...markers.map(({ name, position }) => fixture(`markers.${name}`, position)),
    ...groundItems.map(({ item, position }) => ({ name: `items.${nameOf(item)}`, key: item.id, position })),
    ...placedItems
      .filter(({ position }) => includesTile(tiles, tileOf(position)))
      .map(({ type, id, position }) => ({ name: `items.${type}`, key: id, position })),
    ...entities.map(({ id, position }) => ({ name: "entities", key: id, position })),
    ...tiles
      .filter(({ terrain }) => terrain === "lockedDoor" || terrain === "hidingSpot")
      .map(({ terrain, position }) => fixture(`tiles.${terrain}`, position)),
  ];
}

function knowledgeOfPlan(map: GameMap, { depth, floorsEntered }: PlayerView): Omit<Knowledge, "seen"> {
  const { atlas, things } = plans.get(map) ?? { atlas: chartMap(map), things: thingsOnPlan(map) };
  plans.set(map, { atlas, things });
  const tiles: Remembered = { depth, floorsEntered, atlas, glimpses: [] };
  return { tiles, things };
}

function thingsOnPlan(map: GameMap): Thing[] {
  const { markers, rooms } = map;
  const drawn = (name: string, symbol: RegExp): Thing[] => tilesDrawnAs(map, symbol).map((tile) => fixture(name, tile));
  return [
    ...markers.map(({ name, position }) => fixture(`markers.${name}`, position)),
    ...rooms.map((room) => roomOf(room.id, room)),
    ...drawn("tiles.lockedDoor", /\*/g),
    ...drawn("tiles.hidingSpot", /_/g),
  ];
}

function roomOf(id: string, region: Region): Thing {
  return fixture(`rooms.${id}`, middleOf(region));
}

function fixture(name: string, position: Position): Thing {
  return { name, key: `${position.x},${position.y}`, position };
}

/** Those of that name or group, the nearest first. */
export function thingsNamed(situation: Situation, name: string): Thing[] {
  const { view } = situation;
  const [group, ...path] = name.split(".");
  const things =
    group === "custom"
      ? placesIn(view.custom, path, "").map((place) => ({ name, ...place }))
      : (group === "monsters" ? monstersOf(view) : situation.known.things).filter(
          (thing) => thing.name === name || thing.name.startsWith(`${name}.`),
        );
  const tilesTo = ({ position }: Thing): number => groundDistance(view.self.position, position);
  return things.sort((a, b) => tilesTo(a) - tilesTo(b));
}

/** The weakest first, so that of two that are as near it is the one that is struck. */
export function monstersOf({ monsters }: PlayerView): Thing[] {
  return monsters
    .toSorted((a, b) => a.hp - b.hp)
    .map(({ id, kind, position }) => ({ name: `monsters.${kind}`, key: id, position }));
}

/** The positions at a path in `view.custom`. The path leads through each entry of a list. */
function placesIn(value: unknown, path: readonly string[], key: string): Omit<Thing, "name">[] {
  if (Array.isArray(value)) return value.flatMap((entry, index) => placesIn(entry, path, entryKey(entry, index)));
  if (path.length > 0) return isRecord(value) ? placesIn(own(value, path[0]), path.slice(1), key) : [];
  const position = flatPositionOf(value);
  return position ? [{ key, position }] : [];
}

/** An entry of a list is known by its id or its name, which lasts when others before it go. */
export function entryKey(entry: unknown, index: number): string {
  const label = isRecord(entry) ? (entry.id ?? entry.name) : undefined;
  return String(typeof label === "string" || typeof label === "number" ? label : index);
}
