import type { CustomAction, PlayerAction } from "../index.js";

/** A record, so that the compiler notices a type that is missing. */
const SENDABLE: Record<PlayerAction["type"], true> = {
  movePlayer: true,
  walkPlayer: true,
  attackMonster: true,
  applyProtection: true,
  lightTorch: true,
  douseTorch: true,
  dropItem: true,
  pickUpItem: true,
  selectLoadout: true,
  updatePlayer: true,
  openDoor: true,
  closeDoor: true,
};

/** Those of the library's actions that a player may send. */
export const PLAYER_ACTION_TYPES: readonly string[] = Object.keys(SENDABLE);

/** A ruleset's type of action has the ruleset's name and a slash in front of its own name. */
export function isCustomType(type: string): type is CustomAction["type"] {
  return type.includes("/");
}

/** `"heist/douse"` is `"douse"`. One of the library's types stays as it is. */
export function shortNameOf(type: string): string {
  return type.slice(type.indexOf("/") + 1);
}

/** How often actions of one type were accepted, and how often refused with each code. */
export interface ActionCounts {
  readonly accepted: number;
  readonly refused: Readonly<Record<string, number>>;
}
