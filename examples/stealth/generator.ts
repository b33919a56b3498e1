import { type GameMap, type LegendEntry, type Position, parseMap, type Region } from "wardlight";
import { between, type Random, shuffled } from "./dice.js";

/** The game's symbols, beside the library's own. A floor that you draw with them plays as a generated one does. */
export const legend: Readonly<Record<string, LegendEntry>> = {
  S: { terrain: "wall", marker: "sconce" },
  p: { marker: "post" },
  k: { marker: "key" },
  v: { marker: "stairs" },
};

const WIDTH = 28;
const HEIGHT = 19;

/** One symbol for each tile, row by row. */
type Drawing = string[][];

/**
 * Three rooms by three. The thief starts in the north-west, the way on is locked in the south-east, and the key lies
 * in the dark of another corner.
 *
 * Each room opens to the west or the north, so each leads back to the start. No such way passes the south-east, so
 * the key is never behind its own door. Only the west room is reached from the hall instead: that makes the start a
 * dead end, which no guard's round leads through.
 */
export function generateFloor(random: Random, isLast: boolean): GameMap {
  const drawing = Array.from({ length: HEIGHT }, () => Array.from({ length: WIDTH }, () => "#"));
  const rooms = planRooms(random);
  const [start, , northEast, west, hall, , southWest, , vault] = rooms;
  const lair = random() < 0.5 ? northEast : southWest;
  const contents = new Map([
    [start, "#"],
    [lair, "#k"],
    [vault, isLast ? ">" : "v"],
  ]);

  for (const room of rooms) {
    for (const { x, y } of tilesIn(room)) drawing[y][x] = ".";
    const [first, second] = shuffled(random, room === west ? [] : sharedWallsOf(room));
    if (first) cut(drawing, random, first, room === vault ? "*" : opening(random));
    if (second && room !== vault && (room === hall || random() < 0.75)) cut(drawing, random, second, opening(random));
    // Nothing stands along a wall, so no pillar blocks a way.
    const middle = tilesIn({ x: room.x + 1, y: room.y + 1, width: room.width - 2, height: room.height - 2 });
    scatter(drawing, random, middle, contents.get(room) ?? "##p");
    const hooks = northWallOf(room).filter(
      ({ x, y }) => x > room.x + 1 && x < room.x + room.width - 1 && drawing[y][x] === "#",
    );
    if (room !== lair) scatter(drawing, random, hooks, "S");
  }
  drawing[start.y + start.height - 1][start.x] = "@";
  return parseMap(drawing.map((row) => row.join("")).join("\n"), { legend });
}

/** Row by row. Each is at least 6 tiles wide and 4 high. */
function planRooms(random: Random): Region[] {
  const xs = [0, between(random, 8, 10), between(random, 17, 19), WIDTH - 1];
  const ys = [0, between(random, 5, 6), between(random, 12, 13), HEIGHT - 1];
  return tilesIn({ x: 0, y: 0, width: 3, height: 3 }).map(({ x, y }) => ({
    x: xs[x] + 1,
    y: ys[y] + 1,
    width: xs[x + 1] - xs[x] - 1,
    height: ys[y + 1] - ys[y] - 1,
  }));
}

function northWallOf(room: Region): Position[] {
  return tilesIn({ ...room, y: room.y - 1, height: 1 });
}

/** Those to the west and the north that have a room behind them. */
function sharedWallsOf(room: Region): Position[][] {
  const west = tilesIn({ ...room, x: room.x - 1, width: 1 });
  return [west, northWallOf(room)].filter(([{ x, y }]) => x > 0 && y > 0);
}

/** A door, or an arch that lets light and sight through. */
function opening(random: Random): string {
  return random() < 0.25 ? "+" : "..";
}

/** Puts the symbols side by side, somewhere along a wall but not in a corner. */
function cut(drawing: Drawing, random: Random, wall: readonly Position[], symbols: string): void {
  put(drawing, wall.slice(between(random, 1, wall.length - symbols.length - 1)), symbols);
}

function scatter(drawing: Drawing, random: Random, tiles: readonly Position[], symbols: string): void {
  put(drawing, shuffled(random, tiles), symbols);
}

function put(drawing: Drawing, tiles: readonly Position[], symbols: string): void {
  for (const [index, { x, y }] of tiles.slice(0, symbols.length).entries()) drawing[y][x] = symbols[index];
}

function tilesIn({ x, y, width, height }: Region): Position[] {
  return Array.from({ length: width * height }, (_, at) => ({ x: x + (at % width), y: y + Math.floor(at / width) }));
}
