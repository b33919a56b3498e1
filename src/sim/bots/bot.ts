import type { PlayerAction, PlayerView, Ruleset } from "../../index.js";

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
) => { readonly actions: readonly BotAction<Of>[]; readonly memory: Memory };

/** What a bot sees: in the stock game, or with `BotView<typeof heist>` under that ruleset. */
export type BotView<Of extends Ruleset | undefined = undefined> = Of extends Ruleset
  ? ReturnType<Of["viewFor"]>
  : PlayerView;

/** What a bot may send: in the stock game, or with `BotAction<typeof heist>` under that ruleset. */
export type BotAction<Of extends Ruleset | undefined = undefined> = Of extends Ruleset
  ? ReturnType<Of["parsePlayerAction"]>
  : PlayerAction;

/** A bot, whatever its memory. */
export type AnyBot<Of extends Ruleset | undefined = undefined> = (
  view: BotView<Of>,
  memory: undefined,
  random: () => number,
) => ReturnType<Bot<unknown, Of>>;
