import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import type { GameMap, Terrain } from "wardlight";
import { type Check, filesIn, readMapFile } from "./check.js";

const DIGITS: readonly Terrain[] = ["wall", "litFloor", "closedDoor", "openDoor", "window", "hidingSpot"];
const PLACE_VALUES = [1, 6, 36];

const SAME_TILES = ["base64", "base64_external", "base64_gzip", "base64_zlib", "base64_zstandard"];

/** A map for each base-6 digit of its tiles' ids, so that two files agree only if they hold the very same tiles. */
function fingerprint(path: string): GameMap[] {
  return PLACE_VALUES.map((placeValue) =>
    readMapFile(path, {
      defaultTerrain: "floor",
      terrainOf: ({ id }) => DIGITS[Math.floor(id / placeValue) % DIGITS.length],
    }),
  );
}

const rsTiled = (corpus: string, name: string): string => join(corpus, "tiled/rs-tiled", `tiled_${name}.tmx`);

const isHexagonal = (path: string): boolean =>
  /"orientation":\s*"hexagonal"|="hexagonal"/.test(readFileSync(path, "utf8"));

const tiledMaps = (corpus: string): string[] => filesIn(join(corpus, "tiled"), /\.tmx$|map\.json$/);

export const tiledChecks: readonly Check[] = [
  {
    title: "Tiled: wallLayer gives a wall for each tile of the CSV",
    run(corpus) {
      const path = rsTiled(corpus, "csv");
      const lines = readFileSync(path, "utf8").match(/^\d[\d,]*/gm) ?? [];
      const rows = lines.map((line) => line.replace(/(\d+),?/g, (_, id: string) => (id === "0" ? "." : "#")));
      assert.deepEqual(readMapFile(path, { wallLayer: "Tile Layer 1" }).rows, rows);
      return `${rows.length} rows`;
    },
  },
  {
    title: "Tiled: the encodings of one map agree, and other maps differ from it",
    run(corpus) {
      const csv = fingerprint(rsTiled(corpus, "csv"));
      for (const name of SAME_TILES) assert.deepEqual(fingerprint(rsTiled(corpus, name)), csv, `${name} differs.`);
      for (const name of ["xml", "base64_zlib_infinite"]) {
        assert.notDeepEqual(fingerprint(rsTiled(corpus, name)), csv, `${name} does not differ.`);
      }
      return `${SAME_TILES.length + 1} files`;
    },
  },
  {
    title: "Tiled: each JSON map agrees with its TMX",
    run(corpus) {
      const paths = filesIn(join(corpus, "tiled/pytiled"), /map\.json$/).filter((path) => !isHexagonal(path));
      for (const path of paths) {
        assert.deepEqual(fingerprint(path), fingerprint(path.replace(/json$/, "tmx")), `${path} differs.`);
      }
      return `${paths.length} pairs`;
    },
  },
  {
    title: "Tiled: a map that follows no convention is read to the end, and refused for having no walls",
    run(corpus) {
      const paths = tiledMaps(corpus).filter((path) => !isHexagonal(path));
      for (const path of paths) assert.throws(() => readMapFile(path), /found no walls/, path);
      return `${paths.length} files`;
    },
  },
  {
    title: "Tiled: a hexagonal map is refused by name",
    run(corpus) {
      const paths = tiledMaps(corpus).filter(isHexagonal);
      assert(paths.length > 0, "There is no hexagonal map.");
      for (const path of paths) assert.throws(() => readMapFile(path), /orientation is "hexagonal"/, path);
      return `${paths.length} files`;
    },
  },
];
