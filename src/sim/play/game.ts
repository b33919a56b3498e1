import type { Config, GameMap, GameState, PlayerAction, Position, Step } from "../../index.js";
import type { Bot } from "../bots/bot.js";
import type { ObjectiveProgress } from "../bots/objective.js";
import type { BuiltInMetric, RunRecord } from "../scenario/metrics.js";
import type { Rules } from "../scenario/rules.js";
import type { ScenarioPick } from "../scenario/scenario.js";
import type { BotSetup } from "./line-up.js";
import type { ResolvedScenario } from "./opening.js";

/** Every game's `observe` reports these two: a player was hurt or killed, and an enemy noticed or hunted a player. */
export const HURT = "hurt";
export const DETECTED = "detected";

/** Everything that the lab knows of a game. A ruleset's game is the stock game with other `rules`. */
export interface Game {
  readonly rules: Rules;
  /** The built-in bots, which every scenario may name. */
  readonly bots: Readonly<Record<string, Bot>>;
  /** Versions of those built-in bots whose play depends on the knobs. Runs use these in place of the ones in `bots`. */
  botsFor(config: Config): Readonly<Record<string, Bot>>;
  /** The built-in metrics, in the order that a result lists them. A module's own metrics follow them. */
  metricsOf(resolved: ResolvedScenario): Readonly<Record<string, BuiltInMetric>>;
  /** Throws if the scenario asks for something that this map lacks. */
  expectPlayable(resolved: ResolvedScenario, map: GameMap): void;
  /** Starts tracking a run's objective. Returns `undefined` if neither the outcome nor any bot depends on it. */
  track(scenario: GameScenario, state: GameState): Tracker | undefined;
  /** Lists the sorts of thing that happened in a run, such as `"hunt"`. */
  observe(run: RunRecord): string[];
  /** Warns of likely mistakes in the scenario that show before any run. */
  warningsBefore(scenario: GameScenario): string[];
  /** Warns of likely mistakes that show in what `observe` reported for all of a question's runs. */
  warningsAfter(scenario: GameScenario, observed: ReadonlySet<string>): string[];
  /** The metrics that could only be 0 in runs with these observations. */
  inapplicableMetrics(observed: ReadonlySet<string>): string[];
  /** The picks that the game offers in addition to the scenario's own. */
  picksOf(scenario: GameScenario): Readonly<Record<string, ScenarioPick>>;
  /** The actions that use something that a player carries, not counting a ruleset's actions. */
  readonly uses: readonly PlayerAction[];
  /** If this scenario never calls for the purpose of a pick's value, says so in a clause that follows "since". */
  missedPurposeOf(scenario: GameScenario, value: string): string | undefined;
  /** The parts of the scenario that an audit weighs by removing them. */
  removalsOf(scenario: GameScenario): Removal[];
  /** The paths of a few knobs and fields that make this scenario easier or harder, not counting a ruleset's. */
  difficultyKnobsOf(scenario: GameScenario): string[];
  /** The built-in bot that plays this scenario best. */
  expertFor(scenario: GameScenario, metric: string): StandIn;
  /** The built-in bot that waits on the tile in its option `at`, and the tiles to try. */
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
  /** Whether the bot can meet the goal at all. `undefined` under a module's rules or metric, where runs must tell. */
  readonly canMeetGoal: boolean | undefined;
}

export interface Camps {
  /** The tiles on which a player would think of camping. */
  readonly spots: readonly Position[];
  /** An even spread of the tiles on which waiting serves the objective, chosen without regard to safety. */
  readonly ordinarySpots: readonly Position[];
}

/** A scenario whose bots have been looked up, and whose maps have each been opened once. */
export interface GameScenario extends ResolvedScenario {
  /** One for each player. */
  readonly bots: readonly BotSetup[];
  /** One for each map that a run may draw, except any map on which the ruleset threw or hung. */
  readonly sampleOpenings: readonly SampleOpening[];
}

/** Where the actors stood at the start of one sample run. */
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

/** A run's progress towards its objective. A tracker is immutable, so two branches of a run may share one. */
export interface Tracker {
  /** Frozen, since the user's bots get it. */
  readonly progress: ObjectiveProgress;
  afterStep(before: GameState, step: Step): Tracker;
  afterTime(before: GameState, after: GameState): Tracker;
}
