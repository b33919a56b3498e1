import type { CustomAction, GameMap, PlayerAction, PlayerView, Refusal, Ruleset, Simplify } from "../../index.js";
import type { Objective, ObjectiveProgress } from "./objective.js";

/**
 * A pure function from what a player sees to what they do. `memory` is what it returned last time, and `random` gives
 * seeded numbers from 0 up to 1. Moves are walked in order, and cut short where the player's time runs out.
 * `Bot<Memory, typeof heist>` sees that ruleset's `view.custom`, and may send its `byPlayers` actions.
 *
 * @example
 * const eastward: Bot = ({ self }) => ({
 *   actions: [{ type: "movePlayer", to: { x: self.position.x + 1, y: self.position.y } }],
 *   memory: undefined,
 * });
 */
export type Bot<Memory = unknown, Of extends Ruleset | undefined = undefined> = (
  view: BotView<Of>,
  memory: Memory | undefined,
  random: () => number,
  context: BotContext<BotOptions, Of>,
) => BotDecision<Memory, Of>;

/** What a bot answers. */
export interface BotDecision<Memory = unknown, Of extends Ruleset | undefined = undefined> {
  readonly actions: readonly BotAction<Of>[];
  readonly memory: Memory;
}

/** What a bot sees: in the stock game, or with `BotView<typeof heist>` under that ruleset. */
export type BotView<Of extends Ruleset | undefined = undefined> = Of extends Ruleset
  ? ReturnType<Of["viewFor"]>
  : PlayerView;

/** What a bot may send: in the stock game, or with `BotAction<typeof heist>` under that ruleset. */
export type BotAction<Of extends Ruleset | undefined = undefined> = Of extends Ruleset
  ? ReturnType<Of["parsePlayerAction"]>
  : PlayerAction;

/** A bot's options, as a scenario writes them. */
export type BotOptions = Readonly<Record<string, unknown>>;

/** What a bot is told beside its view. */
export interface BotContext<Options = BotOptions, Of extends Ruleset | undefined = undefined> {
  readonly options: Options;
  /** The scenario's, as it is written. */
  readonly objective: Objective | readonly Objective[] | undefined;
  readonly progress: ObjectiveProgress;
  /** Each other bot that has had a thought on this floor since this one's last. */
  readonly team: readonly Teammate<Of>[];
  /** The player's field of that name. */
  readonly leaveAtMs?: number;
  /** The plan of the floor, as it was when the floor was entered. Only for a player with `knowsMap`. */
  readonly map?: GameMap;
  /** What the ruleset's `choices` offer this player now, for one type of action. Some of them may yet be refused. */
  readonly choices: BotChoices<Of>;
  /** The actions of its last thought that were refused. */
  readonly refusals: readonly RefusedAction[];
}

/** A bot's `choices`, which under a ruleset knows its types of action. */
export type BotChoices<Of extends Ruleset | undefined = undefined> = Of extends Ruleset
  ? <Type extends Exclude<BotAction<Of>, PlayerAction>["type"]>(
      type: Type,
    ) => Extract<BotAction<Of>, { readonly type: Type }>[]
  : (type: string) => CustomAction[];

/** An action that a player sent, and why it was not done. The code is `"forbidden"` for one in the player's `forbid`. */
export interface RefusedAction extends Pick<Refusal, "code" | "message"> {
  readonly playerId: string;
  readonly atMs: number;
  readonly action: PlayerAction | CustomAction;
}

/** What another bot saw at its latest thought, and what it then did. */
export interface Teammate<Of extends Ruleset | undefined = undefined> {
  readonly id: string;
  readonly view: BotView<Of>;
  /** Those that were not refused. A bot of the stock game may have teammates who play a ruleset. */
  readonly actions: readonly (Of extends Ruleset ? BotAction<Of> : PlayerAction | CustomAction)[];
}

/** A bot as a module exports it: whatever its memory, and written for this ruleset or for the stock game. */
export type ModuleBot<Of extends Ruleset | undefined = undefined> = (
  view: BotView<Of>,
  memory: undefined,
  random: () => number,
  // This and the result are spelt out, so that the compiler compares their fields and not their rulesets.
  context: Omit<BotContext, "team"> & {
    readonly team: readonly Simplify<Teammate<Of>>[];
    readonly choices: BotChoices<Of>;
  },
) => { readonly actions: readonly BotAction<Of>[]; readonly memory: unknown };
