import { readFileSync } from "node:fs";
import { expect } from "vitest";
import { WardlightError } from "../../src/index.js";
import { readMap } from "../../src/maps/index.js";

export const TILE = 16;

/** Rows of digits as a list of cells, with `.` for an empty one. */
export const cellsOf = (rows) => [...rows.join("")].map((digit) => (digit === "." ? 0 : Number(digit)));

export const sizeOf = (rows) => ({ width: rows[0].length, height: rows.length });

export const tileLayer = (name, rows, more = {}) => ({
  type: "tilelayer",
  name,
  ...sizeOf(rows),
  data: cellsOf(rows),
  ...more,
});

export const objectLayer = (name, objects, more = {}) => ({ type: "objectgroup", name, objects, ...more });

/** An object, measured in tiles. */
export const box = (x, y, width, height, more = {}) => ({
  x: x * TILE,
  y: y * TILE,
  width: width * TILE,
  height: height * TILE,
  ...more,
});

export const properties = (values) => Object.entries(values).map(([name, value]) => ({ name, value }));

export const tileset = (tiles, more = {}) => ({ firstgid: 1, name: "stone", tiles, ...more });

/** A Tiled map in JSON, as large as its first layer. */
export const tiled = (layers, more = {}) =>
  JSON.stringify({
    type: "map",
    orientation: "orthogonal",
    width: layers[0]?.width,
    height: layers[0]?.height,
    tilewidth: TILE,
    tileheight: TILE,
    tilesets: [tileset([])],
    layers,
    ...more,
  });

export const tmx = (body, attributes = 'width="3" height="2"') =>
  `<?xml version="1.0" encoding="UTF-8"?>\n<map ${attributes} tilewidth="16" tileheight="16">\n${body}\n</map>\n`;

export const fixture = (path) => readFileSync(new URL(`fixtures/${path}`, import.meta.url), "utf8");

export const example = (name) => readFileSync(new URL(`../../examples/maps/${name}`, import.meta.url), "utf8");

export const markersOf = (map) => map.markers.map(({ name, position }) => `${name} ${position.x},${position.y}`);

/** The code and message of the error, which has to be one of ours. */
export function faultOf(text, options = {}) {
  try {
    readMap(text, options);
  } catch (error) {
    expect(error).toBeInstanceOf(WardlightError);
    return `${error.code} ${error.message}`;
  }
  throw new Error("readMap took the map.");
}
