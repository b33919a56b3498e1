import type { GameEvent, GameState, Ruleset } from "../../index.js";

/** How a run went for one player. */
export interface PlayerOutcome {
  readonly id: string;
  readonly bot: string;
  /** A player who is `"alive"` was still on the floor when the run ended. One who left it alive has `"escaped"`. */
  readonly fate: "alive" | "escaped" | "died";
  /** Until they died or escaped, or the run ended. */
  readonly timeAliveMs: number;
  readonly timeInLightMs: number;
  /** Only with an objective: whether they escaped after it was met. */
  readonly won?: boolean;
}

/** What a run drew, by the path of each field that varies: `map`, or such as `entities.0.kind`. */
export type Draws = Readonly<Record<string, string>>;

/** A finished run, as a metric sees it: of the stock game, or with `RunRecord<typeof heist>` of that ruleset's. */
export type RunRecord<Of extends Ruleset | undefined = undefined> = Of extends Ruleset
  ? FinishedRun<ReturnType<Of["createGame"]>>
  : FinishedRun<GameState>;

/** A `RunRecord` by its type of state, so that what takes a stock game's run takes any. */
export interface FinishedRun<State> {
  readonly seed: number | string;
  /** The last state. Players who escaped are no longer in it. */
  readonly state: State;
  readonly events: readonly GameEvent[];
  readonly players: readonly PlayerOutcome[];
  /** The event that ended it, if one of the scenario's `end.onEvent` did. */
  readonly endedBy?: GameEvent;
  /** Only in a scenario that varies from run to run. */
  readonly draws?: Draws;
}

/**
 * One figure of a run. A metric that gives true or false is a rate. `Metric<typeof heist>` knows that ruleset's
 * `state.data`.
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
  /** The most that it can be in this scenario. None is ever below 0. */
  readonly most?: number;
}

/** The metrics that every scenario has, and that no module's may be named like. */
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
