import { area, overlap } from "../../grid/region.js";
import { show } from "../../kernel/text.js";
import type { Spend } from "../budget.js";
import { invalidMap, MOST_NAMES_LISTED } from "../fault.js";
import { type Canvas, createCanvas, terrainOn } from "./canvas.js";
import { type FeatureLayer, finestCell, hasWalls, type Layout, layOut } from "./layout.js";
import type { Meaning } from "./meaning.js";
import { paintFeature } from "./objects.js";
import { eachPatch, paintLayer, type SurveyedLayer } from "./tiles.js";

/** How many of a layer's cells of wall there are, and how many have another layer's wall under a part or all of them. */
interface Agreement {
  readonly cells: number;
  readonly partly: number;
  readonly wholly: number;
}

/**
 * Maps often hold their walls twice, once as art and once for collisions, and the art may cover doorways that a body
 * can pass. So where a layer of wall art mostly lies over a collision layer, only the collisions count. Other walls add
 * up.
 */
export function withoutDuplicateWalls(layout: Layout, spend: Spend): Layout {
  const { map, tileLayers, objectLayers } = layout;
  const collisions = [...tileLayers, ...objectLayers].filter((each) => each.rule.holdsCollisions && hasWalls(each));
  if (collisions.length === 0) {
    checkGridsAgree(layout, spend);
    return layout;
  }
  const grids = new Set(collisions.flatMap(({ layer }) => (layer.kind === "tiles" ? [layer.cell.width] : [])));
  let canvas: Canvas | undefined;
  const settled = tileLayers.map((surveyed) => {
    const { layer, rule, meanings } = surveyed;
    const hasOtherGrid = grids.size > 0 && !grids.has(layer.cell.width);
    const mayGiveWay = (meaning: Meaning): boolean => isGuessedWall(meaning) && (hasOtherGrid || !meaning.blocks);
    if (rule.holdsCollisions || ![...meanings.values()].some(mayGiveWay)) return surveyed;
    canvas ??= painted(createCanvas(layout.bounds), collisions, layout, spend);
    const { cells, partly } = agreementOf(surveyed, mayGiveWay, canvas, layout, spend);
    const isArt = 2 * partly >= cells || (hasOtherGrid && rule.layerTerrain !== "wall");
    if (!isArt) return surveyed;
    const kept = [...meanings].map(([value, meaning]) => [value, mayGiveWay(meaning) ? {} : meaning] as const);
    return { ...surveyed, meanings: new Map<number, Meaning>(kept) };
  });
  // Art on a finer grid no longer says how large a tile is.
  const keepsGrid = finestCell(settled)?.width === finestCell(tileLayers)?.width;
  return keepsGrid ? { ...layout, tileLayers: settled } : layOut(map, settled, objectLayers);
}

/** A wall by the conventions. What an option calls a wall always is one. */
function isGuessedWall({ terrain, source }: Meaning): boolean {
  return terrain === "wall" && source !== "option";
}

/**
 * Throws if the walls of a coarse layer would thicken those of a finer one,
 * and no collision layer says which are right.
 */
function checkGridsAgree(layout: Layout, spend: Spend): void {
  const walled = layout.tileLayers.filter(hasWalls).sort((a, b) => a.layer.cell.width - b.layer.cell.width);
  let canvas: Canvas | undefined;
  let finer = 0;
  for (const surveyed of walled) {
    for (; walled[finer].layer.cell.width < surveyed.layer.cell.width; finer++) {
      canvas = painted(canvas ?? createCanvas(layout.bounds), [walled[finer]], layout, spend);
    }
    if (canvas === undefined) continue;
    const { cells, partly, wholly } = agreementOf(surveyed, isGuessedWall, canvas, layout, spend);
    if (partly > 0 && wholly < cells) throw gridsDisagree(surveyed, walled[0]);
  }
}

function gridsDisagree({ layer, meanings }: SurveyedLayer, { layer: finer }: SurveyedLayer): Error {
  const ids = [...meanings].flatMap(([value, meaning]) => (isGuessedWall(meaning) ? [value] : []));
  const listed = ids.sort((a, b) => a - b).slice(0, MOST_NAMES_LISTED);
  const entry = `{ layer: ${show(layer.name)}, id: [${listed.join(", ")}], terrain: "floor" }`;
  const fault = `its walls of ${layer.cell.width} px lie over walls of a finer grid, as on ${show(finer.name)}, and differ from them.`;
  const fix = `If they are only art, set the option tileLegend to [${entry}]. If they count too, put "wall" there for "floor".`;
  return invalidMap(layer.place, `${fault} ${fix}`);
}

function painted(
  canvas: Canvas,
  layers: readonly (SurveyedLayer | FeatureLayer)[],
  { tile }: Layout,
  spend: Spend,
): Canvas {
  for (const each of layers) {
    if ("features" in each) for (const feature of each.features) paintFeature(canvas, feature, spend);
    else paintLayer(canvas, each, tile, spend);
  }
  return canvas;
}

function agreementOf(
  surveyed: SurveyedLayer,
  isWall: (meaning: Meaning) => boolean,
  canvas: Canvas,
  { tile }: Layout,
  spend: Spend,
): Agreement {
  let [cells, partly, wholly] = [0, 0, 0];
  eachPatch(surveyed, tile, spend, (patch, meaning) => {
    const inside = overlap(patch, canvas);
    if (!isWall(meaning) || area(inside) === 0) return;
    let walls = 0;
    for (let y = inside.y; y < inside.y + inside.height; y++) {
      for (let x = inside.x; x < inside.x + inside.width; x++) {
        if (terrainOn(canvas, x - canvas.x, y - canvas.y) === "wall") walls++;
      }
    }
    cells++;
    if (walls > 0) partly++;
    if (walls === area(inside)) wholly++;
  });
  return { cells, partly, wholly };
}
