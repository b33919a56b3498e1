import type { GameState, Position } from "wardlight";

/** The tile that a position falls in. Players may stand between centres. */
export function tileOf({ x, y }: Position): Position {
  return { x: Math.floor(x + 0.5), y: Math.floor(y + 0.5) };
}

/** In king's moves, as monsters count. */
export function tilesBetween(a: Position, b: Position): number {
  const from = tileOf(a);
  const to = tileOf(b);
  return Math.max(Math.abs(from.x - to.x), Math.abs(from.y - to.y));
}

export function nearestFirst(from: Position, tiles: readonly Position[]): Position[] {
  return tiles.toSorted((a, b) => tilesBetween(from, a) - tilesBetween(from, b));
}

export function marked({ map }: GameState, name: string): Position[] {
  return map?.markers.filter((marker) => marker.name === name).map(({ position }) => position) ?? [];
}
