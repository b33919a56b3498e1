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
import { type Rules, STOCK_RULES } from "../scenario/rules.js";

/**
 * The same view as `viewFor` gives on a map, but each part is worked out only when the bot reads it, so a bot that
 * waits costs no field of view. Its getters are on the prototype and it shares objects with the state, so only the
 * built-in bots may be given one.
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

  constructor(state: GameState, self: Player, rules: Pick<Rules, "viewFor"> = STOCK_RULES) {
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

  #wholeView(): PlayerView {
    this.#whole ??= this.#rules.viewFor(this.#state, this.self.id);
    return this.#whole;
  }

  /** A view in which only `monsters` and `groundItems` are valid. It uses the cached sight, and computes no tiles. */
  #viewWithoutTiles(): PlayerView {
    if (this.#whole) return this.#whole;
    this.#withoutTiles ??= viewFor(this.#state, this.self.id, {
      tiles: false,
      canSee: (_, to, { type }) => (type === "monster" || type === "item") && this.#sight().includes(to),
    });
    return this.#withoutTiles;
  }

  #sight(): Sight {
    this.#seen ??= sightOf(this.#state, this.self, () => this.#wholeView().tiles);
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
    return this.#wholeView().players;
  }
  get monsters(): PlayerView["monsters"] {
    return this.#inSight(this.#state.monsters).length === 0 ? [] : this.#viewWithoutTiles().monsters;
  }
  get entities(): PlayerView["entities"] {
    return this.#inSight(this.#state.entities)
      .filter(({ visible }) => visible !== false)
      .map(({ id, position }) => ({ id, position }));
  }
  get groundItems(): PlayerView["groundItems"] {
    return this.#inSight(this.#state.groundItems).length === 0 ? [] : this.#viewWithoutTiles().groundItems;
  }
  get footprints(): PlayerView["footprints"] {
    return this.#wholeView().footprints;
  }
  get smoke(): PlayerView["smoke"] {
    return this.#wholeView().smoke;
  }
  get custom(): unknown {
    return this.#wholeView().custom;
  }

  get lights(): PlayerView["lights"] {
    return this.#wholeView().lights;
  }
}

// Sight is most of a run's cost, and bots look from the same tiles under the same light again and again, even across
// runs. So sights are cached. The cached tiles are shared, which is safe only with the built-in bots.

/** What a player sees of the map. */
interface Sight {
  readonly tiles: readonly SeenTile[];
  readonly includes: (position: Position) => boolean;
}

/** The cached sights of one floor under one config. */
interface SightCache extends Pick<GameState, "map" | "config" | "depth"> {
  /** `null` marks a key that has come up once. Under moving lights most keys never recur, and storing is slow. */
  readonly sights: Map<string, Sight | null>;
  size: number;
  /** Each player's latest sight, since crossing one tile can take several thoughts. */
  readonly latest: Map<string, { readonly key: string; readonly sight: Sight }>;
}

/** Each cached tile counts as 1, and so do 100 characters of keys. A full cache takes about 15 MB. */
const LARGEST_CACHE = 100_000;

let cache: SightCache | undefined;

/** A player's sight. `look` computes the tiles of the view, and is called only if they are not cached. */
function sightOf(state: GameState, player: Player, look: () => readonly SeenTile[]): Sight {
  const { map, config, depth } = state;
  if (cache?.map !== map || cache.config !== config || cache.depth !== depth || cache.size > LARGEST_CACHE)
    cache = { map, config, depth, sights: new Map(), size: 0, latest: new Map() };
  const key = keyOf(state, tileOf(player.position));
  const latest = cache.latest.get(player.id);
  if (latest?.key === key) return latest.sight;

  const found = cache.sights.get(key);
  const sight = found ?? sightWith(look());
  if (!found) {
    cache.sights.set(key, found === null ? sight : null);
    cache.size += found === null ? sight.tiles.length : key.length / 100 + 1;
  }
  cache.latest.set(player.id, { key, sight });
  return sight;
}

function sightWith(tiles: readonly SeenTile[]): Sight {
  return { tiles, includes: (position) => includesTile(tiles, tileOf(position)) };
}

/** The cache key: everything besides the map, the config and the depth that decides what is seen from a tile. */
function keyOf(state: GameState, eye: Position): string {
  // Small whole numbers are written as character codes, which is much faster than writing their digits.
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
