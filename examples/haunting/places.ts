import { canReach, type GameMap, type Position, playerOf, type Refusal, roomAt } from "wardlight";
import type { QueryContext } from "./data.js";

/** The markers that a house's map has, besides the players'. Each room has a switch inside it. */
type Fixture = "switch" | "fuseBox" | "frontDoor" | "closet" | "van";

export const tooFar: Refusal = { code: "outOfReach", message: "That is out of reach. Go closer." };

export function placesOf(map: GameMap | null, fixture: Fixture): Position[] {
  return (map?.markers ?? []).filter(({ name }) => name === fixture).map(({ position }) => position);
}

export function switchesOf(map: GameMap | null, roomId: string): Position[] {
  return map === null ? [] : placesOf(map, "switch").filter((position) => roomAt(map, position)?.id === roomId);
}

export function isBeside({ state, knobs }: QueryContext, playerId: string, places: readonly Position[]): boolean {
  const { position } = playerOf(state, playerId);
  return places.some((place) => canReach(state, position, place, knobs.reachMeters));
}
