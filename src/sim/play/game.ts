import type { GameMap, GameState, PlayerAction, Position, Step } from "../../index.js";
import type { Bot } from "../bots/bot.js";
import type { ObjectiveProgress } from "../bots/objective.js";
import type { BuiltInMetric, RunRecord } from "../scenario/metrics.js";
import type { Rules } from "../scenario/rules.js";
import type { ScenarioPick } from "../scenario/scenario.js";
import type { Steering } from "./line-up.js";
import type { Beginning } from "./opening.js";

/** Two things that every game observes: that a player was hurt or killed, and that something came for one. */
export const HURT = "hurt";
export const DETECTED = "detected";

/** All that the lab knows of a game. A ruleset's game is the stock one with other `rules`. */
export interface Game {
  /** How it is played, and what its players may choose to do. */
  readonly rules: Rules;
  /** Those that every scenario may name. */
  readonly bots: Readonly<Record<string, Bot>>;
  /** In the order of a result, where they come before a module's own. */
  metricsOf(beginning: Beginning): Readonly<Record<string, BuiltInMetric>>;
  /** Throws if the scenario asks for something that this map lacks. */
  expectPlayable(beginning: Beginning, map: GameMap): void;
  /** Begins to follow a run's objective. It gives nothing where neither the outcome nor a bot depends on it. */
  track(scenario: GameScenario, state: GameState): Tracker | undefined;
  /** Names for what happened in a run, such as `"hunt"`. */
  observe(run: RunRecord): string[];
  /** Why the scenario cannot mean what it says, as far as that shows before any run. */
  warningsBefore(scenario: GameScenario): string[];
  /** The same, from all that was observed in a question's runs. */
  warningsAfter(scenario: GameScenario, observed: ReadonlySet<string>): string[];
  /** Those that could be nothing but 0 in such runs. */
  inapplicableMetrics(observed: ReadonlySet<string>): string[];
  /** Those that its players have besides the scenario's own. */
  picksOf(scenario: GameScenario): Readonly<Record<string, ScenarioPick>>;
  /** The actions by which a player puts something that they carry to use, besides the ruleset's. */
  readonly uses: readonly PlayerAction[];
  /** What a value of a pick is meant for, where this scenario never asks for that. It follows the word "since". */
  missedPurposeOf(scenario: GameScenario, value: string): string | undefined;
  /** The things in the scenario whose worth an audit weighs by taking them away. */
  removalsOf(scenario: GameScenario): Removal[];
  /** The built-in bot that plays best. */
  expertFor(scenario: GameScenario, metric: string): StandIn;
  /** The built-in bot that waits on the tile `at`, with the tiles to try. */
  camperFor(scenario: GameScenario, metric: string): StandIn & Camps;
}

export interface Removal {
  readonly kind: "monsters" | "torches";
  readonly subject: string;
  readonly changes: Readonly<Record<string, unknown>>;
}

/** A built-in bot that may take a player's place. */
export interface StandIn {
  readonly name: string;
  /** Whether its way of playing can meet the goal at all. Under a module's rules or metric, only its runs can tell. */
  readonly canMeetGoal: boolean | undefined;
}

export interface Camps {
  /** Those that a player would think of. */
  readonly spots: readonly Position[];
  /** An even spread of the tiles on which waiting serves the objective, chosen without regard to safety. */
  readonly ordinarySpots: readonly Position[];
}

/** A scenario with its bots found and its maps tried. */
export interface GameScenario extends Beginning {
  /** One for each player. */
  readonly bots: readonly Steering[];
  /** One for each map that a run may draw, unless a ruleset failed to open it. */
  readonly sampleOpenings: readonly SampleOpening[];
}

/** How one run began. */
export interface SampleOpening {
  readonly map: GameMap;
  readonly starts: readonly Position[];
  readonly monsters: readonly SampleActor[];
  readonly entities: readonly SampleActor[];
}

interface SampleActor {
  readonly kind: string;
  readonly position: Position;
}

/** How far a run has come with its objective. It is never written, so two branches of a run may share one. */
export interface Tracker {
  /** Frozen, since the user's bots get it. */
  readonly progress: ObjectiveProgress;
  /** How much of the objective is done, from 0 to 1. */
  readonly share: number;
  afterStep(before: GameState, step: Step): Tracker;
  afterTime(before: GameState, after: GameState): Tracker;
}
