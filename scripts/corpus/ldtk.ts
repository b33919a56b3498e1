import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import type { GameMap } from "wardlight";
import { type Check, filesIn, readMapFile } from "./check.js";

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
];
