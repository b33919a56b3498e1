import { chebyshev, tileOf } from "../../grid/position.js";
import { type GameState, lightSources, type Player, type Position, type SeenTile } from "../../index.js";
import { includesTile } from "../../kernel/sorted-tiles.js";

// Sight is most of what a run costs, and bots look from the same tiles by the same light again and again, in one run
// and in the next. What is kept is shared, so only the built-in bots get it.

/** What a player sees of the map. */
export interface Sight {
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
export function sightOf(state: GameState, player: Player, look: () => readonly SeenTile[]): Sight {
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
