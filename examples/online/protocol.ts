// All that the server and its clients share. A client sends one action a message, and gets one update a tick.
import type { PlayerEvent, PlayerView, Refusal, Sound, ViewDiff } from "wardlight";

export const ROOM = "abbey";

/** The knobs that a client needs too, to know how far to ask to walk and how to draw. */
export const KNOBS = {
  world: { turnMs: 500 },
  pace: { walkMetersPerSecond: 3.5, sneakMetersPerSecond: 1.75 },
  players: { hp: 30, sightTiles: 16 },
} as const;

/** How many of a client's actions may wait for an answer. That is two seconds of walking, at 60 frames a second. */
export const MAX_UNANSWERED = 120;

/** How long the player of a lost connection stays in the game. */
export const RECONNECT_SECONDS = 30;

/** The close code for a client that broke the protocol. */
export const EXPELLED = 4400;

export interface AbbeyView extends PlayerView {
  readonly custom: { readonly relicsFound: number; readonly relics: number };
}

export interface Update {
  /** How many more of the client's actions the view takes in. They are answered in the order sent. */
  readonly answered: number;
  readonly diff: ViewDiff;
  readonly events: readonly PlayerEvent[];
  readonly sounds: readonly Sound[];
  readonly refusals: readonly Refusal[];
}
