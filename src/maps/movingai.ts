import { createMap, type GameMap } from "../index.js";
import { checkMapSize } from "../kernel/limits.js";
import { show } from "../kernel/text.js";
import { invalidMap, MAP_FILE } from "./fault.js";
import type { ReadMapOptions } from "./options.js";

const FLOOR_CHARACTERS = ".GS";

interface Line {
  readonly text: string;
  readonly number: number;
}

export function looksLikeMovingAi(text: string): boolean {
  return /^\s*(?:type[ \t]+[a-z]|(?:height|width)[ \t]+\d)/i.test(text);
}

/** Reads a `.map` file of the MovingAI benchmarks, where `.`, `G` and `S` are floor and all else is wall. */
export function readMovingAi(text: string, { rooms }: ReadMapOptions): GameMap {
  const lines = filledLines(text);
  const { width, height } = readHeader(lines);
  const rows: string[] = [];
  for (const { text: row, number } of lines) {
    const place = `${MAP_FILE}: line ${number}`;
    if (rows.length === height) {
      throw invalidMap(place, `there are more rows than the header's height of ${height}. Correct the header.`);
    }
    if (row.length !== width) {
      throw invalidMap(place, `the row has ${row.length} tiles. Give it ${width}, the header's width.`);
    }
    rows.push(row);
  }
  if (rows.length < height) {
    throw invalidMap(MAP_FILE, `the file ends after ${rows.length} of ${height} rows. Restore it from a copy.`);
  }
  return createMap(width, height, (x, y) => (FLOOR_CHARACTERS.includes(rows[y][x]) ? "floor" : "wall"), { rooms });
}

/** Takes the lines up to and including `map`. */
function readHeader(lines: Iterator<Line>): { width: number; height: number } {
  const size = { width: 0, height: 0 };
  for (let next = lines.next(); !next.done; next = lines.next()) {
    const { text, number } = next.value;
    const place = `${MAP_FILE}: line ${number}`;
    const [key, value] = text.toLowerCase().split(/\s+/, 2);
    if (key === "width" || key === "height") {
      if (!/^0*[1-9]\d*$/.test(value ?? "")) {
        throw invalidMap(place, `the ${key} is ${show(value)}. Use a whole number of at least 1.`);
      }
      size[key] = Number(value);
    } else if (key === "map") {
      const missing = size.height === 0 ? "height" : size.width === 0 ? "width" : undefined;
      if (missing !== undefined) throw invalidMap(place, `the header has no ${missing}. Add it above this line.`);
      checkMapSize(size.width, size.height, MAP_FILE);
      return size;
    } else if (key !== "type") {
      throw invalidMap(place, `got ${show(text)} in a MovingAI header. Use the lines type, height, width and map.`);
    }
  }
  throw invalidMap(MAP_FILE, 'the file ends before the line "map" that closes its header. Restore it from a copy.');
}

/** One line at a time, so that a file with too many is refused before they take memory. */
function* filledLines(text: string): Generator<Line> {
  const line = /([^\r\n]*)(?:\r\n?|\n|$)/y;
  for (let number = 1; line.lastIndex < text.length; number++) {
    const filled = line.exec(text)?.[1].trim();
    if (filled) yield { text: filled, number };
  }
}
