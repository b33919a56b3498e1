import { samePosition } from "../../grid/position.js";
import { contains } from "../../grid/region.js";
import type { Marker, Region, Terrain } from "../../index.js";
import { dataOf, dataSchema } from "../../kernel/data.js";
import { limitExceeded, limits } from "../../kernel/limits.js";
import { nameSchema } from "../../kernel/scalars.js";
import { checkPart, invalidMap, type Place } from "../fault.js";
import { type Canvas, terrainOn } from "./canvas.js";
import { outside } from "./layout.js";
import type { Feature } from "./objects.js";
import type { Point } from "./shape.js";

type Marking = Pick<
  Feature,
  "marker" | "position" | "place" | "isNameless" | "mayBeStray" | "kind" | "properties" | "route" | "terrain"
>;

const NEAR_AN_EDGE_TILES = 0.25;
const IMPASSABLE: readonly Terrain[] = ["wall", "window", "lockedDoor"];

/**
 * The markers that are on the map, in its coordinates. Designers park spare objects beside a map, and leave nameless
 * ones there by a stray click, so only a start or an exit that would be missed is a fault.
 */
export function placeMarkers(markings: readonly Marking[], canvas: Canvas, unpainted: Terrain): Marker[] {
  const isInside = ({ position: { x, y } }: Marking): boolean => contains(canvas, x, y);
  const isPassable = ({ x, y }: Point): boolean => !IMPASSABLE.includes(terrainOn(canvas, x, y) ?? unpainted);
  const placed = new Set(markings.filter(isInside).map(({ marker }) => marker));
  return markings.flatMap((marking) => {
    const { marker: name, place, isNameless, mayBeStray, kind, properties = {}, route, terrain } = marking;
    if (name === undefined) return [];
    const [x, y] = [marking.position.x - canvas.x, marking.position.y - canvas.y];
    if (!isInside(marking)) {
      if ((name !== "player" && name !== "exit") || mayBeStray || (isNameless && placed.has(name))) return [];
      throw invalidMap(place, `the ${name} at tile (${x}, ${y}) is ${outside(canvas)}`);
    }
    // A line that is itself a wall stays where it was drawn.
    const isFit = terrain === undefined ? isPassable : (): boolean => true;
    const path = route && pathOf(route, (corner) => tileOfCorner(corner, canvas, isFit), place);
    return {
      name: checkPart(nameSchema, name, `${place}: name`),
      // The middle of a route that goes round a pillar is inside the pillar.
      position: isFit({ x, y }) ? { x, y } : (path?.find(isFit) ?? { x, y }),
      ...(kind !== undefined && { kind: checkPart(nameSchema, kind, `${place}: class`) }),
      ...dataOf({ data: checkPart(dataSchema, properties, `${place}: properties`) }),
      ...(path && { path }),
    };
  });
}

/** A patrol goes from its last tile back to its first, so a line that ends where it began lists that tile once. */
function pathOf(corners: readonly Point[], tileOf: (corner: Point) => Point, place: Place): Point[] {
  const tiles = corners.map(tileOf).filter((tile, index, all) => index === 0 || !samePosition(tile, all[index - 1]));
  const endsAtStart = tiles.length > 1 && samePosition(tiles[0], tiles[tiles.length - 1]);
  const path = endsAtStart ? tiles.slice(0, -1) : tiles;
  if (path.length > limits.patrolTiles)
    throw limitExceeded(`${place}: tiles of its path`, path.length, limits.patrolTiles, "Draw it with fewer corners.");
  return path;
}

/**
 * The tile for a corner of a route: the one under it, or if that is not fit, a fit one whose edge it almost touches. A
 * corner that is snapped to the grid touches four tiles, and a route along the foot of a wall must not end up inside
 * the wall.
 */
function tileOfCorner(corner: Point, bounds: Region, isFit: (tile: Point) => boolean): Point {
  const [x, y] = [corner.x - bounds.x, corner.y - bounds.y];
  const nearestTwo = (coordinate: number, tiles: number): number[] =>
    [0, 1].map((back) => Math.min(Math.max(Math.round(coordinate) - back, 0), tiles - 1));
  const gapTo = (tile: Point): number => Math.abs(tile.x + 0.5 - x) + Math.abs(tile.y + 0.5 - y);
  const around = nearestTwo(y, bounds.height)
    .flatMap((row) => nearestTwo(x, bounds.width).map((column) => ({ x: column, y: row })))
    .sort((a, b) => gapTo(a) - gapTo(b));
  const touches = (tile: Point): boolean =>
    Math.max(Math.abs(tile.x + 0.5 - x), Math.abs(tile.y + 0.5 - y)) <= 0.5 + NEAR_AN_EDGE_TILES;
  return around.find((tile) => touches(tile) && isFit(tile)) ?? around[0];
}
