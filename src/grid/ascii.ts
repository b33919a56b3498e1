import * as z from "zod/mini";
import { keyedBy } from "../kernel/collections.js";
import { type Fault, WardlightError } from "../kernel/errors.js";
import { fileText } from "../kernel/json.js";
import { checkMapSize, limitExceeded } from "../kernel/limits.js";
import { nameSchema } from "../kernel/scalars.js";
import { show } from "../kernel/text.js";
import { check, withoutFaults } from "../kernel/validate.js";
import { adoptMap, type GameMap, type Marker, type Room, roomsSchema } from "./map.js";
import { TERRAIN, TERRAIN_OF_SYMBOL, type Terrain, terrainSchema } from "./terrain.js";

/** What a character stands for: a terrain, or a marker on a terrain (floor, unless given). */
export type LegendEntry = Terrain | { readonly terrain?: Terrain; readonly marker?: string };

/** The options of `parseMap`. */
export interface ParseMapOptions {
  /** Characters to add or redefine, such as `{ "~": "window", g: { marker: "goblin" } }`. */
  readonly legend?: Readonly<Record<string, LegendEntry>>;
  readonly rooms?: readonly Room[];
}

interface Meaning {
  readonly terrain: Terrain;
  readonly marker?: string;
}

/** A marker takes a hundred times the memory of its character, so a map that is full of them would not fit. */
const MOST_MARKERS = 1_000_000;

const DEFAULT_LEGEND: readonly (readonly [string, Meaning])[] = [
  ...[...TERRAIN_OF_SYMBOL].map(([symbol, terrain]) => [symbol, { terrain }] as const),
  [" ", { terrain: "wall" }],
  ["@", { terrain: "floor", marker: "player" }],
  [">", { terrain: "floor", marker: "exit" }],
];

const meaningSchema = z.pipe(
  z.transform((entry) => (typeof entry === "string" ? { terrain: entry } : entry)),
  z.strictObject({ terrain: z._default(terrainSchema, "floor"), marker: z.optional(nameSchema) }),
);

const legendSchema = keyedBy(z.record(z.string(), meaningSchema), meaningSchema).check(withoutFaults(unfitKeys));
const optionsSchema = z.strictObject({ legend: z._default(legendSchema, {}), rooms: z._default(roomsSchema, []) });

function* unfitKeys(legend: object): Generator<Fault> {
  for (const key of Object.keys(legend))
    if ([...key].length !== 1) yield { path: [key], message: "a legend key must be exactly one character." };
}

/**
 * Reads a map drawn in text: `#` or a space is wall, `.` floor, `,` lit floor, `+` a closed door, `'` an open door,
 * `=` a window, `_` a hiding spot, `*` a locked door, and `@` and `>` are floor with a marker named `player` and `exit`.
 * Shared indentation, blank lines around the drawing and trailing spaces are dropped; short rows end in wall.
 *
 * @example
 * const map = parseMap(`
 *   #######
 *   #@.+.>#
 *   #######
 * `);
 */
export function parseMap(text: string, options: ParseMapOptions = {}): GameMap {
  const { legend: custom, rooms } = check(optionsSchema, options, "parseMap", "invalidMap");
  const legend = new Map([...DEFAULT_LEGEND, ...Object.entries(custom)]);
  const space = legend.get(" ");
  const spacesArePadding = space?.terrain === "wall" && space.marker === undefined;
  const { lines, firstLine, indent } = cropDrawing(fileText(text, "parseMap", "invalidMap"), spacesArePadding);

  const markers: Marker[] = [];
  const drawn = lines.map((line, y) => {
    const symbols: string[] = [];
    for (const character of line) {
      const x = symbols.length;
      checkMapSize(x + 1, lines.length, "parseMap");
      // Text pasted from a web page has no-break spaces where its author typed spaces.
      const meaning = legend.get(character) ?? (character === "\u00a0" ? space : undefined);
      if (meaning === undefined) throw unknownCharacter(character, firstLine + y, indent + x + 1, legend);
      if (meaning.marker !== undefined) markers.push({ name: meaning.marker, position: { x, y } });
      symbols.push(TERRAIN[meaning.terrain].symbol);
    }
    if (markers.length > MOST_MARKERS) {
      throw limitExceeded("parseMap: markers", markers.length, MOST_MARKERS, "Draw common tiles without a marker.");
    }
    return symbols.join("");
  });
  const width = Math.max(...drawn.map((row) => row.length));
  const rows = drawn.map((row) => row.padEnd(width, TERRAIN.wall.symbol));
  return adoptMap({ width, height: rows.length, rows, markers, rooms }, "parseMap");
}

/** The drawing without the white space around it, and where in the text it starts. */
function cropDrawing(text: string, spacesArePadding: boolean): { lines: string[]; firstLine: number; indent: number } {
  const blankLines = /^\s*[\r\n]/.exec(text)?.[0] ?? "";
  const end = spacesArePadding ? text.trimEnd().length : endOfLastDrawnLine(text);
  if (end <= blankLines.length || text.trim() === "") {
    throw new WardlightError("invalidMap", 'parseMap: the map is empty. Draw at least one tile, such as ".".');
  }
  const firstLine = countLines(blankLines);
  const drawing = text.slice(blankLines.length, end);
  checkMapSize(1, countLines(drawing), "parseMap");
  const lines = drawing.split(LINE_BREAK);
  if (!spacesArePadding) return { lines, firstLine, indent: 0 };
  const trimmed = lines.map((line) => line.trimEnd());
  const indent = sharedIndent(trimmed.filter((line) => line !== ""));
  return { lines: trimmed.map((line) => line.slice(indent)), firstLine, indent };
}

/** A tab has no width of its own, so it is shared only where every line has it. Any other is left to be reported. */
function sharedIndent(lines: readonly string[]): number {
  const isShared = (column: number): boolean =>
    lines.every((line) => /\s/.test(line[column]) && (line[column] === "\t") === (lines[0][column] === "\t"));
  let indent = 0;
  while (isShared(indent)) indent++;
  return indent;
}

const LINE_BREAK = /\r\n|\r|\n/g;

/** Counts without splitting, so that an oversized file is refused before it takes memory. */
function countLines(text: string): number {
  let lines = 1;
  for (let index = 0; index < text.length; index++) {
    if (text[index] === "\n" || (text[index] === "\r" && text[index + 1] !== "\n")) lines++;
  }
  return lines;
}

function endOfLastDrawnLine(text: string): number {
  const lastDrawn = text.trimEnd().length;
  return lastDrawn + text.slice(lastDrawn).search(/[\r\n]|$/);
}

function unknownCharacter(character: string, line: number, column: number, legend: Map<string, Meaning>): Error {
  const known = [...legend.keys()].map(show).join(" ");
  const fix = character === "\t" ? "Use spaces inside the drawing" : `Use one of ${known}`;
  const message = `parseMap: line ${line}, column ${column}: unknown character ${show(character)}. ${fix}, or add it to the legend option.`;
  return new WardlightError("invalidMap", message);
}
