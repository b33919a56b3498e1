import { between, groundDistance } from "../../../../grid/position.js";
import type { ItemType, LoadoutItem, PlacedItem, PlayerAction, Position } from "../../../../index.js";
import { ON_TILE } from "../../../bots/routes.js";
import { rememberedTile } from "../../../bots/tile-memory.js";
import { hasLitTorch } from "../habits.js";
import { MOST_SIGHTINGS_WEIGHED, nearestTo, type Sighting, type Situation } from "./knowledge.js";

// When a warden uses its crucifix, its sage and its salt.

/** Actions with an item, and a place to walk towards in case they are out of reach. */
export interface ItemTask {
  readonly actions: readonly PlayerAction[];
  readonly towards?: Position;
}

export const BURN_SAGE: PlayerAction = { type: "applyProtection", itemType: "sage" };

/** A hunter this near kills within two thoughts. */
const PANIC_TILES = 3;
/** How long an unseen hunter takes to come that near, after it has detected the warden. */
const UNSEEN_APPROACH_MS = 1000;
/** Salt is poured this far ahead of the entity, so that the entity is not already standing in it. */
const SALT_LEAD_TILES = 0.9;

export function carried({ view }: Situation, wanted: ItemType): LoadoutItem | undefined {
  return view.self.loadout.find(({ type }) => type === wanted);
}

function placedNear({ view }: Situation, wanted: ItemType, place: Position, tiles: number): PlacedItem | undefined {
  const nearest = nearestTo(
    place,
    view.placedItems.filter(({ type }) => type === wanted),
  );
  return nearest && groundDistance(nearest.position, place) <= tiles ? nearest : undefined;
}

/**
 * A crucifix must be in place before a hunt is attempted, so the warden puts one down as soon as it finds the entity.
 * It adds another only if the entity strays from the first.
 */
export function tendCrucifix(situation: Situation, ownIds: readonly string[]): ItemTask | undefined {
  const { context, briefing, known, entity } = situation;
  const found = entity ?? (known.wasNear ? known.sighting : undefined);
  if (found === undefined) return undefined;
  const seeksMiddle = context.options.crucifixAt === "haunt";
  const spots = seeksMiddle ? [known.haunt.position, found.position] : [found.position];
  const spot = spots.find((each) => !placedNear(situation, "crucifix", each, 1.5 * briefing.crucifixRadiusTiles));
  const spare = carried(situation, "crucifix");
  if (spot && spare) return placeCrucifix(situation, spare.id, spot);
  return seeksMiddle ? centreCrucifix(situation, ownIds) : undefined;
}

/**
 * The first sightings say little about where the entity roams, so the warden moves its crucifix until it has seen
 * enough.
 */
function centreCrucifix(situation: Situation, ownIds: readonly string[]): ItemTask | undefined {
  const { view, briefing, known } = situation;
  const { position: middle, sightings } = known.haunt;
  if (sightings >= MOST_SIGHTINGS_WEIGHED || rememberedTile(known.tiles, middle) !== "ground") return undefined;
  const lying = placedNear(situation, "crucifix", middle, Number.POSITIVE_INFINITY);
  if (lying === undefined || !ownIds.includes(lying.id) || groundDistance(lying.position, middle) <= ON_TILE)
    return undefined;
  // If it can, the warden lifts the crucifix and puts it down in one thought, so that no hunt starts in between.
  const reachesMiddle = groundDistance(view.self.position, middle) <= briefing.crucifixReachTiles;
  const { actions, towards } = takeBack(situation, lying, reachesMiddle ? briefing.crucifixReachTiles : ON_TILE);
  const putDown = actions.length > 0 ? placeCrucifix(situation, lying.id, middle).actions : [];
  return { actions: [...actions, ...putDown], towards };
}

/**
 * Tries the spot, and then the warden's own tile. Both actions name one crucifix, so the second is refused if the first
 * works.
 */
function placeCrucifix(situation: Situation, itemId: string, spot: Position): ItemTask {
  const { view, briefing } = situation;
  const place = { type: "applyProtection", itemType: "crucifix", itemId } as const;
  const tiles = groundDistance(view.self.position, spot);
  const actions = [
    ...(tiles <= briefing.crucifixReachTiles ? [{ ...place, position: spot }] : []),
    ...(tiles < briefing.crucifixRadiusTiles ? [place] : []),
  ];
  return { actions, towards: spot };
}

export function takeBack({ view }: Situation, { id, position }: PlacedItem, reachTiles: number): ItemTask {
  const isInReach = groundDistance(position, view.self.position) <= reachTiles;
  return { actions: isInReach ? [{ type: "pickUpItem", itemId: id }] : [], towards: position };
}

/** Pours salt just ahead of a walking entity. */
export function saltItsPath({ view, briefing }: Situation, { position, from = position }: Sighting): ItemTask {
  const stride = groundDistance(from, position);
  const spot = between(from, position, 1 + SALT_LEAD_TILES / stride);
  const canPour = stride > 0 && groundDistance(spot, view.self.position) <= briefing.saltReachTiles;
  return { actions: canPour ? [{ type: "applyProtection", itemType: "salt", position: spot }] : [], towards: position };
}

/** Burns sage if a hunter is close and not yet blinded. Without sage, pours salt underfoot to slow the hunter. */
export function fendOff(situation: Situation): PlayerAction[] {
  const { view, briefing, known, entity } = situation;
  const { self, hunts, timeMs } = view;
  const { detectedAtMs = Number.NEGATIVE_INFINITY } = known;
  const isHunter = hunts.some(({ entityId, huntPhase }) => entityId === entity?.id && huntPhase === "hunting");
  const isClose = entity
    ? isHunter && groundDistance(entity.position, self.position) <= PANIC_TILES
    : !hasLitTorch(view) && detectedAtMs > known.sageAtMs && timeMs >= detectedAtMs + UNSEEN_APPROACH_MS;
  if (!isClose || timeMs < known.sageAtMs + briefing.blindMs) return [];
  if (carried(situation, "sage")) return [BURN_SAGE];
  const isSalted = placedNear(situation, "salt", self.position, PANIC_TILES) !== undefined;
  return carried(situation, "salt") && !isSalted ? [{ type: "applyProtection", itemType: "salt" }] : [];
}
