import type { Action, Config, GameMap, GameState, ItemType, PlayerView, Position } from "wardlight";
import type { Deed } from "../game/deed.js";
import { marked } from "../game/map.js";
import type { Moment } from "../game/moment.js";
import type { Tool } from "./tools.js";
import type { Wording } from "./wording.js";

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

export interface Hint {
  readonly text: string;
  /** The tile that it speaks of, which gets a marker. */
  readonly spot?: Position;
}

/** Knobs and groups of them, by their dotted names. */
export interface KnobChoice {
  /** The ones to offer first. */
  readonly featured: readonly string[];
  readonly groups: readonly string[];
  /** Members of those groups that nothing in the scene reads. */
  readonly unused: readonly string[];
}

/** The card of a scene that begins in the equipment phase. */
export interface Packing {
  /** The label of the button that ends the phase. */
  readonly start: string;
  /** What there is to pack, and what each item is good for. */
  shelf(config: Config): (readonly [ItemType, string])[];
}

/** The riddle of a scene that is won by naming the kind of an entity. */
export interface Journal {
  readonly entityId: string;
  /** The kinds that it may be, and how to tell each. */
  readonly suspects: Readonly<Record<string, string>>;
}

export const JOURNAL_KEY = "J";

/** What makes one small game of Wardlight's rules: a floor, a goal and some buttons. */
export interface Scene {
  readonly id: string;
  readonly title: string;
  readonly style: "crypt" | "manor";
  /** The rules, before the player has moved any knob. */
  readonly config: Config;
  readonly knobs: KnobChoice;
  readonly tools: readonly Tool[];
  /** The way that keys aim until the first step. */
  readonly facing: Position;
  readonly packing?: Packing;
  readonly journal?: Journal;
  create(seed: string, config: Config): GameState;
  /** Something that the scene itself does as a turn ends. */
  onTurn?(state: GameState): Deed[];
  /** Rules of thumb for a first visit. They take their figures from the config, so that no knob makes them false. */
  guide(config: Config): string[];
  /** What the player should try next. */
  hint(view: PlayerView, moment: Moment, words: Wording): Hint;
  meters(view: PlayerView, state: GameState): Meter[];
  /** The radii in metres of the rings around a crucifix, widest first. All but the first are dashed. */
  crucifixRings?(config: Config): number[];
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
