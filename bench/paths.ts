import { readFileSync } from "node:fs";
import { basename } from "node:path";
import * as ROT from "rot-js";
import { createGame, findPath, type GameState, type Position } from "wardlight";
import { readMap } from "wardlight/maps";
import { cave, dungeon, type Floor, field, floorOf, maze, sample } from "./floors.js";
import { type Race, type Row, race, speedRow } from "./measure.js";

const ROUTES = 20;
const TARGET = 10;
const PEER = "`ROT.Path.AStar`, which cuts corners";

/** On generated maps, or on `mapFiles` if there are any. */
export function* pathRows(mapFiles: readonly string[]): Generator<Row> {
  const floors =
    mapFiles.length > 0
      ? mapFiles.map((file) => floorOf(basename(file), readMap(readFileSync(file, "utf8"))))
      : [dungeon(80, 50), cave(128, 128), cave(256, 256), maze(101, 101), field(128, 128)];
  const races = floors.map(raceOn);
  const ratios = races.map(({ ratio }) => ratio);
  const mean = Math.exp(ratios.reduce((sum, ratio) => sum + Math.log(ratio), 0) / ratios.length);
  const each = floors.map(({ name }, index) => `${name} ${ratios[index].toFixed(0)}×`).join(", ");
  yield {
    work: `\`findPath\`: ${ROUTES} routes a map, geometric mean (${each})`,
    against: PEER,
    figure: `${mean.toFixed(1)}×`,
    target: `≥ ${TARGET}×`,
    met: mean >= TARGET,
  };
  const open = floors.findIndex(({ name }) => name.endsWith(" field"));
  if (open >= 0) yield speedRow(`\`findPath\`: open ground, ${floors[open].name}`, PEER, races[open], ROUTES, TARGET);
}

function raceOn(floor: Floor): Race {
  const state = createGame({ seed: 1, map: floor.map });
  const routes = pickRoutes(floor, state);
  const keep = (tiles: Position[]) => (x: number, y: number) => tiles.push({ x, y });
  return race(
    () => () => {
      for (const [from, to] of routes) findPath(state, from, to);
    },
    () => () => {
      for (const [from, to] of routes) new ROT.Path.AStar(to.x, to.y, floor.isOpen).compute(from.x, from.y, keep([]));
    },
    5,
  );
}

function pickRoutes(floor: Floor, state: GameState): Position[][] {
  const routes: Position[][] = [];
  while (routes.length < ROUTES) {
    const [from, to] = sample(floor.openTiles, 2);
    if (findPath(state, from, to) !== null) routes.push([from, to]);
  }
  return routes;
}
