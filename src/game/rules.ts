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
 * What the game's functions need of a ruleset. Each takes one last, and with none it plays the stock game, so both
 * are the same code. It is only a type: a bundle without a ruleset holds nothing of `rulesets/`.
 */
export interface Rules extends RulesetId {
  /** By type, such as `heist/douse`. */
  readonly actions: ReadonlyMap<unknown, OwnAction>;
  parseConfig(input: unknown): Config;
  /** With other defaults beneath the ruleset's own config. */
  parseConfigOver(defaults: Config, input: unknown): Config;
  /** The start of a replay may be of any version, since its hashes say whether the rules still play it the same. */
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
