import { type GameMap, type GameState, type Position, type Terrain, terrainAt, WardlightError } from "../index.js";

/** Without a map, the actors begin in a square of this side. */
const OPEN_WORLD_SIDE = 10;

export const IS_GROUND: Readonly<Record<Terrain, boolean>> = {
  floor: true,
  litFloor: true,
  openDoor: true,
  hidingSpot: true,
  wall: false,
  window: false,
  closedDoor: false,
  lockedDoor: false,
};

const groundByMap = new WeakMap<GameMap, Position[]>();

/** The tiles that an actor can stand on, row by row. */
export function groundOf(state: GameState): readonly Position[] {
  const { map } = state;
  const isAsDrawn = map !== null && state.terrainChanges.length === 0;
  const known = isAsDrawn && groundByMap.get(map);
  if (known) return known;
  const ground: Position[] = [];
  for (let y = 0; y < (map?.height ?? OPEN_WORLD_SIDE); y++) {
    for (let x = 0; x < (map?.width ?? OPEN_WORLD_SIDE); x++) {
      if (IS_GROUND[terrainAt(state, { x, y })]) ground.push({ x, y });
    }
  }
  if (ground.length === 0) throw new WardlightError("invalidMap", "arbitraryGame: map: it has no floor. Draw some.");
  if (isAsDrawn) groundByMap.set(map, ground);
  return ground;
}
