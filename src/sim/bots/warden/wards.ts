import { between, groundDistance } from "../../../grid/position.js";
import type { ItemType, LoadoutItem, PlacedItem, PlayerAction, Position } from "../../../index.js";
import { hasLitTorch } from "../habits.js";
import { nearestTo, type Sighting, type Situation } from "./knowledge.js";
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
/** Enough glimpses for their mean to lie near the middle of where the entity roams. */
const SIGHTINGS_FOR_A_HAUNT = 20;
/** So much of a warning goes to bringing a crucifix, and the rest is left for sage. */
const CRUCIFIX_RUN_MS = 2000;
/** Far enough ahead of the entity for the pile to lie clear of its feet. */
const SALT_LEAD_TILES = 0.9;

export function carried({ view }: Situation, wanted: ItemType): LoadoutItem | undefined {
  return view.self.loadout.find(({ type }) => type === wanted);
}

export function placedNear(
  { view }: Situation,
  wanted: ItemType,
  place: Position,
  tiles: number,
): PlacedItem | undefined {
  const nearest = nearestTo(
    place,
    view.placedItems.filter(({ type }) => type === wanted),
  );
  return nearest && groundDistance(nearest.position, place) <= tiles ? nearest : undefined;
}

/** In a warning: whether a crucifix lies where it will stop the hunt. */
export function isWarded(situation: Situation): boolean {
  const { entity, view } = situation;
  const isOnlyOne = view.hunts.length === 1 && view.hunts[0].entityId === entity?.id;
  return isOnlyOne && placedNear(situation, "crucifix", entity.position, ASSUMED.crucifixRadiusTiles) !== undefined;
}

/** In a warning: brings a crucifix to the entity's feet, if there is time. */
export function meetWarning(situation: Situation): Chore | undefined {
  const { view, known, entity } = situation;
  const leftMs = (known.alarmAtMs ?? 0) + CRUCIFIX_RUN_MS - view.timeMs;
  if (entity === undefined || !view.hunts.some(({ entityId }) => entityId === entity.id)) return undefined;
  const walkMs =
    (groundDistance(entity.position, view.self.position) - ASSUMED.crucifixReachTiles) / ASSUMED.walkTilesPerMs;
  return Math.max(0, walkMs) <= leftMs ? placeCrucifix(situation, entity.position) : undefined;
}

/** Between hunts: puts a crucifix down where the tactics want it, or takes back one that has stopped a warning. */
export function tendCrucifix(
  situation: Situation,
  tactic: "once" | "haunt" | "warning",
  ownIds: readonly string[],
): Chore | undefined {
  const { view, known, entity } = situation;
  if (tactic === "warning") {
    const lying = view.placedItems.find(({ id }) => ownIds.includes(id));
    return lying && takeBack(situation, lying, ASSUMED.crucifixReachTiles);
  }
  if (entity === undefined || (tactic === "haunt" && known.haunt.sightings < SIGHTINGS_FOR_A_HAUNT)) return undefined;
  const spots = tactic === "haunt" ? [known.haunt.position, entity.position] : [entity.position];
  const spot = spots.find((each) => !placedNear(situation, "crucifix", each, 1.5 * ASSUMED.crucifixRadiusTiles));
  return spot && placeCrucifix(situation, spot);
}

/** The second try is refused if the first has worked, since both name the same crucifix. */
function placeCrucifix(situation: Situation, spot: Position): Chore | undefined {
  const crucifix = carried(situation, "crucifix");
  if (crucifix === undefined) return undefined;
  const place = { type: "applyProtection", itemType: "crucifix", itemId: crucifix.id } as const;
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
