import { type GameEvent, type GameState, type RulesetAction, type Step, WardlightError } from "../index.js";
import { isRecord } from "../kernel/json.js";
import { printable, show } from "../kernel/text.js";
import type { ActionCounts } from "../moves/player-actions.js";
import { origins } from "./game.js";
import type { Play } from "./ruleset.js";

/** What happened in a game before the step that a rule is asked about. */
export interface RuleHistory {
  /** The game's earlier events, oldest first. They begin with the events of the spawns that `arbitraryGame` made. */
  readonly events: readonly GameEvent[];
}

/** A user's `Rule`, without the types of their ruleset. */
interface AnyRule {
  readonly whenEvent?: string;
  when?(before: GameState, action: RulesetAction, history: RuleHistory): boolean;
  holds(before: GameState, action: RulesetAction, step: Step, history: RuleHistory): unknown;
}

/** A game, and its actions up to and including the one that broke the rule or made the ruleset fail. */
export interface Counterexample {
  readonly game: GameState;
  readonly actions: readonly RulesetAction[];
  readonly reason: string;
  readonly failure?: WardlightError;
}

export type CounterexampleFinder = (game: GameState, plays: Iterable<Play>) => Counterexample | undefined;

const MOST_NAMES_KEPT = 500;

/** Checks one rule on the steps of games, and counts what it has seen. */
export class RuleChecker {
  runs = 0;
  steps = 0;
  checkedSteps = 0;
  readsEvents = false;
  /** The event types and announced names that have occurred, which tell a misspelt `whenEvent` from a rare one. */
  readonly namesSeen = new Set<string>();

  /** For each action type, the number of steps by refusal code. Accepted steps have the code `undefined`. */
  private readonly outcomes = new Map<string, Map<string | undefined, number>>();

  constructor(private readonly rule: AnyRule) {}

  hasTried(type: string): boolean {
    return this.outcomes.has(type);
  }

  /** The counts of every type that was played, and of the `expected` types even if they were not. */
  countActions(expected: readonly string[]): Record<string, ActionCounts> {
    const types = [...new Set([...expected, ...this.outcomes.keys()])].sort();
    return Object.fromEntries(
      types.map((type) => {
        const outcomes = this.outcomes.get(type);
        const refusals = [...(outcomes ?? [])].filter(([code]) => code !== undefined);
        return [type, { accepted: outcomes?.get(undefined) ?? 0, refused: Object.fromEntries(refusals) }];
      }),
    );
  }

  findCounterexample(game: GameState, plays: Iterable<Play>): Counterexample | undefined {
    this.runs++;
    const actions: RulesetAction[] = [];
    for (const [play, history] of this.withHistories(game, plays)) {
      actions.push(play.action);
      this.count(play);
      const reason = this.violationIn(play, history);
      if (reason !== undefined) return { game, actions, reason, failure: play.failure };
    }
    return undefined;
  }

  /** Whether the case breaks the rule first at its last step, and also when the rule is asked about that step alone. */
  breaksWhenPasted(game: GameState, plays: Iterable<Play>): boolean {
    const moments = [...this.withHistories(game, plays)];
    const breaks = (moment: [Play, RuleHistory]): boolean => this.violationIn(...moment) !== undefined;
    return moments.findIndex(breaks) === moments.length - 1 && moments.slice(-1).every(breaks);
  }

  private count({ action: { type }, result }: Play): void {
    this.steps++;
    const code = result?.refusal?.code;
    const outcomes = this.outcomes.get(type) ?? new Map<string | undefined, number>();
    this.outcomes.set(type, outcomes.set(code, (outcomes.get(code) ?? 0) + 1));
  }

  private *withHistories(game: GameState, plays: Iterable<Play>): Generator<[Play, RuleHistory]> {
    const log = [...(origins.get(game)?.events ?? [])];
    for (const play of plays) {
      yield [play, this.historyOf(log, log.length)];
      for (const event of play.result?.events ?? []) log.push(event);
    }
  }

  /** The rule gets a copy of the log, which later steps do not change. Few rules read it, so it is made on demand. */
  private historyOf(log: readonly GameEvent[], length: number): RuleHistory {
    const checker = this;
    let events: GameEvent[] | undefined;
    return {
      get events() {
        checker.readsEvents = true;
        events ??= log.slice(0, length);
        return events;
      },
    };
  }

  /** The reason why this step breaks the rule, or `undefined` if it does not. */
  private violationIn({ before, action, result, failure }: Play, history: RuleHistory): string | undefined {
    if (failure) return failure.message;
    if (!this.hasWantedEvent(result)) return undefined;
    const { rule } = this;
    let asked = "when";
    let answer: unknown;
    try {
      answer = rule.when === undefined || rule.when(before, action, history);
      if (!answer) return undefined;
      if (!isPromise(answer)) {
        this.checkedSteps++;
        asked = "holds";
        answer = rule.holds(before, action, result, history);
      }
    } catch (error) {
      return `${asked} threw ${error instanceof Error ? printable(`${error.name}: ${error.message}`) : show(error)}`;
    }
    // A promise is truthy, so an async rule would pass whatever it found.
    if (isPromise(answer))
      throw new WardlightError("invalidInput", `checkRule: ${asked}: got a promise. Remove async.`);
    return answer || answer === undefined ? undefined : `holds returned ${show(answer)}.`;
  }

  private hasWantedEvent({ events }: Step): boolean {
    const { whenEvent } = this.rule;
    if (whenEvent === undefined) return true;
    const names = events.flatMap((event) => (event.type === "announced" ? [event.type, event.name] : event.type));
    for (const name of names) if (this.namesSeen.size < MOST_NAMES_KEPT || name === whenEvent) this.namesSeen.add(name);
    return names.includes(whenEvent);
  }
}

function isPromise(answer: unknown): boolean {
  return isRecord(answer) && typeof answer.then === "function";
}
