import type { Command } from "../actions/command.js";
import type { Data } from "../kernel/data.js";
import type { Config } from "../model/config.js";
import type { GameState, RulesetId } from "../model/state.js";
import type { Refusal } from "../model/step.js";
import type { Draft } from "../world/draft.js";

/** An action whose input has been parsed. */
export interface CheckedAction {
  readonly type: string;
  readonly input: object;
  readonly apply: Command["apply"];
  /** It came from a client. */
  readonly paced?: boolean;
  /** Whether the pace allows one in a turn. */
  readonly oncePerTurn?: boolean;
}

/**
 * What `createGame`, `step` and the rest need of a ruleset. Each has a twin such as `stepUnder` that takes one as its
 * last argument, and plays the stock game without it, so both run the same code. This is only a type, so a bundle that
 * defines no ruleset holds nothing of rulesets/.
 */
export interface RulesetRuntime extends RulesetId {
  /** By type, such as `heist/douse`. */
  readonly actions: ReadonlyMap<unknown, OwnAction>;
  parseConfig(input: unknown): Config;
  /** `parseConfig`, with `defaults` in place of the library's own. */
  parseConfigOver(defaults: Config, input: unknown): Config;
  /**
   * A replay's first state may be of any version of the ruleset,
   * since its hashes show whether it still plays the same.
   */
  loadGame(textOrObject: unknown, from: "save" | "replay"): GameState;
  /** What a new state has beyond a stock one. */
  fieldsOfNewState(seed: string, data: Data | undefined): Pick<GameState, "data" | "ruleset">;
  /** Lets the ruleset take part in all that is done to this draft. */
  openSession(draft: Draft): Session;
}

export interface OwnAction {
  /** The keys that a client may send, if players may send it at all. */
  readonly clientKeys: readonly string[] | undefined;
  readonly oncePerTurn: boolean;
  check(input: Data, subject: string): object;
  readonly apply: Command["apply"];
}

export interface Session {
  /** Performs an action from outside the ruleset, with all that follows from it. */
  receive(action: CheckedAction): Refusal | undefined;
  /** Calls what is due at the end of `createGame`. */
  startGame(): void;
}
