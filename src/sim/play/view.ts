import { chebyshev, tileOf } from "../../grid/position.js";
import {
  type GameState,
  lightSources,
  type Player,
  type PlayerView,
  type Position,
  type SeenTile,
  viewFor,
} from "../../index.js";
import { includesTile } from "../../kernel/sorted-tiles.js";
import { PLAIN_RULES, type Rules } from "../scenario/rules.js";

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

// Sight is most of what a run costs, and bots look from the same tiles by the same light again and again, in one run
// and in the next. What is kept is shared, so only the built-in bots get it.

/** What a player sees of the map. */
interface Sight {
  readonly tiles: readonly SeenTile[];
  readonly includes: (position: Position) => boolean;
}

/** The sights of one floor under one config. */
interface Kept extends Pick<GameState, "map" | "config" | "depth"> {
  /** Null for one that has come up only once. Under moving lights most never do again, and keeping them is slow. */
  readonly sights: Map<string, Sight | null>;
  size: number;
  /** Each player's last, since a walk takes several thoughts a tile. */
  readonly latest: Map<string, { readonly key: string; readonly sight: Sight }>;
}

/** In tiles and characters of keys. It comes to about 15 MB. */
const LARGEST_KEPT = 100_000;

let kept: Kept | undefined;

/** `look` gives the tiles of the player's view, and is called only if they are not kept. */
function sightOf(state: GameState, player: Player, look: () => readonly SeenTile[]): Sight {
  const { map, config, depth } = state;
  if (kept?.map !== map || kept.config !== config || kept.depth !== depth || kept.size > LARGEST_KEPT)
    kept = { map, config, depth, sights: new Map(), size: 0, latest: new Map() };
  const key = keyOf(state, tileOf(player.position));
  const latest = kept.latest.get(player.id);
  if (latest?.key === key) return latest.sight;

  const found = kept.sights.get(key);
  const sight = found ?? sightWith(look());
  if (!found) {
    kept.sights.set(key, found === null ? sight : null);
    kept.size += found === null ? sight.tiles.length : key.length / 100 + 1;
  }
  kept.latest.set(player.id, { key, sight });
  return sight;
}

function sightWith(tiles: readonly SeenTile[]): Sight {
  return { tiles, includes: (position) => includesTile(tiles, tileOf(position)) };
}

/** All else that decides what is seen from a tile. */
function keyOf(state: GameState, eye: Position): string {
  // These are small whole numbers, and a character is much quicker to make than its digits.
  let key = String.fromCharCode(eye.x, eye.y);
  for (const { position, radius, intensity, color, coneDegrees, facing } of lightSources(state)) {
    if (chebyshev(position, eye) > state.config.players.sightTiles + radius) continue;
    const { x, y } = tileOf(position);
    key += ` ${String.fromCharCode(x, y, radius, intensity, color[0], color[1], color[2])}`;
    if (coneDegrees !== undefined) key += `,${coneDegrees},${facing?.x},${facing?.y}`;
  }
  for (const { x, y, terrain } of state.terrainChanges) key += `;${x},${y},${terrain}`;
  return state.switchedOffRoomIds.length === 0 ? key : key + JSON.stringify(state.switchedOffRoomIds);
}
