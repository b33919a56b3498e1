import { type GameState, type Player, type PlayerView, viewFor } from "../../index.js";
import { deepFreeze } from "../../kernel/json.js";

/**
 * `viewFor`, with sight worked out only if the bot looks. Sight is most of what a run costs, and a bot that waits
 * needs none. Its getters are on the prototype, which makes it cheap, and fit for the built-in bots alone.
 */
export class LazyView implements PlayerView {
  readonly timeMs: number;
  readonly turn: number;
  readonly phase: PlayerView["phase"];
  readonly depth: number;
  readonly flickerAmplitude: number;
  readonly self: Player;
  readonly hunts: PlayerView["hunts"];
  readonly placedItems: PlayerView["placedItems"];
  readonly #state: GameState;
  #whole: PlayerView | undefined;

  constructor(state: GameState, self: Player) {
    this.timeMs = state.timeMs;
    this.turn = state.turn;
    this.phase = state.phase;
    this.depth = state.depth;
    this.flickerAmplitude = state.config.lighting.flickerAmplitude;
    this.self = self;
    this.placedItems = state.placedItems;
    this.#state = state;
    this.hunts = state.entities.flatMap(({ id, huntPhase }) =>
      huntPhase === "warning" || huntPhase === "hunting" ? [{ entityId: id, huntPhase }] : [],
    );
  }

  #look(): PlayerView {
    this.#whole ??= viewFor(this.#state, this.self.id);
    return this.#whole;
  }

  get tiles(): PlayerView["tiles"] {
    return this.#look().tiles;
  }
  get markers(): PlayerView["markers"] {
    return this.#look().markers;
  }
  get players(): PlayerView["players"] {
    return this.#look().players;
  }
  get monsters(): PlayerView["monsters"] {
    return this.#look().monsters;
  }
  get entities(): PlayerView["entities"] {
    return this.#look().entities;
  }
  get groundItems(): PlayerView["groundItems"] {
    return this.#look().groundItems;
  }
  get footprints(): PlayerView["footprints"] {
    return this.#look().footprints;
  }
  get smoke(): PlayerView["smoke"] {
    return this.#look().smoke;
  }
  get lights(): PlayerView["lights"] {
    return this.#look().lights;
  }
}

/** A view shares objects with the state, so a user's bot gets them frozen: it cannot heal itself by assignment. */
export function sealed(view: PlayerView): PlayerView {
  deepFreeze({ ...view, tiles: null });
  return view;
}
