import type { GameMap, GameState, Position } from "wardlight";

export function mapOf(state: GameState): GameMap {
  if (state.map === null) throw new Error("Every scene of the playground needs a map.");
  return state.map;
}

export function sameTile(a: Position, b: Position): boolean {
  return Math.round(a.x) === Math.round(b.x) && Math.round(a.y) === Math.round(b.y);
}

export function marked(map: GameMap, name: string): Position[] {
  return map.markers.filter((marker) => marker.name === name).map(({ position }) => position);
}
