import type {
  Action,
  Config,
  GameMap,
  GameState,
  ItemType,
  PlayerView,
  Position,
  RulesetAction,
  SeenMonster,
} from "wardlight";
import type { Deed } from "../game/deed.js";
import { marked } from "../game/map.js";
import type { Moment } from "../game/moment.js";
import type { LogLine } from "../game/narration.js";
import type { Rules } from "../game/rules.js";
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
  /** What it says to use on that tile. A click on the marker then does so, and does not walk there. */
  readonly tool?: Tool;
}

/** Knobs and groups of them, by their dotted names. */
export interface KnobChoice {
  /** The ones to offer first. */
  readonly featured: readonly string[];
  readonly groups: readonly string[];
  /** Members of those groups that nothing in the scene reads. */
  readonly unused: readonly string[];
  /** Those of its ruleset's knobs that are read only as a floor is made, and so wait for a restart. */
  readonly readAtStart?: readonly string[];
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

/** Something in a wall, which the player works by walking into it or by pointing at it. */
export interface Fixture {
  /** The tile to work it from. */
  readonly stand: Position;
  readonly action: RulesetAction;
}

/** A monster whose sight is drawn. One that is not in the view is only heard, and is drawn faint. */
export interface Watcher extends Pick<SeenMonster, "id" | "kind" | "position" | "alerted"> {
  readonly facing: Position;
  /** The tiles on which it would see the player. */
  readonly watched: readonly Position[];
}

/** What there is to draw of a ruleset's own part of the view. */
export interface Overlay {
  /** The sconces that burn. */
  readonly flames: readonly Position[];
  readonly watchers: readonly Watcher[];
}

export const JOURNAL_KEY = "J";

/** Far brisker than the default, so that a game takes a minute or two. */
export const PACE = { walkMetersPerSecond: 4.8, sneakMetersPerSecond: 3 };

/** What makes one small game of Wardlight's rules: a floor, a goal and some buttons. */
export interface Scene<View extends PlayerView = PlayerView> {
  readonly id: string;
  readonly title: string;
  readonly style: "crypt" | "manor" | "keep";
  readonly rules: Rules<View>;
  /** Before the player has moved any knob. */
  readonly config: Config;
  readonly knobs: KnobChoice;
  readonly tools: readonly Tool[];
  /** The way that keys aim until the first step. */
  readonly facing: Position;
  readonly packing?: Packing;
  readonly journal?: Journal;
  /** The log's line for each name that the ruleset announces. */
  readonly announcements?: Readonly<Record<string, Pick<LogLine, "tone" | "text">>>;
  create(seed: string, config: Config): GameState;
  /** Something that the scene itself does as a turn ends. */
  onTurn?(state: GameState): Deed[];
  fixtureAt?(tile: Position, state: GameState): Fixture | undefined;
  overlay?(view: View): Overlay;
  /** Rules of thumb for a first visit. They take their figures from the config, so that no knob makes them false. */
  guide(config: Config): string[];
  /** What the player should try next. */
  hint(view: View, moment: Moment, words: Wording): Hint;
  meters(view: View, state: GameState): Meter[];
  /** The radii in metres of the rings around a crucifix, widest first. All but the first are dashed. */
  crucifixRings?(config: Config): number[];
  outcome(moment: Moment, view: View): Outcome | null;
}

/** A steady light on each marker of that name. */
export function lightsOn(
  map: GameMap,
  name: string,
  style: Omit<Action<"setLight">, "type" | "id" | "position">,
): Action[] {
  return marked(map, name).map((position, index) => ({ type: "setLight", id: `${name}-${index}`, position, ...style }));
}
