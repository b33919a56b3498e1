import assert from "node:assert/strict";
import { compute, inPolygon } from "visibility-polygon";
import {
  type Action,
  createGame,
  createMap,
  type FloorMemory,
  movePlayer,
  type PlayerView,
  type Position,
  remember,
  run,
  terrainAt,
  viewFor,
  visibilityPolygon,
} from "wardlight";
import { anyFacing, dungeon, type Floor, sample } from "./floors.js";
import { type Contender, growthRow, type Row, race, speedRow } from "./measure.js";

type Point = [x: number, y: number];
type Segment = [Point, Point];

const LIGHTS = 25;
const RADIUS = 8;
const FRAMES = 40;
/** One marker and one item in each square of this side. */
const THINGS_APART = 10;

export function* drawingRows(): Generator<Row> {
  yield polygonRow(dungeon(80, 50));
  const work = "`remember`: a walk into new ground, with 250,000 tiles, 2,500 markers and 2,500 items known";
  yield growthRow(work, "a hundredth of each", race(exploring(50), exploring(500)), 3);
}

/** The peer gets merged walls, only those near each light, and does not have to round its outline off. */
function polygonRow(floor: Floor): Row {
  const walls = wallsOf(floor);
  const lights = Array.from({ length: FRAMES }, () => sample(floor.openTiles, LIGHTS))
    .flat()
    .map(({ x, y }) => {
      const offset = anyFacing();
      const origin = { x: x + 0.3 * offset.x, y: y + 0.3 * offset.y };
      return { origin, point: [origin.x, origin.y] as Point, near: walls.filter((wall) => isNear(wall, origin)) };
    });
  for (const { origin, point, near } of lights.slice(0, LIGHTS)) {
    const ours = visibilityPolygon(floor.map, origin, RADIUS).map(({ x, y }): Point => [x, y]);
    const theirs = compute(point, near);
    for (const { x, y } of floor.openTiles.filter(
      (tile) => Math.hypot(tile.x - origin.x, tile.y - origin.y) < RADIUS - 0.1,
    ))
      assert.equal(inPolygon([x, y], ours), inPolygon([x, y], theirs));
  }
  const result = race(
    () => () => {
      for (const { origin } of lights) visibilityPolygon(floor.map, origin, RADIUS);
    },
    () => () => {
      for (const { point, near } of lights) compute(point, near);
    },
  );
  const work = `\`visibilityPolygon\`: ${floor.name}, ${LIGHTS} lights of radius ${RADIUS}`;
  return speedRow(work, "visibility-polygon, given the merged walls within each radius", result, FRAMES, 1);
}

/** The longest straight borders that have open ground on one side. */
function wallsOf({ map, isOpen }: Floor): Segment[] {
  const walls: Segment[] = [];
  for (const isRow of [true, false]) {
    const [lines, length] = isRow ? [map.height, map.width] : [map.width, map.height];
    const open = (line: number, along: number): number => +(isRow ? isOpen(along, line) : isOpen(line, along));
    const corner = (line: number, along: number): Point =>
      isRow ? [along - 0.5, line - 0.5] : [line - 0.5, along - 0.5];
    for (let line = 0; line <= lines; line++) {
      const sideAt = (along: number): number => open(line, along) - open(line - 1, along);
      for (let along = 1, start = 0; along <= length; along++) {
        if (sideAt(along) === sideAt(start)) continue;
        if (sideAt(start) !== 0) walls.push([corner(line, start), corner(line, along)]);
        start = along;
      }
    }
  }
  return walls;
}

function isNear([[left, top], [right, bottom]]: Segment, { x, y }: Position): boolean {
  return Math.hypot(Math.max(left - x, 0, x - right), Math.max(top - y, 0, y - bottom)) <= RADIUS;
}

/** A lit square that is known whole, and a walk south through unknown ground beyond its east wall. */
function exploring(side: number): Contender {
  const width = side + 40;
  const spots: Position[] = [];
  for (let y = 0; y < side; y += THINGS_APART) for (let x = 0; x < width; x += THINGS_APART) spots.push({ x, y });
  const markers = spots.map((position) => ({ name: "spot", position }));
  const map = createMap(width, side, (x) => (x === side - 1 ? "wall" : "floor"), { markers });
  const coins = spots.map(
    (position): Action => ({ type: "addItem", item: { type: "other", name: "coin" }, to: { position } }),
  );
  const { state } = run(createGame({ seed: 1, map, depth: 1, players: [{ position: spots[0] }] }), coins);
  const viewFrom = (to: Position): PlayerView => viewFor(movePlayer(state, { to, teleport: true }).state);

  let known: FloorMemory | undefined;
  for (const spot of spots) if (spot.x < side) known = remember(known, viewFrom(spot));
  assert.ok(known);
  for (let tile = 0; tile < side * side; tile++)
    assert.ok(terrainAt(known, { x: tile % side, y: Math.floor(tile / side) }));
  const views = Array.from({ length: 17 }, (_, step) => viewFrom({ x: side + 20, y: 16 + step }));
  return () => () => {
    for (let walk = 0; walk < 50; walk++) views.reduce(remember, known);
  };
}
