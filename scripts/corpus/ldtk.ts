import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { fileURLToPath } from "node:url";
import type { GameMap } from "wardlight";
import { type Check, filesIn, readMapFile } from "./check.js";

const EXAMPLE = fileURLToPath(new URL("../../examples/maps/manor.ldtk", import.meta.url));

interface RawLayer {
  readonly __identifier: string;
  readonly __type: string;
  readonly intGridCsv?: readonly number[];
  readonly intGrid?: readonly { readonly coordId: number }[];
  readonly entityInstances: readonly { readonly __identifier: string; readonly __grid: readonly number[] }[];
}

interface RawLevel {
  readonly identifier: string;
  readonly externalRelPath?: string;
  readonly layerInstances: readonly RawLayer[] | null;
}

interface RawProject {
  readonly levels: readonly RawLevel[];
  readonly worlds?: readonly RawProject[];
}

const readJson = <Content>(path: string): Content => JSON.parse(readFileSync(path, "utf8"));

const levelsOf = ({ levels, worlds = [] }: RawProject): RawLevel[] => [...levels, ...worlds.flatMap(levelsOf)];

const indexesOf = <Item>(items: readonly Item[], wanted: (item: Item) => boolean): number[] =>
  items.flatMap((item, index) => (wanted(item) ? [index] : []));

const wallsOf = (map: GameMap): number[] => indexesOf([...map.rows.join("")], (symbol) => symbol === "#");

/** Holds one level against the cells and the entities' own `__grid`, which the library does not read. */
function checkLevel(path: string, { identifier, externalRelPath = "", layerInstances }: RawLevel): void {
  const layers = layerInstances ?? readJson<RawLevel>(join(dirname(path), externalRelPath)).layerInstances ?? [];
  const grid = layers.find(({ __type }) => __type === "IntGrid");
  assert(grid !== undefined, `${identifier} has no IntGrid layer.`);
  const map = readMapFile(path, { level: identifier, wallLayer: grid.__identifier });
  const filled = grid.intGrid?.map(({ coordId }) => coordId) ?? indexesOf(grid.intGridCsv ?? [], (value) => value > 0);
  assert.deepEqual(wallsOf(map), filled, `The walls of ${identifier} differ.`);
  const entities = layers.flatMap((layer) => layer.entityInstances).filter((entity) => entity.__identifier !== "Door");
  assert.deepEqual(
    map.markers.map(({ name, position }) => [name.toLowerCase(), position.x, position.y]),
    entities.map(({ __identifier, __grid }) => [__identifier.toLowerCase(), ...__grid]),
  );
}

/** The path of every field, with the items of a list taken as one. */
function fieldsOf(value: unknown, path = ""): string[] {
  if (Array.isArray(value)) return value.flatMap((item) => fieldsOf(item, `${path}[]`));
  if (typeof value !== "object" || value === null) return [];
  return Object.entries(value).flatMap(([key, member]) => [`${path}.${key}`, ...fieldsOf(member, `${path}.${key}`)]);
}

export const ldtkChecks: readonly Check[] = [
  {
    title: "LDtk: every level has its walls and markers where the file says",
    run(corpus) {
      const paths = filesIn(join(corpus, "ldtk"), /\.ldtk$/);
      const levels = paths.flatMap((path) => levelsOf(readJson(path)).map((level) => ({ path, level })));
      for (const { path, level } of levels) checkLevel(path, level);
      return `${levels.length} levels of ${paths.length} projects`;
    },
  },
  {
    title: "LDtk: the conventions find the walls of external levels and of the older intGrid",
    run(corpus) {
      const projects = Object.entries({ "SeparateLevelFiles.ldtk": "IntGrid", "old-0.5.0-demo.ldtk": "Collisions" });
      for (const [name, wallLayer] of projects) {
        const path = join(corpus, "ldtk", name);
        assert.deepEqual(readMapFile(path, { level: 0 }), readMapFile(path, { level: 0, wallLayer }));
      }
      return `${projects.length} projects`;
    },
  },
  {
    title: "LDtk: the top-down sample needs no option but its level",
    run(corpus) {
      const path = join(corpus, "ldtk/Typical_TopDown_example.ldtk");
      assert.throws(() => readMapFile(path), /The levels are "World_Level_0", "World_Level_1", "World_Level_2"/);
      const map = readMapFile(path, { level: "World_Level_0" });
      assert.deepEqual([map.width, map.height, wallsOf(map).length], [32, 16, 200]);
      assert(map.rows.some((row) => row.includes("+")) && map.markers.some(({ name }) => name === "player"));
      return "32×16, 200 walls, doors and a player";
    },
  },
  {
    title: "LDtk: the example has the fields that LDtk 1.5.3 writes, and no others",
    run(corpus) {
      const saved = new Set(fieldsOf(readJson(join(corpus, "ldtk/Typical_TopDown_example.ldtk"))));
      const ours = new Set(fieldsOf(readJson(EXAMPLE)));
      const holderOf = (field: string): string => field.replace(/\.[^.]*$/, "");
      const holders = new Set([...ours].map(holderOf));
      // The header says which program wrote the file, and is no part of LDtk's schema.
      saved.delete(".__header__");
      assert.deepEqual(ours, new Set([...saved].filter((field) => holders.has(holderOf(field)))));
      return `${ours.size} fields`;
    },
  },
];
