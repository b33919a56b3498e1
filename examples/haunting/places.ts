import { canReach, type GameMap, type Position, playerOf, type Refusal, type Region } from "wardlight";
import type { QueryContext } from "./data.js";

/** The markers that a house's map has, besides the players'. Each room has a switch inside it. */
type Fixture = "switch" | "fuseBox" | "frontDoor" | "closet" | "van";

export const tooFar: Refusal = { code: "outOfReach", message: "That is out of reach. Go closer." };

export function placesOf(map: GameMap | null, fixture: Fixture): Position[] {
  return (map?.markers ?? []).filter(({ name }) => name === fixture).map(({ position }) => position);
}

export function switchesOf(map: GameMap | null, roomId: string): Position[] {
  const room = map?.rooms.find(({ id }) => id === roomId);
  return room ? placesOf(map, "switch").filter((position) => contains(room, position)) : [];
}

function contains({ x: left, y: top, width, height }: Region, { x, y }: Position): boolean {
  return x >= left && x < left + width && y >= top && y < top + height;
}

export function middleOf({ x, y, width, height }: Region): Position {
  return { x: x + Math.floor(width / 2), y: y + Math.floor(height / 2) };
}

export function isBeside({ state, knobs }: QueryContext, playerId: string, places: readonly Position[]): boolean {
  const { position } = playerOf(state, playerId);
  return places.some((place) => canReach(state, position, place, knobs.reachMeters));
}
