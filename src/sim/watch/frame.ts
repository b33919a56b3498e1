import type { GameMap, GameState, Item } from "../../index.js";
import { isRecord } from "../../kernel/json.js";
import { isRulesetFailure, type Rules } from "../scenario/rules.js";
import { describeFields, describeValue, excerpt, inWords, isPlace } from "../words/describe.js";
import { formatCounted } from "../words/format.js";
import type { Fact } from "./recording.js";

// People share these pages, so a page holds only what it shows. Every field that goes into a frame is listed here.

const MOST_FACTS = 24;

/** The parts of a state that the page shows, and those that it needs to compute light and sight. */
export function drawableState(state: GameState): GameState {
  const drawable = {
    ...pick(state, "formatVersion", "seed", "timeMs", "depth", "terrainChanges", "switchedOffRoomIds"),
    config: pick(state.config, "world", "lighting", "players", "protection"),
    map: state.map && drawableMap(state.map),
    lights: state.lights.map(({ data, ...light }) => light),
    players: state.players.map((player) => ({
      ...pick(player, "id", "position", "hp", "alive", "sneaking", "uvLight", "facing"),
      sanity: Math.round(player.sanity),
      inventory: player.inventory.map(drawableItem),
      loadout: player.loadout.map((item) => pick(item, "id", "type", "charges")),
    })),
    monsters: state.monsters.map((monster) => ({
      ...pick(monster, "id", "kind", "position", "alerted", "facing"),
      pocketConsumable: monster.pocketConsumable?.type === "torch" ? drawableItem(monster.pocketConsumable) : null,
    })),
    entities: state.entities.map((entity) =>
      pick(entity, "id", "kind", "position", "huntPhase", "visible", "heldUntilMs", "blindUntilMs", "slowedUntilMs"),
    ),
    groundItems: state.groundItems.map(({ position, item }) => ({ position, item: drawableItem(item) })),
    placedItems: state.placedItems.map((item) => pick(item, "id", "type", "position", "lineEnd")),
    footprints: state.footprints.map((footprint) => pick(footprint, "position")),
    smoke: state.smoke.map((cloud) => pick(cloud, "position")),
  };
  return drawable as unknown as GameState;
}

function drawableItem(item: Item): Partial<Item> {
  return item.type === "torch" ? pick(item, "id", "type", "lit") : pick(item, "id", "type", "name");
}

/** All frames of a floor share one map object, so that the diff of two frames never compares it tile by tile. */
const drawableMaps = new WeakMap<GameMap, GameMap>();

function drawableMap(map: GameMap): GameMap {
  const drawable = drawableMaps.get(map) ?? {
    ...pick(map, "width", "height", "rows", "rooms"),
    markers: map.markers.filter(({ name }) => name !== "player").map((marker) => pick(marker, "name", "position")),
  };
  drawableMaps.set(map, drawable);
  return drawable;
}

function pick<Whole extends object, Key extends keyof Whole>(whole: Whole, ...keys: Key[]): Pick<Whole, Key> {
  return Object.fromEntries(keys.flatMap((key) => (whole[key] === undefined ? [] : [[key, whole[key]]]))) as Pick<
    Whole,
    Key
  >;
}

/** A player's `view.custom` as names and values to show. A list or an object that is too long is shown by its size. */
export function factsOf(rules: Rules, state: GameState, playerId: string): Fact[] {
  try {
    const { custom = {} } = rules.viewFor(state, playerId);
    const entries = Object.entries(isRecord(custom) ? custom : { view: custom });
    const facts = entries.slice(0, MOST_FACTS).map(([key, value]): Fact => [inWords(key), summaryOf(value)]);
    return entries.length > MOST_FACTS
      ? [...facts, ["and", formatCounted(entries.length - MOST_FACTS, "more field")]]
      : facts;
  } catch (error) {
    // The run may never have asked for this view. If the ruleset fails on it, the page shows the error and goes on.
    if (!isRulesetFailure(error)) throw error;
    return [["failed", error.message]];
  }
}

function summaryOf(value: unknown): string {
  const text = isRecord(value) && !isPlace(value) ? describeFields(value) || "none" : describeValue(value);
  if (typeof value !== "object" || value === null || excerpt(text) === text) return excerpt(text);
  return Array.isArray(value) ? `a list of ${value.length}` : formatCounted(Object.keys(value).length, "field");
}
