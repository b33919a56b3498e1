import {
  type GameState,
  hasLineOfSight,
  type Item,
  type ItemType,
  type Player,
  type PlayerView,
  type Position,
  type Torch,
  terrainAt,
} from "wardlight";
import type { Deed } from "../game/deed.js";
import { kingMoves, sameTile, tileOf } from "../game/map.js";

export type ToolName = ItemType | "torch" | "sneak" | "pebble" | "take" | "uv" | "douse" | "throw";

/** A button under the canvas, and its key. */
export interface Tool {
  readonly name: ToolName;
  readonly label: string;
  readonly key: string;
  /** For a tool that is aimed with the pointer: how many tiles ahead its key aims. */
  readonly aheadTiles?: number;
  /** Something that its key aims at instead, if there is one. */
  quarry?(view: PlayerView): Position | undefined;
  /** For a tool whose actions no client may send, so that the page does them as the host. */
  readonly byHost?: boolean;
  /** What to try, best first. */
  choices(self: Player, target: Position, state: GameState): Deed[];
  isOn?(self: Player): boolean;
  count?(self: Player): number;
}

const PEBBLE_VOLUME = 9;

export function torchesOf({ inventory }: Player): Torch[] {
  return inventory.filter((item) => item.type === "torch");
}

export function holdsFlame(self: Player): boolean {
  return torchesOf(self).some(({ lit }) => lit);
}

/** The torch that lights the player longest: the fullest that burns, or else the fullest of all. */
export function mainTorch(self: Player): Torch | undefined {
  return torchesOf(self).toSorted((a, b) => Number(b.lit) - Number(a.lit) || b.fuel - a.fuel)[0];
}

export function countOf({ loadout }: Player, itemType: ItemType): number {
  return loadout.filter(({ type }) => type === itemType).length;
}

export const torch: Tool = {
  name: "torch",
  label: "Torch",
  key: "T",
  choices(self) {
    const burning = torchesOf(self).filter(({ lit }) => lit);
    if (burning.length === 0) return [{ type: "lightTorch", itemId: mainTorch(self)?.id }];
    return [{ actions: burning.map(({ id }) => ({ type: "douseTorch", itemId: id })) }];
  },
  isOn: holdsFlame,
  count: (self) => torchesOf(self).length,
};

/** Of the things in reach it takes a key or salt before the nearest, since those are what a hint sends the player for. */
export const take: Tool = {
  name: "take",
  label: "Pick up",
  key: "E",
  choices: (_self, _target, { groundItems, placedItems }) => [
    ...[...groundItems.map(({ item }) => item), ...placedItems]
      .filter(({ type }) => type === "other" || type === "salt")
      .map(({ id }) => ({ type: "pickUpItem", itemId: id }) as const),
    { type: "pickUpItem" },
  ],
};

/** What a walk to this tile picks up: a key before a torch that was thrown onto it. */
export function lootAt({ groundItems }: PlayerView, tile: Position): Item | undefined {
  const items = groundItems.filter(({ position }) => sameTile(position, tile)).map(({ item }) => item);
  return items.find(({ type }) => type === "other") ?? items.at(0);
}

export const sneak: Tool = {
  name: "sneak",
  label: "Sneak",
  key: "C",
  choices: ({ sneaking }) => [{ type: "updatePlayer", sneaking: !sneaking }],
  isOn: ({ sneaking }) => sneaking,
};

export const uv: Tool = {
  name: "uv",
  label: "UV light",
  key: "U",
  choices: ({ uvLight }) => [{ type: "updatePlayer", uvLight: !uvLight }],
  isOn: ({ uvLight }) => uvLight,
};

export const pebble: Tool = {
  name: "pebble",
  label: "Pebble",
  key: "F",
  aheadTiles: 7,
  byHost: true,
  choices: ({ position: from }, target, state) =>
    fallingShort(from, target)
      .filter((tile) => ["floor", "openDoor"].includes(terrainAt(state, tile)) && hasLineOfSight(state, from, tile))
      .map((position) => ({
        actions: [{ type: "emitNoise", position, volume: PEBBLE_VOLUME }],
        text: "You throw a pebble.",
      })),
};

export const crucifix: Tool = {
  ...protection("crucifix", "Crucifix", "1"),
  aheadTiles: 0,
  choices: (_, position) => [{ type: "applyProtection", itemType: "crucifix", position }],
};

export const sage: Tool = protection("sage", "Sage", "2");

export const salt: Tool = {
  ...protection("salt", "Salt", "3"),
  aheadTiles: 1,
  // A line across the player's way, or as much of one as the walls leave room for, or else a pile.
  choices: ({ position: from }, target, { config }) => {
    const half = config.protection.salt.maxLineMeters / 2;
    const upright = Math.abs(target.x - from.x) > Math.abs(target.y - from.y);
    const along = (tiles: number): Position =>
      upright ? { x: target.x, y: target.y + tiles } : { x: target.x + tiles, y: target.y };
    const pile = { type: "applyProtection", itemType: "salt", position: target } as const;
    return [
      { ...pile, position: along(-half), lineEnd: along(half) },
      { ...pile, lineEnd: along(half) },
      { ...pile, lineEnd: along(-half) },
      pile,
    ];
  },
};

function protection(itemType: ItemType, label: string, key: string): Tool {
  return {
    name: itemType,
    label,
    key,
    choices: () => [{ type: "applyProtection", itemType }],
    count: (self) => countOf(self, itemType),
  };
}

/** The tiles from `to` back to `from`. */
export function fallingShort(thrower: Position, to: Position): Position[] {
  const from = tileOf(thrower);
  const steps = Math.max(1, kingMoves(from, to));
  return Array.from({ length: steps + 1 }, (_, back) => ({
    x: Math.round(to.x + ((from.x - to.x) * back) / steps),
    y: Math.round(to.y + ((from.y - to.y) * back) / steps),
  }));
}
