import type { Position } from "../grid/position.js";
import { limits } from "../kernel/limits.js";
import type { Monster } from "../model/actors.js";
import type { GroundItem, Item } from "../model/items.js";
import type { GameState } from "../model/state.js";
import type { ListRules } from "./list-draft.js";

// The lists of a state: how many members each may have, what finds one, and what fills the gap that one leaves.

export type ListName = {
  [Name in keyof GameState]-?: GameState[Name] extends readonly unknown[] ? Name : never;
}[keyof GameState];
export type Member<Name extends ListName> = GameState[Name][number];

/** In the ring of wall round the map. */
const NOWHERE: Position = { x: -1, y: -1 };

export const NO_ITEM: Item = { id: "", type: "other", name: "" };
export const NO_GROUND_ITEM: GroundItem = { position: NOWHERE, item: NO_ITEM };
export const NO_MONSTER: Monster = {
  id: "",
  kind: "",
  control: "host",
  position: NOWHERE,
  hp: 0,
  alerted: false,
  lastKnownPosition: null,
  trailTurns: 0,
  provoked: false,
  pocketConsumable: null,
  random: [],
};

const idOf = ({ id }: { readonly id: string }): string => id;

export function tileKey({ x, y }: Position): number {
  return y * limits.mapSideTiles + x;
}

export const INVENTORY: ListRules<Item> = {
  noun: "items in one inventory",
  limit: limits.items,
  keyOf: idOf,
  gap: NO_ITEM,
};

export const LISTS: { readonly [Name in ListName]: ListRules<Member<Name>> } = {
  players: { noun: "players", limit: limits.players },
  entities: { noun: "entities", limit: limits.entities },
  monsters: { noun: "monsters", limit: limits.monsters, keyOf: idOf, gap: NO_MONSTER },
  groundItems: { noun: "items on the ground", limit: limits.items, keyOf: ({ item }) => item.id, gap: NO_GROUND_ITEM },
  placedItems: { noun: "placed items", limit: limits.items, keyOf: idOf },
  lights: {
    noun: "lights",
    limit: limits.lights,
    keyOf: idOf,
    gap: { id: "", position: NOWHERE, radius: 1, intensity: 0, color: [0, 0, 0] },
  },
  terrainChanges: {
    noun: "changed tiles",
    limit: limits.terrainChanges,
    keyOf: tileKey,
    gap: { ...NOWHERE, terrain: "wall" },
  },
  switchedOffRoomIds: { noun: "rooms", limit: limits.rooms, keyOf: (id) => id, gap: "" },
  footprints: { noun: "footprints", limit: limits.items },
  smoke: { noun: "clouds of smoke", limit: limits.items },
};
