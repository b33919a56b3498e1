import { chebyshev, groundDistance, tileKey } from "../../../../grid/position.js";
import { contains } from "../../../../grid/region.js";
import type { Position, Region } from "../../../../index.js";
import { type Atlas, cellAt, EXIT, GROUND, groundOf, isClearLine } from "../../../bots/atlas.js";
import { type Route, routeIntoUnknown, routeNear, routeTo, routeToExit } from "../../../bots/routes.js";
import { atlasOf } from "../../../bots/tile-memory.js";
import { costsFrom, searchWalks, tilesOf, type Walk } from "../../../bots/walks.js";
import type { Situation } from "./knowledge.js";

// Where a warden walks between hunts.

/** After this long it no longer expects the entity where it was last seen. */
const TRAIL_MS = 6000;
/** Of so many tiles drawn, it goes to the one nearest the haunt. */
const ROUND_CHOICES = 3;

/** A route, and the tile that it has set out for on a round of the places that it knows. */
export interface Way {
  readonly route: Route | null;
  readonly roundTo?: Position;
}

/** Stays within range of an entity in sight, or else looks for one. */
export function shadowEntity(situation: Situation, roundTo: Position | undefined, random: () => number): Way {
  const { view, known, entity } = situation;
  const { tiles, sighting, haunt, wasNear } = known;
  const { position } = view.self;
  const isOnlyFelt = wasNear && sighting?.id === undefined;
  if (isOnlyFelt || isWellPosted(situation)) return { route: [] };
  if (sighting !== undefined && view.timeMs - sighting.atMs < TRAIL_MS) {
    const post = entity && routeToPost(situation, entity.position);
    const route = post ?? approach(situation, sighting.position, known.rangeTiles - 1);
    if (route !== null && (route.length > 0 || entity !== undefined)) return { route };
  }
  const isAway = sighting !== undefined && roundTo === undefined && chebyshev(position, haunt.position) > 1;
  const onward =
    (isAway ? approach(situation, haunt.position, 1) : null) ??
    (haunt.sightings === 0 ? routeIntoUnknown(tiles, position) : null);
  return onward?.length ? { route: onward } : makeRounds(situation, roundTo, random);
}

/** Up to a place. If no way leads there, as behind a window, to within `orWithinTiles` of it. */
export function approach({ view, known }: Situation, place: Position, orWithinTiles: number): Route | null {
  const { position } = view.self;
  return routeNear(known.tiles, position, place) ?? routeNear(known.tiles, position, place, orWithinTiles);
}

/** Having lost the entity, it goes from one known tile to another, and into the unknown where that is nearer. */
function makeRounds({ view, known }: Situation, roundTo: Position | undefined, random: () => number): Way {
  const { position } = view.self;
  const goingOn = roundTo && routeTo(known.tiles, position, roundTo);
  if (goingOn?.length) return { route: goingOn, roundTo };
  const unseen = routeIntoUnknown(known.tiles, position)?.at(-1);
  const ground = groundOf(atlasOf(known.tiles));
  const picks = Array.from({ length: ROUND_CHOICES }, () => ground[Math.floor(random() * ground.length)]);
  const places = [unseen, ...picks].filter((place) => place !== undefined);
  const centre = known.haunt.sightings > 0 ? known.haunt.position : (unseen ?? places[0]);
  const [next] = places
    .filter((place) => chebyshev(place, position) > 0)
    .sort((a, b) => groundDistance(a, centre) - groundDistance(b, centre));
  return { route: next ? routeTo(known.tiles, position, next) : null, roundTo: next };
}

/** Into a room, whose place it has been told. */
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

/** Out, or with `waits` to the last tile before the exit. */
export function makeForExit({ view, known }: Situation, waits: boolean): Route | null {
  const route = routeToExit(known.tiles, view.self.position);
  if (route === null) return routeIntoUnknown(known.tiles, view.self.position);
  return waits ? route.slice(0, -1) : route;
}

// Where a warden stands to watch an entity: within range, and on the side from which it came.

/** What it keeps in hand, since the entity moves on between two thoughts. */
const SLACK_TILES = 0.75;
/** A tile's walk to a better post is worth making if that is this much nearer to the way out. */
const EFFORT = 0.4;
const FARTHEST_SHIFT_TILES = 6;
/** Beyond this from where it came in, one side is as good as another. */
const FARTHEST_RETREAT_TILES = 80;

const retreatsByAtlas = new WeakMap<Atlas, { readonly entrance: Position; readonly costs: Map<number, number> }>();

/** Whether it may stay where it is: the time counts, and the entity is neither slipping away nor upon it. */
function isWellPosted({ view, known, entity }: Situation): boolean {
  const { rangeTiles } = known;
  if (!known.wasNear || entity === undefined || view.entities.length === 0) return false;
  const tiles = groundDistance(view.self.position, entity.position);
  return tiles <= rangeTiles - SLACK_TILES && tiles >= rangeTiles / 2;
}

/** The way to the best post nearby, if the map as it remembers it has one. */
function routeToPost({ view, known }: Situation, watched: Position): Route | undefined {
  const atlas = atlasOf(known.tiles);
  const retreats = retreatsOf(atlas, known.entrance);
  let best: Walk | undefined;
  let leastCost = Number.POSITIVE_INFINITY;
  searchWalks(atlas, view.self.position, {}, (walk) => {
    const cost = (retreats.get(tileKey(walk)) ?? FARTHEST_RETREAT_TILES) + EFFORT * walk.cost;
    // Its own tile is no post if the time there has not counted, whatever the map says.
    const isRuledOut = cellAt(atlas, walk.x, walk.y) === EXIT || (walk.cost === 0 && !known.wasNear);
    if (
      !isRuledOut &&
      cost < leastCost &&
      groundDistance(walk, watched) <= Math.max(1, known.rangeTiles - 1.5 * SLACK_TILES) &&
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
