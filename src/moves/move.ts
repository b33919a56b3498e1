import type { CustomAction, Data, GameState, Item, LoadoutItem, PlacedItem, Position } from "../index.js";
import { printable } from "../kernel/text.js";
import { shortNameOf } from "./player-actions.js";

/**
 * One thing that a player sets out to do, however many steps it takes. It names items and monsters by what they are,
 * and not by id, so the same move can be made again in a later state, or in another game.
 */
export type Move =
  | { readonly verb: "go"; readonly place: string; readonly to: Position }
  | { readonly verb: "pickUp" | "drop" | "light" | "douse" | "use"; readonly item: string }
  | { readonly verb: "open" | "close"; readonly door: Position }
  | { readonly verb: "strike"; readonly kind: string }
  | { readonly verb: "sneak"; readonly on: boolean }
  | { readonly verb: "wait"; readonly ms: number }
  | { readonly verb: "choose"; readonly type: CustomAction["type"]; readonly input: Data };

/** What a ruleset's `choices` offer a player, of one type of action. */
export type Choices = (state: GameState, playerId: string, type: CustomAction["type"]) => readonly CustomAction[];

export function nameOf(item: Item | LoadoutItem | PlacedItem): string {
  return item.type === "other" ? item.name : item.type;
}

/** As an order, such as "pick up the key". Two moves with the same words do the same. */
export function describeMove(move: Move): string {
  return printable(wordsOf(move));
}

function wordsOf(move: Move): string {
  switch (move.verb) {
    case "go":
      return `go to the ${move.place} at (${move.to.x}, ${move.to.y})`;
    case "pickUp":
      return `pick up the ${move.item}`;
    case "open":
    case "close":
      return `${move.verb} the door at (${move.door.x}, ${move.door.y})`;
    case "strike":
      return `strike the ${move.kind}`;
    case "sneak":
      return move.on ? "start sneaking" : "stop sneaking";
    case "wait":
      return `wait ${move.ms / 1000} s`;
    case "choose": {
      const name = shortNameOf(move.type);
      const fields = Object.entries(move.input).map(
        ([key, value]) => `${key}: ${typeof value === "string" ? value : JSON.stringify(value)}`,
      );
      return fields.length === 0 ? name : `${name} (${fields.join(", ")})`;
    }
    default:
      return `${move.verb} the ${move.item}`;
  }
}
