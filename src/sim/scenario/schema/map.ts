import * as z from "zod";
import { limits } from "../../../index.js";
import { data, MOST_CHOICES, name, position, quickToRefuse } from "./parts.js";

const terrain = z.enum(["floor", "litFloor", "wall", "closedDoor", "openDoor", "window", "hidingSpot", "lockedDoor"]);
const rows = quickToRefuse(z.array(z.string())).describe("A drawing, one string a row.");
const room = z.strictObject({
  id: name,
  kind: name.optional(),
  x: z.int(),
  y: z.int(),
  width: z.int(),
  height: z.int(),
  ambient: z.int().min(0).max(255).describe("The brightness of its floor.").optional(),
});

const names = z.union([z.string(), quickToRefuse(z.array(z.string()))]);
const tileId = z.int().min(0);
const tileLegendEntry = z.strictObject({
  terrain: terrain.describe("What the tiles that fit all the other fields are."),
  layer: names.describe("The layer or group that they are on.").optional(),
  tileset: names.describe("Their tileset's name.").optional(),
  id: z
    .union([tileId, quickToRefuse(z.array(tileId))])
    .describe("Their ids in the tileset, from 0, or IntGrid values.")
    .optional(),
  name: names.describe("Their class in Tiled, or the name of the IntGrid value.").optional(),
  hasCollisionShapes: z.boolean().describe("Whether they have shapes in Tiled's collision editor.").optional(),
});

const marker = z.strictObject({
  name,
  position,
  kind: name.describe("Its class, for a ruleset to read.").optional(),
  data,
  path: quickToRefuse(z.array(position).min(1).max(limits.patrolTiles))
    .describe("The tiles of a patrol that names it.")
    .optional(),
});

const markers = quickToRefuse(z.array(marker)).describe("Markers to add, such as player and exit.").optional();

export const mapSourceSchema = z
  .strictObject({
    file: z.string().min(1).describe("An ASCII, MovingAI, Tiled or LDtk file, relative to the scenario.").optional(),
    text: z.union([z.string(), rows]).describe("The map itself.").optional(),
    generate: name.describe("One of the module's maps: a function that makes a new one for each run.").optional(),
    markers,
    legend: z
      .record(z.string(), z.union([terrain, z.strictObject({ terrain: terrain.optional(), marker: name.optional() })]))
      .describe("Characters to add to a drawing or to redefine.")
      .optional(),
    rooms: quickToRefuse(z.array(room)).describe("Rectangles with ambient light.").optional(),
    wallLayer: names.describe("The layers on which any tile is a wall.").optional(),
    tileLegend: quickToRefuse(z.array(tileLegendEntry))
      .describe("The terrain of Tiled or LDtk tiles. The first entry that fits a tile counts.")
      .optional(),
    level: z
      .union([z.string(), z.int(), quickToRefuse(z.array(z.string()))])
      .describe("The LDtk level, or the group or groups of a Tiled map that are one floor.")
      .optional(),
    defaultTerrain: terrain.describe("The terrain where an editor's map gives none.").optional(),
    lockedDoors: z
      .boolean()
      .describe("With false, a door that an editor's map calls locked is only closed.")
      .optional(),
  })
  .refine(
    ({ file, text, generate }) => [file, text, generate].filter((each) => each !== undefined).length === 1,
    "give either file or text, or else generate or oneOf.",
  )
  .refine(
    ({ generate, markers, ...others }) => generate === undefined || Object.keys(others).length === 0,
    "a generated map takes only markers. Let the generator see to the rest.",
  );

export function mapChoicesSchema<Choice extends z.ZodType>(choice: Choice) {
  return z.strictObject({
    oneOf: quickToRefuse(z.array(choice).min(1).max(MOST_CHOICES)).describe("Each run draws one of these maps."),
    markers,
  });
}

const oneMap = [z.string().describe("A drawing, or a file's name."), rows, mapSourceSchema] as const;

export const mapField = z.union([...oneMap, mapChoicesSchema(z.union(oneMap))]).nonoptional();
