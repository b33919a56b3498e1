import { type GameMap, hasLineOfSight, type Position, type Refusal, type Room } from "wardlight";
import type { QueryContext } from "./data.js";

/** The markers that a house's map has, besides the players'. Each room has a switch inside it. */
type Fixture = "switch" | "fuseBox" | "frontDoor" | "closet" | "van";

export const tooFar: Refusal = { code: "outOfReach", message: "That is out of reach. Go closer." };

export function placesOf(map: GameMap | null, fixture: Fixture): Position[] {
  return (map?.markers ?? []).filter(({ name }) => name === fixture).map(({ position }) => position);
}

export function switchesOf(map: GameMap | null, roomId: string): Position[] {
  return placesOf(map, "switch").filter((position) => roomAt(map, position)?.id === roomId);
}

export function roomAt(map: GameMap | null, position: Position): Room | undefined {
  const [x, y] = [Math.round(position.x), Math.round(position.y)];
  return map?.rooms.find((room) => x >= room.x && x < room.x + room.width && y >= room.y && y < room.y + room.height);
}

export function middleOf({ x, y, width, height }: Room): Position {
  return { x: x + Math.floor(width / 2), y: y + Math.floor(height / 2) };
}

/** Not by `Math.hypot`, on which engines disagree. */
export function tilesApart(a: Position, b: Position): number {
  const [dx, dy] = [a.x - b.x, a.y - b.y];
  return Math.sqrt(dx * dx + dy * dy);
}

export function canReach({ state, knobs }: QueryContext, playerId: string, places: readonly Position[]): boolean {
  const hand = state.players.find(({ id }) => id === playerId)?.position;
  return places.some(
    (place) => hand !== undefined && tilesApart(hand, place) <= knobs.reachTiles && hasLineOfSight(state, hand, place),
  );
}
