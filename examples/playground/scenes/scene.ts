import type { Action, GameMap, GameState, PlayerView } from "wardlight";
import { marked } from "../game/map.js";
import type { Moment } from "../game/moment.js";
import type { Tool } from "./tools.js";

export interface Outcome {
  readonly won: boolean;
  readonly title: string;
  readonly text: string;
}

export interface Meter {
  readonly label: string;
  readonly value: number;
  readonly max: number;
}

/** What makes one small game of Wardlight's rules: a floor, a goal and some buttons. */
export interface Scene {
  readonly id: string;
  readonly title: string;
  readonly style: "crypt" | "manor";
  /** Rules of thumb for a first visit. */
  readonly guide: readonly string[];
  readonly tools: readonly Tool[];
  /** The paths of the knobs to offer first. */
  readonly knobs: readonly string[];
  create(seed: string): GameState;
  /** Something that the scene itself does as a turn ends. */
  onTurn?(state: GameState): Action[];
  /** What the player should try next. */
  hint(view: PlayerView, moment: Moment): string;
  meters(view: PlayerView, state: GameState): Meter[];
  outcome(moment: Moment): Outcome | null;
}

/** A steady light on each marker of that name. */
export function lightsOn(
  map: GameMap,
  name: string,
  style: Omit<Action<"setLight">, "type" | "id" | "position">,
): Action[] {
  return marked(map, name).map((position, index) => ({ type: "setLight", id: `${name}-${index}`, position, ...style }));
}
