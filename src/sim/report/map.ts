import type { GameMap } from "../../index.js";
import { exitsOf } from "../bots/atlas.js";
import { preparedOf } from "../loading/parse.js";
import type { Markup } from "../pages/html.js";
import type { Scenario } from "../scenario/scenario.js";
import type { HeatMap } from "../stats/heat.js";
import { formatCount, formatCounted } from "../words/format.js";
import { figure, section } from "./blocks.js";
import { type FloorPlan, PARTLY_WALL } from "./chart-data.js";

/** More squares than this could not be seen on a page, and would make the file many megabytes. */
const MOST_SQUARES_A_SIDE = 1024;
/**
 * A hiding spot, a locked door, a closed door and a window. A square that holds several shows the first in this list.
 */
const FIXTURES = ["_", "*", "+", "="];

/** `scenario` must be the variant that the heat map was measured on. `scope` is a sentence that says which that is. */
export function mapSection(scenario: Scenario, heatMap: HeatMap | undefined, scope: string | false = false): Markup[] {
  if (heatMap === undefined) return [];
  const deaths = heatMap.deaths.reduce((sum, count) => sum + count, 0);
  const { cellTiles, otherFloors } = heatMap;
  const note = [
    scope,
    otherFloors !== undefined && otherFloorsNote(otherFloors),
    "Warm tiles are lit more of the time.",
    deaths === 0 && (otherFloors ? "Nobody died on it." : "Nobody died."),
    deaths === 1 && `The red disc is the only death${otherFloors ? " on it" : ""}.`,
    deaths > 1 && `A red disc's area follows its share of the ${formatCount(deaths)} deaths.`,
    cellTiles > 1 && `Light and deaths are gathered in squares of ${cellTiles} × ${cellTiles} tiles.`,
  ];
  return [section("Light and deaths", note, figure(floorPlan(scenario, heatMap)))];
}

function otherFloorsNote({ runs, deaths }: NonNullable<HeatMap["otherFloors"]>): string {
  return `This is the scenario's map alone: ${formatCounted(runs, "run")} went on to other floors, with ${formatCounted(deaths, "death")} there.`;
}

function floorPlan(scenario: Scenario, { width, cellTiles, light, deaths }: HeatMap): FloorPlan {
  const { map } = scenario;
  const squareTiles = Math.ceil(Math.max(map.width, map.height) / MOST_SQUARES_A_SIDE);
  return {
    type: "floorPlan",
    rows: squareTiles === 1 ? map.rows : coarseRows(map, squareTiles),
    squareTiles,
    cellTiles,
    cellsAcross: width,
    light,
    deaths,
    starts: preparedOf(scenario).sampleOpenings[0]?.starts ?? [],
    exits: exitsOf(map),
  };
}

function coarseRows({ width, height, rows }: GameMap, side: number): string[] {
  return Array.from({ length: Math.ceil(height / side) }, (_, y) => {
    const strip = rows.slice(y * side, (y + 1) * side);
    const tilesAt = (x: number): string => strip.map((row) => row.slice(x * side, (x + 1) * side)).join("");
    return Array.from({ length: Math.ceil(width / side) }, (_, x) => symbolFor(tilesAt(x))).join("");
  });
}

function symbolFor(tiles: string): string {
  const fixture = FIXTURES.find((symbol) => tiles.includes(symbol));
  if (fixture !== undefined) return fixture;
  if (!tiles.includes("#")) return ".";
  return /[^#]/.test(tiles) ? PARTLY_WALL : "#";
}
