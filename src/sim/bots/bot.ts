import type { PlayerAction, PlayerView } from "../../index.js";

/**
 * A pure function from what a player sees to what they do. `memory` is what it returned last time, and `random` gives
 * seeded numbers from 0 up to 1. Moves are walked in order, and cut short where the player's time runs out.
 *
 * @example
 * const eastward: Bot = ({ self }) => ({
 *   actions: [{ type: "movePlayer", to: { x: self.position.x + 1, y: self.position.y } }],
 *   memory: undefined,
 * });
 */
export type Bot<Memory = unknown> = (
  view: PlayerView,
  memory: Memory | undefined,
  random: () => number,
) => { readonly actions: readonly PlayerAction[]; readonly memory: Memory };

/** A bot, whatever its memory. */
export type AnyBot = (view: PlayerView, memory: undefined, random: () => number) => ReturnType<Bot>;
