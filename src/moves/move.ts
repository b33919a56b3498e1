import type { CustomAction, Data, GameState, Item, LoadoutItem, PlacedItem, Position } from "../index.js";
import { printable } from "../kernel/text.js";
import { shortNameOf } from "./player-actions.js";

/**
 * One thing that a player sets out to do, however many actions it takes. A move refers to items by name and to monsters
 * by kind, never by id, so the same move can be made again in a later state or in another game.
 */
export type Move =
  | { readonly verb: "go"; readonly place: string; readonly to: Position }
  | { readonly verb: "pickUp" | "drop" | "light" | "douse" | "use"; readonly item: string }
  | { readonly verb: "open" | "close"; readonly door: Position }
  | { readonly verb: "strike"; readonly kind: string }
  | { readonly verb: "sneak"; readonly on: boolean }
  | { readonly verb: "wait"; readonly ms: number }
  | { readonly verb: "choose"; readonly type: CustomAction["type"]; readonly input: Data };

/** Lists the actions of one type that a ruleset's `choices` offers a player. */
export type Choices = (state: GameState, playerId: string, type: CustomAction["type"]) => readonly CustomAction[];

export function nameOf(item: Item | LoadoutItem | PlacedItem): string {
  return item.type === "other" ? item.name : item.type;
}

/** The move as a command, such as "pick up the key". Two moves with the same description have the same effect. */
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
