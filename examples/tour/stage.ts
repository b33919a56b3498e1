import {
  type Action,
  createGame,
  fieldOfView,
  findPath,
  type GameMap,
  lightAt,
  movePlayer,
  type Position,
  run,
  terrainAt,
} from "wardlight";

/** Where the two scenes play on some map. */
export interface Stage {
  readonly map: GameMap;
  /** Both scenes need darkness. */
  readonly lightsOff: readonly Action[];
  readonly hero: Position;
  /** A short walk from the hero, and near enough for a goblin to light its torch. */
  readonly den: Position;
  /** A straight run from the hero, so that a hunter crosses salt that is laid halfway. */
  readonly haunt: Position;
}

/** Tries the map's own start first, then the tiles nearest to it. */
export function findStage(map: GameMap): Stage {
  const lightsOff = map.rooms.map(({ id }): Action => ({ type: "setRoomLight", roomId: id, on: false }));
  const dark = run(createGame({ seed: 0, map, players: [] }), lightsOff).state;
  const middle = { x: map.width >> 1, y: map.height >> 1 };
  const start = map.markers.find(({ name }) => name === "player")?.position ?? middle;
  const isFloor = (tile: Position): boolean => terrainAt(dark, tile) === "floor";

  for (const hero of tilesAround(start, Math.max(map.width, map.height))) {
    if (!isFloor(hero) || lightAt(dark, hero) > 0) continue;
    const alone = createGame({ seed: 0, map, players: [{ position: hero }] });
    const haunt = fieldOfView(dark, hero, 6)
      .filter(
        (to) =>
          isFloor(to) &&
          distance(hero, to) >= 4 &&
          distance(movePlayer(alone, { to }).state.players[0].position, to) === 0,
      )
      .sort((a, b) => distance(hero, b) - distance(hero, a))[0];
    if (haunt === undefined) continue;
    const den =
      [...tilesAround(hero, 8)].findLast((tile) => isFloor(tile) && (findPath(dark, tile, hero)?.cost ?? 99) <= 11) ??
      haunt;
    return { map, lightsOff, hero, den, haunt };
  }
  throw new Error("The tour needs a straight stretch of five unlit floor tiles, and this map has none.");
}

export function distance(a: Position, b: Position): number {
  return Math.hypot(a.x - b.x, a.y - b.y);
}

/** Ring by ring, outwards. */
function* tilesAround(centre: Position, rings: number): Generator<Position> {
  for (let ring = 0; ring <= rings; ring++) {
    for (let dy = -ring; dy <= ring; dy++) {
      const step = Math.abs(dy) === ring ? 1 : 2 * ring;
      for (let dx = -ring; dx <= ring; dx += step) yield { x: Math.round(centre.x) + dx, y: Math.round(centre.y) + dy };
    }
  }
}
