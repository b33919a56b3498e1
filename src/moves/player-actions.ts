import type { CustomAction, PlayerAction } from "../index.js";

/** This is a record rather than a list, so that the compiler reports a missing type. */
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

/** The types of the library's own actions that a player may send. */
export const PLAYER_ACTION_TYPES: readonly string[] = Object.keys(SENDABLE);

/** Whether the action type is a ruleset's. Such types have the form `"heist/douse"`. */
export function isCustomType(type: string): type is CustomAction["type"] {
  return type.includes("/");
}

/** Removes the ruleset's name, so `"heist/douse"` becomes `"douse"`. The library's own types are unchanged. */
export function shortNameOf(type: string): string {
  return type.slice(type.indexOf("/") + 1);
}

/** How often actions of one type were accepted, and how often they were refused with each refusal code. */
export interface ActionCounts {
  readonly accepted: number;
  readonly refused: Readonly<Record<string, number>>;
}
