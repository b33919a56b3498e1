import type { GameMap, GameState, Position } from "wardlight";

export function mapOf(state: GameState): GameMap {
  if (state.map === null) throw new Error("Every scene of the playground needs a map.");
  return state.map;
}

export function sameTile(a: Position, b: Position): boolean {
  return Math.round(a.x) === Math.round(b.x) && Math.round(a.y) === Math.round(b.y);
}

export function kingMoves(a: Position, b: Position): number {
  return Math.max(Math.abs(a.x - b.x), Math.abs(a.y - b.y));
}

/** Row by row. */
export function tilesOf({ width, height }: GameMap): Position[] {
  return Array.from({ length: width * height }, (_, index) => ({ x: index % width, y: Math.floor(index / width) }));
}

export function marked(map: GameMap, name: string): Position[] {
  return map.markers.filter((marker) => marker.name === name).map(({ position }) => position);
}
