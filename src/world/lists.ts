import { type Position, tileKey } from "../grid/position.js";
import { limits } from "../kernel/limits.js";
import type { Monster } from "../model/actors.js";
import type { GroundItem, Item } from "../model/items.js";
import type { GameState } from "../model/state.js";
import type { ListSpec } from "./list-draft.js";

// The lists of a state: how many members each may have, the key that finds a member,
// and the tombstone that a removed member leaves in a draft.

export type ListName = {
  [Name in keyof GameState]-?: GameState[Name] extends readonly unknown[] ? Name : never;
}[keyof GameState];
export type ActorList = "players" | "monsters" | "entities";
export type Member<Name extends ListName> = GameState[Name][number];

// A tombstone is harmless to a query that comes across it: it lies outside the map,
// gives no light, and has a key that no real member can have.

const NOWHERE: Position = { x: -1, y: -1 };

const ITEM_TOMBSTONE: Item = { id: "", type: "other", name: "" };
const GROUND_ITEM_TOMBSTONE: GroundItem = { position: NOWHERE, item: ITEM_TOMBSTONE };
const MONSTER_TOMBSTONE: Monster = {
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

export const INVENTORY: ListSpec<Item> = {
  noun: "items in one inventory",
  limit: limits.items,
  keyOf: idOf,
  tombstone: ITEM_TOMBSTONE,
};

export const LISTS: { readonly [Name in ListName]: ListSpec<Member<Name>> } = {
  players: { noun: "players", limit: limits.players },
  entities: { noun: "entities", limit: limits.entities },
  monsters: { noun: "monsters", limit: limits.monsters, keyOf: idOf, tombstone: MONSTER_TOMBSTONE },
  groundItems: {
    noun: "items on the ground",
    limit: limits.items,
    keyOf: ({ item }) => item.id,
    tombstone: GROUND_ITEM_TOMBSTONE,
  },
  placedItems: { noun: "placed items", limit: limits.items, keyOf: idOf },
  lights: {
    noun: "lights",
    limit: limits.lights,
    keyOf: idOf,
    tombstone: { id: "", position: NOWHERE, radius: 1, intensity: 0, color: [0, 0, 0] },
  },
  terrainChanges: {
    noun: "changed tiles",
    limit: limits.terrainChanges,
    keyOf: tileKey,
    tombstone: { ...NOWHERE, terrain: "wall" },
  },
  switchedOffRoomIds: { noun: "rooms", limit: limits.rooms, keyOf: (id) => id, tombstone: "" },
  footprints: { noun: "footprints", limit: limits.items },
  smoke: { noun: "clouds of smoke", limit: limits.items },
};

const TOMBSTONES = new Set<unknown>([INVENTORY, ...Object.values(LISTS)].map(({ tombstone }) => tombstone));

/** How a rule goes through a list of a draft: the indexes of its members in order, without the tombstones. */
export function indexesOf(members: readonly unknown[], most = members.length): number[] {
  // Made at full length, since every turn goes through all monsters and a growing array takes twice as long.
  const indexes = new Array<number>(most);
  let count = 0;
  for (let index = 0; index < members.length && count < most; index++) {
    if (!TOMBSTONES.has(members[index])) indexes[count++] = index;
  }
  return count === most ? indexes : indexes.slice(0, count);
}

/** The members at `indexesOf`. */
export function membersOf<Each>(members: readonly Each[]): Each[] {
  return indexesOf(members).map((index) => members[index]);
}
