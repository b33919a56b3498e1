import { groundDistance } from "../../../../grid/position.js";
import type { Position } from "../../../../index.js";
import { type Atlas, cellAt, EXIT, isClearLine } from "../../../bots/atlas.js";
import type { Route } from "../../../bots/routes.js";
import { atlasOf, tileKey } from "../../../bots/tile-memory.js";
import { costsFrom, searchWalks, tilesOf, type Walk } from "../../../bots/walks.js";
import type { Situation } from "./knowledge.js";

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
export function isWellPosted({ view, known, entity }: Situation): boolean {
  const { rangeTiles } = known;
  if (!known.wasNear || entity === undefined || view.entities.length === 0) return false;
  const tiles = groundDistance(view.self.position, entity.position);
  return tiles <= rangeTiles - SLACK_TILES && tiles >= rangeTiles / 2;
}

/** The way to the best post nearby, if the map as it remembers it has one. */
export function routeToPost({ view, known }: Situation, watched: Position): Route | undefined {
  const atlas = atlasOf(known.tiles);
  const retreats = retreatsOf(atlas, known.entrance);
  let best: Walk | undefined;
  let leastCost = Number.POSITIVE_INFINITY;
  searchWalks(atlas, view.self.position, {}, (walk) => {
    const cost = (retreats.get(tileKey(walk.x, walk.y)) ?? FARTHEST_RETREAT_TILES) + EFFORT * walk.cost;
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
