import type { GameMap, GameState, Position } from "wardlight";

export function mapOf(state: GameState): GameMap {
  if (state.map === null) throw new Error("Every scene of the playground needs a map.");
  return state.map;
}

export function sameTile(a: Position, b: Position): boolean {
  return kingMoves(a, b) === 0;
}

/** The tile that a position falls in. The player may stand between centres. */
export function tileOf({ x, y }: Position): Position {
  return { x: Math.floor(x + 0.5), y: Math.floor(y + 0.5) };
}

export function kingMoves(a: Position, b: Position): number {
  const [from, to] = [tileOf(a), tileOf(b)];
  return Math.max(Math.abs(from.x - to.x), Math.abs(from.y - to.y));
}

/** Row by row. */
export function tilesOf({ width, height }: GameMap): Position[] {
  return Array.from({ length: width * height }, (_, index) => ({ x: index % width, y: Math.floor(index / width) }));
}

export function marked(map: GameMap, name: string): Position[] {
  return map.markers.filter((marker) => marker.name === name).map(({ position }) => position);
}
