import type { GameEvent, GameState, Ruleset } from "../../index.js";

/** How a run went for one player. */
export interface PlayerOutcome {
  readonly id: string;
  readonly bot: string;
  /** `"alive"` means still on the floor when the run ended, and `"escaped"` means that the player left it alive. */
  readonly fate: "alive" | "escaped" | "died";
  /** The time until the player died or escaped, or the run ended. */
  readonly timeAliveMs: number;
  readonly timeInLightMs: number;
  /** Whether the player escaped after the objective was met. Absent in a scenario without an objective. */
  readonly won?: boolean;
}

/** The values that a run drew at random, by the path of each field that varies, such as `map` or `entities.0.kind`. */
export type Draws = Readonly<Record<string, string>>;

/** A finished run, as a metric sees it. `RunRecord<typeof heist>` has that ruleset's type of state. */
export type RunRecord<Of extends Ruleset | undefined = undefined> = Of extends Ruleset
  ? FinishedRun<ReturnType<Of["createGame"]>>
  : FinishedRun<GameState>;

/** The fields of a `RunRecord`. A function that accepts a run of the stock game also accepts a run of any ruleset. */
export interface FinishedRun<State> {
  readonly seed: number | string;
  /** The last state. Players who escaped are no longer in it. */
  readonly state: State;
  readonly events: readonly GameEvent[];
  readonly players: readonly PlayerOutcome[];
  /** The event that ended the run, if the scenario's `end.onEvent` names it. */
  readonly endedBy?: GameEvent;
  /** Absent unless the scenario varies from run to run. */
  readonly draws?: Draws;
}

/**
 * A function that measures a finished run. A metric that returns true or false is reported as a rate.
 * `Metric<typeof heist>` knows the type of that ruleset's `state.data`.
 *
 * @example
 * const kills: Metric = ({ events }) => events.filter((event) => event.type === "monsterDied").length;
 */
export type Metric<Of extends Ruleset | undefined = undefined> = Of extends Ruleset
  ? (run: RunRecord<Of>) => number | boolean
  : (run: RunRecord) => number | boolean;

export interface BuiltInMetric {
  /** `afterMs` is the time at which the scenario stops a run. */
  readonly measure: (run: RunRecord, afterMs: number) => number;
  readonly isRate?: boolean;
  /** The metric's upper bound in this scenario, if one is known. The lower bound is always 0. */
  readonly most?: number;
}

/** The metrics that every scenario has. A module's metrics must have other names. */
export type StandardMetricName =
  | "survived"
  | "escaped"
  | "timeAliveMs"
  | "huntsStarted"
  | "huntsPrevented"
  | "chargesSpent"
  | "torchesLit"
  | "shareInLight"
  | "timedOut"
  | "monsterTorchesLit";

/** A value for each built-in metric, and for each of the scenario's own. */
export type ByMetric<Value> = { readonly [Name in StandardMetricName]: Value } & Readonly<Record<string, Value>>;
