import type { Action, Config, GameEvent, GameSetup, GameState } from "../index.js";

/** How a generated game was made, so that a failure can print it as code. */
export interface Origin {
  readonly setup: GameSetup & { readonly config: Config };
  readonly spawns: readonly Action[];
  /** Those of the spawns. */
  readonly events: readonly GameEvent[];
}

export const origins = new WeakMap<GameState, Origin>();
