import { type GameState, type Player, type PlayerView, type Position, viewFor } from "../../index.js";
import { PLAIN_RULES, type Rules } from "../scenario/rules.js";
import { type Sight, sightOf } from "./sight.js";

/**
 * `viewFor` on a map, with only those parts worked out that the bot looks at. A bot that waits needs no sight at
 * all. It is cheap because its getters are on the prototype and it shares objects with the state, so it is fit
 * for the built-in bots alone.
 */
export class LazyView implements PlayerView {
  readonly timeMs: number;
  readonly turn: number;
  readonly phase: PlayerView["phase"];
  readonly depth: number;
  readonly floorsEntered: number | undefined;
  readonly flickerAmplitude: number;
  readonly self: Player;
  readonly hunts: PlayerView["hunts"];
  readonly placedItems: PlayerView["placedItems"];
  readonly #state: GameState;
  readonly #rules: Pick<Rules, "viewFor">;
  #seen: Sight | undefined;
  #withoutTiles: PlayerView | undefined;
  #whole: PlayerView | undefined;

  constructor(state: GameState, self: Player, rules: Pick<Rules, "viewFor"> = PLAIN_RULES) {
    this.timeMs = state.timeMs;
    this.turn = state.turn;
    this.phase = state.phase;
    this.depth = state.depth;
    this.floorsEntered = state.floorsEntered;
    this.flickerAmplitude = state.config.lighting.flickerAmplitude;
    this.self = self;
    this.placedItems = state.placedItems;
    this.#state = state;
    this.#rules = rules;
    const hunts: PlayerView["hunts"][number][] = [];
    for (const { id, huntPhase } of state.entities)
      if (huntPhase === "warning" || huntPhase === "hunting") hunts.push({ entityId: id, huntPhase });
    this.hunts = hunts;
  }

  #look(): PlayerView {
    this.#whole ??= this.#rules.viewFor(this.#state, this.self.id);
    return this.#whole;
  }

  /** Right in its monsters and items alone, which it finds by the sight that is kept. */
  #things(): PlayerView {
    if (this.#whole) return this.#whole;
    this.#withoutTiles ??= viewFor(this.#state, this.self.id, {
      tiles: false,
      canSee: (_, to, { type }) => (type === "monster" || type === "item") && this.#sight().includes(to),
    });
    return this.#withoutTiles;
  }

  #sight(): Sight {
    this.#seen ??= sightOf(this.#state, this.self, () => this.#look().tiles);
    return this.#seen;
  }

  #inSight<Thing extends { readonly position: Position }>(things: readonly Thing[] = []): Thing[] {
    return things.filter(({ position }) => this.#sight().includes(position));
  }

  get tiles(): PlayerView["tiles"] {
    return this.#sight().tiles;
  }
  get markers(): PlayerView["markers"] {
    return this.#inSight(this.#state.map?.markers).map(({ name, position }) => ({ name, position }));
  }
  get players(): PlayerView["players"] {
    return this.#look().players;
  }
  get monsters(): PlayerView["monsters"] {
    return this.#inSight(this.#state.monsters).length === 0 ? [] : this.#things().monsters;
  }
  get entities(): PlayerView["entities"] {
    return this.#inSight(this.#state.entities)
      .filter(({ visible }) => visible !== false)
      .map(({ id, position }) => ({ id, position }));
  }
  get groundItems(): PlayerView["groundItems"] {
    return this.#inSight(this.#state.groundItems).length === 0 ? [] : this.#things().groundItems;
  }
  get footprints(): PlayerView["footprints"] {
    return this.#look().footprints;
  }
  get smoke(): PlayerView["smoke"] {
    return this.#look().smoke;
  }
  get custom(): unknown {
    return this.#look().custom;
  }

  get lights(): PlayerView["lights"] {
    return this.#look().lights;
  }
}
