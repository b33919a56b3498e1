import type { Position } from "../grid/position.js";
import type { Data, WithData } from "../kernel/data.js";

/** A light that burns one fuel a turn while it is lit, wherever it is. */
export interface Torch extends WithData {
  readonly id: string;
  readonly type: "torch";
  readonly lit: boolean;
  /** The turns that it can still burn, at least 1. */
  readonly fuel: number;
}

/** Anything else that a host lets actors carry. The rules only move it about. */
export interface OtherItem extends WithData {
  readonly id: string;
  readonly type: "other";
  readonly name: string;
}

/** What fits in an inventory or a monster's pocket, or lies on the ground. */
export type Item = Torch | OtherItem;

/** An item to make. A torch is unlit, and its fuel is rolled, unless said otherwise. */
export type ItemInput =
  | {
      readonly type: "torch";
      readonly id?: string;
      readonly lit?: boolean;
      readonly fuel?: number;
      readonly data?: Data;
    }
  | { readonly type: "other"; readonly id?: string; readonly name: string; readonly data?: Data };

/** An item that lies on the ground. */
export interface GroundItem {
  readonly position: Position;
  readonly item: Item;
}

export const ITEM_TYPES = ["crucifix", "sage", "salt"] as const;

/** The three protection items. */
export type ItemType = "crucifix" | "sage" | "salt";

/** A protection item in one of a player's slots. */
export interface LoadoutItem extends WithData {
  readonly id: string;
  readonly type: ItemType;
  /** At least 1: an item with none left is gone. */
  readonly charges: number;
}

/** A crucifix or salt that a player has placed. */
export interface PlacedItem extends WithData {
  readonly id: string;
  readonly type: "crucifix" | "salt";
  readonly position: Position;
  /** The other end of a line of salt. `null` for a pile or a crucifix. */
  readonly lineEnd: Position | null;
  readonly charges: number;
}

export function isLitTorch(item: Item | null): item is Torch & { readonly lit: true } {
  return item !== null && item.type === "torch" && item.lit;
}
