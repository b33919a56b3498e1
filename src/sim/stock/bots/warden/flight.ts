import { chebyshev, groundDistance, tileKey, tileOf } from "../../../../grid/position.js";
import type { PlayerAction, Position } from "../../../../index.js";
import { cellAt, EXIT, HIDING_SPOT } from "../../../bots/atlas.js";
import { type Route, routeIntoUnknown } from "../../../bots/routes.js";
import { atlasOf } from "../../../bots/tile-memory.js";
import { costsFrom, searchWalks, tilesOf, type Walk } from "../../../bots/walks.js";
import { carried } from "./items.js";
import type { Situation } from "./knowledge.js";

/** The searches from the warden and from the hunter both stop at this distance. */
const FARTHEST_TILES = 40;
/** The distance to keep from a hunter, which kills from a tile away and moves between two thoughts. */
const CLEARANCE_TILES = 1.5;
/** What a tile of walking takes off a refuge's worth, so that the warden does not run far for a small gain. */
const WALK_WEIGHT = 0.05;
/** With a hunter this near and no sage, an exit is worth more than the objective. */
const DESPAIR_TILES = 3;

/** The route to the best refuge that the warden can reach ahead of the hunter. It may be empty. */
export function routeToRefuge(situation: Situation, mayLeave: boolean): Route | null {
  const { view, context, briefing, known, entity } = situation;
  const atlas = atlasOf(known.tiles);
  const { position } = view.self;
  if (known.sighting === undefined) return [];
  const threat = isRecent(situation) ? known.sighting.position : known.haunt.position;
  const hunterTiles = costsFrom(atlas, threat, FARTHEST_TILES);
  const isDesperate =
    entity !== undefined &&
    headStartMs(situation) === 0 &&
    groundDistance(threat, position) <= DESPAIR_TILES &&
    !carried(situation, "sage");

  const entryCost = barNearHunter(situation, hunterTiles);
  const worthOf = ({ x, y, cost }: Walk): number => {
    const cell = cellAt(atlas, x, y);
    if (cell === EXIT)
      return mayLeave || isDesperate ? 2 * FARTHEST_TILES - cost * WALK_WEIGHT : Number.NEGATIVE_INFINITY;
    if (cell === HIDING_SPOT && context.options.flee === "hide") return 1.5 * FARTHEST_TILES - cost * WALK_WEIGHT;
    const fromHaunt = Math.min(briefing.huntingGroundTiles, groundDistance({ x, y }, known.haunt.position));
    return fromHaunt + (hunterTiles.get(tileKey({ x, y })) ?? FARTHEST_TILES) / 2 - cost * WALK_WEIGHT;
  };
  let best: Walk | undefined;
  let bestWorth = Number.NEGATIVE_INFINITY;
  searchWalks(atlas, position, { entryCost }, (walk) => {
    const worth = worthOf(walk);
    if (worth > bestWorth) [best, bestWorth] = [walk, worth];
    return walk.cost > FARTHEST_TILES;
  });
  const route = best ? tilesOf(best) : [];
  const isCornered = route.length === 0 && entity !== undefined && bestWorth < FARTHEST_TILES;
  return isCornered ? routeIntoUnknown(known.tiles, position, { extraCost: ({ x, y }) => entryCost(x, y) }) : route;
}

/**
 * A hunter detects only what it can see, so the warden shuts doors behind it, unless a teammate is nearer to the
 * hunter.
 */
export function shutDoorBehind({ view, context, known }: Situation, route: Route | null): PlayerAction[] {
  const { position } = view.self;
  const threat = known.sighting?.position;
  if (threat === undefined) return [];
  const isNearerToIt = (place: Position): boolean => groundDistance(place, threat) < groundDistance(position, threat);
  if (context.team.some((mate) => isNearerToIt(mate.view.self.position))) return [];
  const isBehind = (door: Position): boolean =>
    chebyshev(door, position) === 1 && isNearerToIt(door) && !route?.some((tile) => chebyshev(tile, door) === 0);
  const door = view.tiles.find((tile) => tile.terrain === "openDoor" && isBehind(tile.position));
  return door ? [{ type: "closeDoor", position: door.position }] : [];
}

/** Whether the entity should still be near where it was last seen. An entity stands still during a warning. */
function isRecent({ view, briefing, known }: Situation): boolean {
  return known.sighting !== undefined && known.sighting.atMs >= (known.alarmAtMs ?? view.timeMs) - briefing.warningMs;
}

/** How long the hunter stays harmless, so that it may be walked past. */
function headStartMs({ view, briefing, known }: Situation): number {
  const harmlessUntilMs = Math.max(
    (known.alarmAtMs ?? 0) + briefing.warningMs,
    known.sageAtMs + briefing.blindMs - briefing.graceMs,
  );
  return Math.max(0, harmlessUntilMs - view.timeMs);
}

/** An entry cost that bars tiles too near to the hunter. The longer the warden's head start, the nearer it may pass. */
function barNearHunter(
  situation: Situation,
  hunterTiles: ReadonlyMap<number, number>,
): (x: number, y: number) => number {
  const here = tileOf(situation.view.self.position);
  const own = hunterTiles.get(tileKey(here)) ?? FARTHEST_TILES;
  const spareTiles = (headStartMs(situation) * situation.briefing.walkTilesPerMs) / 2;
  const nearest = Math.min(own - spareTiles, Math.max(CLEARANCE_TILES, own / 2));
  return (x, y) => ((hunterTiles.get(tileKey({ x, y })) ?? FARTHEST_TILES) >= nearest ? 0 : Number.POSITIVE_INFINITY);
}
