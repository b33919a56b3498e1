import type { GameMap, GameState, Item } from "../../index.js";
import { isRecord } from "../../kernel/json.js";
import { isRulesetFailure, type Rules } from "../scenario/rules.js";
import { describeFields, describeValue, excerpt, inWords, isPlace } from "../words/describe.js";
import { formatCounted } from "../words/format.js";
import type { Fact } from "./recording.js";

// A page is passed around, so it holds what it shows and no more. Each field that goes into it is named here.

const MOST_FACTS = 24;

/** What the page draws and tells, and what it needs to work out light and sight. */
export function pictureOf(state: GameState): GameState {
  const picture = {
    ...pick(state, "formatVersion", "seed", "timeMs", "depth", "terrainChanges", "switchedOffRoomIds"),
    config: pick(state.config, "world", "lighting", "players", "protection"),
    map: state.map && pictureOfMap(state.map),
    lights: state.lights.map(({ data, ...light }) => light),
    players: state.players.map((player) => ({
      ...pick(player, "id", "position", "hp", "alive", "sneaking", "uvLight", "facing"),
      sanity: Math.round(player.sanity),
      inventory: player.inventory.map(pictureOfItem),
      loadout: player.loadout.map((item) => pick(item, "id", "type", "charges")),
    })),
    monsters: state.monsters.map((monster) => ({
      ...pick(monster, "id", "kind", "position", "alerted", "facing"),
      pocketConsumable: monster.pocketConsumable?.type === "torch" ? pictureOfItem(monster.pocketConsumable) : null,
    })),
    entities: state.entities.map((entity) =>
      pick(entity, "id", "kind", "position", "huntPhase", "visible", "heldUntilMs", "blindUntilMs", "slowedUntilMs"),
    ),
    groundItems: state.groundItems.map(({ position, item }) => ({ position, item: pictureOfItem(item) })),
    placedItems: state.placedItems.map((item) => pick(item, "id", "type", "position", "lineEnd")),
    footprints: state.footprints.map((footprint) => pick(footprint, "position")),
    smoke: state.smoke.map((cloud) => pick(cloud, "position")),
  };
  return picture as unknown as GameState;
}

function pictureOfItem(item: Item): Partial<Item> {
  return item.type === "torch" ? pick(item, "id", "type", "lit") : pick(item, "id", "type", "name");
}

/** Frames of one floor share one map, so that it is never compared tile by tile. */
const picturesByMap = new WeakMap<GameMap, GameMap>();

function pictureOfMap(map: GameMap): GameMap {
  const picture = picturesByMap.get(map) ?? {
    ...pick(map, "width", "height", "rows", "rooms"),
    markers: map.markers.filter(({ name }) => name !== "player").map((marker) => pick(marker, "name", "position")),
  };
  picturesByMap.set(map, picture);
  return picture;
}

function pick<Whole extends object, Key extends keyof Whole>(whole: Whole, ...keys: Key[]): Pick<Whole, Key> {
  return Object.fromEntries(keys.flatMap((key) => (whole[key] === undefined ? [] : [[key, whole[key]]]))) as Pick<
    Whole,
    Key
  >;
}

/** A player's `view.custom` as the words that the page shows. What is too long to read is only counted. */
export function factsOf(rules: Rules, state: GameState, playerId: string): Fact[] {
  try {
    const { custom = {} } = rules.viewFor(state, playerId);
    const entries = Object.entries(isRecord(custom) ? custom : { view: custom });
    const facts = entries.slice(0, MOST_FACTS).map(([key, value]): Fact => [inWords(key), summaryOf(value)]);
    return entries.length > MOST_FACTS
      ? [...facts, ["and", formatCounted(entries.length - MOST_FACTS, "more field")]]
      : facts;
  } catch (error) {
    // The run itself may never have asked for this view, and a crash is worth watching.
    if (!isRulesetFailure(error)) throw error;
    return [["failed", error.message]];
  }
}

function summaryOf(value: unknown): string {
  const text = isRecord(value) && !isPlace(value) ? describeFields(value) || "none" : describeValue(value);
  if (typeof value !== "object" || value === null || excerpt(text) === text) return excerpt(text);
  return Array.isArray(value) ? `a list of ${value.length}` : formatCounted(Object.keys(value).length, "field");
}
