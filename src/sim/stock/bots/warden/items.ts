import { between, groundDistance } from "../../../../grid/position.js";
import type { ItemType, LoadoutItem, PlacedItem, PlayerAction, Position } from "../../../../index.js";
import { ON_TILE } from "../../../bots/routes.js";
import { rememberedTile } from "../../../bots/tile-memory.js";
import { hasLitTorch } from "../habits.js";
import { MOST_SIGHTINGS_WEIGHED, nearestTo, type Sighting, type Situation } from "./knowledge.js";
import { ASSUMED } from "./tactics.js";

// When a warden uses its crucifix, its sage and its salt.

/** Something to do with an item, and a place to get nearer to in case that is out of reach. */
export interface Chore {
  readonly actions: readonly PlayerAction[];
  readonly towards?: Position;
}

export const BURN_SAGE: PlayerAction = { type: "applyProtection", itemType: "sage" };

/** A hunter this near kills before the bot has thought twice more. */
const PANIC_TILES = 3;
/** The time for an unseen hunter to come that near, from where it detects. */
const UNSEEN_APPROACH_MS = 1000;
/** Far enough ahead of the entity for the pile to lie clear of its feet. */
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
 * A crucifix must be in place before the attempt, so it puts one down as soon as it has found the entity. It adds
 * another only for an entity that has strayed from the first.
 */
export function tendCrucifix(situation: Situation, ownIds: readonly string[]): Chore | undefined {
  const { context, known, entity } = situation;
  const found = entity ?? (known.wasNear ? known.sighting : undefined);
  if (found === undefined) return undefined;
  const seeksMiddle = context.options.crucifixAt === "haunt";
  const spots = seeksMiddle ? [known.haunt.position, found.position] : [found.position];
  const spot = spots.find((each) => !placedNear(situation, "crucifix", each, 1.5 * ASSUMED.crucifixRadiusTiles));
  const spare = carried(situation, "crucifix");
  if (spot && spare) return placeCrucifix(situation, spare.id, spot);
  return seeksMiddle ? centreCrucifix(situation, ownIds) : undefined;
}

/** The first glimpses tell little of where the entity roams, so it moves its crucifix for as long as it is learning. */
function centreCrucifix(situation: Situation, ownIds: readonly string[]): Chore | undefined {
  const { view, known } = situation;
  const { position: middle, sightings } = known.haunt;
  if (sightings >= MOST_SIGHTINGS_WEIGHED || rememberedTile(known.tiles, middle) !== "ground") return undefined;
  const lying = placedNear(situation, "crucifix", middle, Number.POSITIVE_INFINITY);
  if (lying === undefined || !ownIds.includes(lying.id) || groundDistance(lying.position, middle) <= ON_TILE)
    return undefined;
  // Where it can, it lifts the crucifix and puts it down in one thought, so that no attempt finds it in its hand.
  const reachesMiddle = groundDistance(view.self.position, middle) <= ASSUMED.crucifixReachTiles;
  const { actions, towards } = takeBack(situation, lying, reachesMiddle ? ASSUMED.crucifixReachTiles : ON_TILE);
  const putDown = actions.length > 0 ? placeCrucifix(situation, lying.id, middle).actions : [];
  return { actions: [...actions, ...putDown], towards };
}

/** The second try is refused if the first has worked, since both name the same crucifix. */
function placeCrucifix(situation: Situation, itemId: string, spot: Position): Chore {
  const place = { type: "applyProtection", itemType: "crucifix", itemId } as const;
  const tiles = groundDistance(situation.view.self.position, spot);
  const actions = [
    ...(tiles <= ASSUMED.crucifixReachTiles ? [{ ...place, position: spot }] : []),
    ...(tiles < ASSUMED.crucifixRadiusTiles ? [place] : []),
  ];
  return { actions, towards: spot };
}

export function takeBack({ view }: Situation, { id, position }: PlacedItem, reachTiles: number): Chore {
  const isInReach = groundDistance(position, view.self.position) <= reachTiles;
  return { actions: isInReach ? [{ type: "pickUpItem", itemId: id }] : [], towards: position };
}

/** Pours salt just ahead of a walking entity. */
export function saltItsPath(situation: Situation, { position, from = position }: Sighting): Chore {
  const stride = groundDistance(from, position);
  const spot = between(from, position, 1 + SALT_LEAD_TILES / stride);
  const canPour = stride > 0 && groundDistance(spot, situation.view.self.position) <= ASSUMED.saltReachTiles;
  return { actions: canPour ? [{ type: "applyProtection", itemType: "salt", position: spot }] : [], towards: position };
}

/** In a hunt: sage for a hunter that is upon it and not blind already, or else salt underfoot to slow it. */
export function fendOff(situation: Situation): PlayerAction[] {
  const { view, known, entity } = situation;
  const { self, hunts, timeMs } = view;
  const { detectedAtMs = Number.NEGATIVE_INFINITY } = known;
  const isHunter = hunts.some(({ entityId, huntPhase }) => entityId === entity?.id && huntPhase === "hunting");
  const isUpon = entity
    ? isHunter && groundDistance(entity.position, self.position) <= PANIC_TILES
    : !hasLitTorch(view) && detectedAtMs > known.sageAtMs && timeMs >= detectedAtMs + UNSEEN_APPROACH_MS;
  if (!isUpon || timeMs < known.sageAtMs + ASSUMED.blindMs) return [];
  if (carried(situation, "sage")) return [BURN_SAGE];
  const isSalted = placedNear(situation, "salt", self.position, PANIC_TILES) !== undefined;
  return carried(situation, "salt") && !isSalted ? [{ type: "applyProtection", itemType: "salt" }] : [];
}
