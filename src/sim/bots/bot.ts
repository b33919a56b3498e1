import type { CustomAction, GameMap, PlayerAction, PlayerView, Refusal, Ruleset, Simplify } from "../../index.js";
import type { Objective, ObjectiveProgress } from "./objective.js";

/**
 * A pure function that decides what a player does from what the player sees. It is called every `pace.thinkMs`, and
 * each call is a thought. `memory` is the memory that the last thought returned, and `random` gives seeded numbers from
 * 0 up to 1. Moves are walked in order, and are cut short when the thought's time runs out. `Bot<Memory, typeof heist>`
 * sees that ruleset's `view.custom`, and may send its `byPlayers` actions.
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

/** What a bot returns: the actions to do now, and the memory to pass to its next thought. */
export interface BotDecision<Memory = unknown, Of extends Ruleset | undefined = undefined> {
  readonly actions: readonly BotAction<Of>[];
  readonly memory: Memory;
}

/** The view that a bot gets. `BotView<typeof heist>` is the view under that ruleset. */
export type BotView<Of extends Ruleset | undefined = undefined> = Of extends Ruleset
  ? ReturnType<Of["viewFor"]>
  : PlayerView;

/** An action that a bot may send. `BotAction<typeof heist>` includes that ruleset's actions. */
export type BotAction<Of extends Ruleset | undefined = undefined> = Of extends Ruleset
  ? ReturnType<Of["parsePlayerAction"]>
  : PlayerAction;

/** A bot's options, as a scenario writes them. */
export type BotOptions = Readonly<Record<string, unknown>>;

/** What a bot is told in addition to its view. */
export interface BotContext<Options = BotOptions, Of extends Ruleset | undefined = undefined> {
  readonly options: Options;
  /** The scenario's `objective`, as it is written. */
  readonly objective: Objective | readonly Objective[] | undefined;
  readonly progress: ObjectiveProgress;
  /** The other bots that have had a thought on this floor since this bot's last thought. */
  readonly team: readonly Teammate<Of>[];
  /** The player's `leaveAtMs` in the scenario. */
  readonly leaveAtMs?: number;
  /** The floor's map, as it was when the floor was entered. Only a player with `knowsMap` gets it. */
  readonly map?: GameMap;
  /** Lists the actions of one type that the ruleset's `choices` offer this player now. Some may still be refused. */
  readonly choices: BotChoices<Of>;
  /** The actions of the bot's last thought that were refused. */
  readonly refusals: readonly RefusedAction[];
}

/** The type of `context.choices`. Under a ruleset, it accepts only that ruleset's types of action. */
export type BotChoices<Of extends Ruleset | undefined = undefined> = Of extends Ruleset
  ? <Type extends Exclude<BotAction<Of>, PlayerAction>["type"]>(
      type: Type,
    ) => Extract<BotAction<Of>, { readonly type: Type }>[]
  : (type: string) => CustomAction[];

/** An action that was refused, and why. The code is `"forbidden"` if the player's `forbid` lists the action's type. */
export interface RefusedAction extends Pick<Refusal, "code" | "message"> {
  readonly playerId: string;
  readonly atMs: number;
  readonly action: PlayerAction | CustomAction;
}

/** What another bot saw at its latest thought, and what it then did. */
export interface Teammate<Of extends Ruleset | undefined = undefined> {
  readonly id: string;
  readonly view: BotView<Of>;
  /** The actions that were accepted. Even a bot for the stock game may find a ruleset's actions here. */
  readonly actions: readonly (Of extends Ruleset ? BotAction<Of> : PlayerAction | CustomAction)[];
}

/** A bot that a module may export. It may have any memory, and may be written for this ruleset or the stock game. */
export type ModuleBot<Of extends Ruleset | undefined = undefined> = (
  view: BotView<Of>,
  memory: undefined,
  random: () => number,
  // The context and the result are written out, so that the compiler compares their fields and not their rulesets.
  context: Omit<BotContext, "team"> & {
    readonly team: readonly Simplify<Teammate<Of>>[];
    readonly choices: BotChoices<Of>;
  },
) => { readonly actions: readonly BotAction<Of>[]; readonly memory: unknown };
