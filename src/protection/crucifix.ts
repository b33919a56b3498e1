import type { Entity } from "../model/actors.js";
import type { PlacedItem } from "../model/items.js";
import type { GameState } from "../model/state.js";
import { isWithinMeters, nearestOf } from "../world/distance.js";

/** The crucifix that would prevent this entity's hunt. Walls and floors do not matter to it. */
export function wardingCrucifix(state: GameState, { kind, position }: Entity): PlacedItem | undefined {
  const meters = state.config.protection.crucifix.radiusMeters * state.config.entities[kind].crucifixRadiusFactor;
  const inReach = state.placedItems.filter(
    (item) => item.type === "crucifix" && isWithinMeters(state, position, item.position, meters),
  );
  return nearestOf(state, position, inReach);
}
