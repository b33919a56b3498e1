import { chebyshev, groundDistance, tileKey } from "../../../../grid/position.js";
import { contains } from "../../../../grid/region.js";
import type { Position, Region } from "../../../../index.js";
import { type Atlas, cellAt, EXIT, GROUND, groundOf, isClearLine } from "../../../bots/atlas.js";
import { type Route, routeIntoUnknown, routeNear, routeTo, routeToExit } from "../../../bots/routes.js";
import { atlasOf } from "../../../bots/tile-memory.js";
import { costsFrom, searchWalks, tilesOf, type Walk } from "../../../bots/walks.js";
import type { Situation } from "./knowledge.js";

// Where a warden walks between hunts.

/** After this long, the warden no longer expects the entity where it was last seen. */
const TRAIL_MS = 6000;
/** To patrol, the warden draws this many known tiles at random, and goes to the one nearest the haunt. */
const PATROL_CHOICES = 3;

/** A route, and the tile that the warden is heading for if it is on patrol. */
export interface Movement {
  readonly route: Route | null;
  readonly patrolTo?: Position;
}

/** Stays within range of an entity in sight, or else looks for one. */
export function followEntity(situation: Situation, patrolTo: Position | undefined, random: () => number): Movement {
  const { view, known, entity } = situation;
  const { tiles, sighting, haunt, wasNear } = known;
  const { position } = view.self;
  const isNearUnseen = wasNear && sighting?.id === undefined;
  if (isNearUnseen || isWellPosted(situation)) return { route: [] };
  if (sighting !== undefined && view.timeMs - sighting.atMs < TRAIL_MS) {
    const post = entity && routeToPost(situation, entity.position);
    const route = post ?? approach(situation, sighting.position, known.rangeTiles - 1);
    if (route !== null && (route.length > 0 || entity !== undefined)) return { route };
  }
  const isAway = sighting !== undefined && patrolTo === undefined && chebyshev(position, haunt.position) > 1;
  const onward =
    (isAway ? approach(situation, haunt.position, 1) : null) ??
    (haunt.sightings === 0 ? routeIntoUnknown(tiles, position) : null);
  return onward?.length ? { route: onward } : patrol(situation, patrolTo, random);
}

/** The route to a place, or else (as behind a window) to a tile within `orWithinTiles` of it. */
export function approach({ view, known }: Situation, place: Position, orWithinTiles: number): Route | null {
  const { position } = view.self;
  return routeNear(known.tiles, position, place) ?? routeNear(known.tiles, position, place, orWithinTiles);
}

/** Searches for a lost entity by walking between known tiles, or into the unknown where that is nearer to the haunt. */
function patrol({ view, known }: Situation, patrolTo: Position | undefined, random: () => number): Movement {
  const { position } = view.self;
  const goingOn = patrolTo && routeTo(known.tiles, position, patrolTo);
  if (goingOn?.length) return { route: goingOn, patrolTo };
  const unseen = routeIntoUnknown(known.tiles, position)?.at(-1);
  const ground = groundOf(atlasOf(known.tiles));
  const picks = Array.from({ length: PATROL_CHOICES }, () => ground[Math.floor(random() * ground.length)]);
  const places = [unseen, ...picks].filter((place) => place !== undefined);
  const centre = known.haunt.sightings > 0 ? known.haunt.position : (unseen ?? places[0]);
  const [next] = places
    .filter((place) => chebyshev(place, position) > 0)
    .sort((a, b) => groundDistance(a, centre) - groundDistance(b, centre));
  return { route: next ? routeTo(known.tiles, position, next) : null, patrolTo: next };
}

/** The route into the room of an objective. */
export function enterRoom({ view, known }: Situation, room: Region): Route | null {
  const { x, y, width, height } = room;
  const atlas = atlasOf(known.tiles);
  const { position } = view.self;
  const isInside = (tile: Position): boolean =>
    contains(room, tile.x, tile.y) && cellAt(atlas, tile.x, tile.y) >= GROUND && cellAt(atlas, tile.x, tile.y) !== EXIT;
  return (
    routeTo(known.tiles, position, isInside) ??
    routeTo(known.tiles, position, { x: x + Math.floor(width / 2), y: y + Math.floor(height / 2) }) ??
    routeIntoUnknown(known.tiles, position)
  );
}

/** The route to an exit. With `waits`, it ends on the last tile before the exit. */
export function makeForExit({ view, known }: Situation, waits: boolean): Route | null {
  const route = routeToExit(known.tiles, view.self.position);
  if (route === null) return routeIntoUnknown(known.tiles, view.self.position);
  return waits ? route.slice(0, -1) : route;
}

// A post is the tile from which a warden watches an entity: within range, and on the side of the warden's entrance.

/** The warden stays this far inside the range, since the entity moves on between two thoughts. */
const MARGIN_TILES = 0.75;
/** Walking one more tile to a post is worthwhile if the post is this much nearer to the entrance. */
const WALK_WEIGHT = 0.4;
const FARTHEST_SHIFT_TILES = 6;
/** Beyond this distance from the entrance, all posts count as equally far from it. */
const FARTHEST_RETREAT_TILES = 80;

const retreatsByAtlas = new WeakMap<Atlas, { readonly entrance: Position; readonly costs: Map<number, number> }>();

/** Whether the warden may stay: its time counts, and the entity is neither nearly out of range nor too close. */
function isWellPosted({ view, known, entity }: Situation): boolean {
  const { rangeTiles } = known;
  if (!known.wasNear || entity === undefined || view.entities.length === 0) return false;
  const tiles = groundDistance(view.self.position, entity.position);
  return tiles <= rangeTiles - MARGIN_TILES && tiles >= rangeTiles / 2;
}

/** The route to the best post nearby, if the warden remembers a tile that will do. */
function routeToPost({ view, known }: Situation, watched: Position): Route | undefined {
  const atlas = atlasOf(known.tiles);
  const retreats = retreatsOf(atlas, known.entrance);
  let best: Walk | undefined;
  let leastCost = Number.POSITIVE_INFINITY;
  searchWalks(atlas, view.self.position, {}, (walk) => {
    const cost = (retreats.get(tileKey(walk)) ?? FARTHEST_RETREAT_TILES) + WALK_WEIGHT * walk.cost;
    // The warden's own tile is no post if its time there has not counted, whatever the atlas suggests.
    const isRuledOut = cellAt(atlas, walk.x, walk.y) === EXIT || (walk.cost === 0 && !known.wasNear);
    if (
      !isRuledOut &&
      cost < leastCost &&
      groundDistance(walk, watched) <= Math.max(1, known.rangeTiles - 1.5 * MARGIN_TILES) &&
      isClearLine(atlas, walk, watched)
    ) {
      [best, leastCost] = [walk, cost];
    }
    return walk.cost > FARTHEST_SHIFT_TILES;
  });
  return best && tilesOf(best);
}

function retreatsOf(atlas: Atlas, entrance: Position): Map<number, number> {
  const kept = retreatsByAtlas.get(atlas);
  if (kept?.entrance === entrance) return kept.costs;
  const costs = costsFrom(atlas, entrance, FARTHEST_RETREAT_TILES);
  retreatsByAtlas.set(atlas, { entrance, costs });
  return costs;
}
