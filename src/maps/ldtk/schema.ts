import * as z from "zod";
import { numberBetween, wholeBetween } from "../../kernel/scalars.js";
import { longList } from "../cells.js";

const FARTHEST = 1e9;

const pixels = numberBetween(-FARTHEST, FARTHEST);
const count = wholeBetween(0, FARTHEST);
const positive = wholeBetween(1, FARTHEST);
const pair = z.tuple([pixels, pixels]);
const uid = z.int();

/** LDtk writes null, or in older versions nothing, for a list that does not apply. */
function listOf<Item extends z.ZodType>(item: Item): z.ZodType<z.output<Item>[]> {
  return z.preprocess((list) => list ?? [], z.array(item));
}

const definitionsSchema = z.object({
  layers: listOf(
    z.object({
      uid,
      intGridValues: listOf(
        z.object({ value: count.optional(), identifier: z.string().nullish(), groupUid: uid.nullish() }),
      ),
      intGridValuesGroups: listOf(z.object({ uid, identifier: z.string().nullish() })),
    }),
  ),
  entities: listOf(
    z.object({
      uid,
      width: count.optional(),
      height: count.optional(),
      pivotX: pixels.default(0),
      pivotY: pixels.default(0),
    }),
  ),
  tilesets: listOf(
    z.object({
      uid,
      identifier: z.string().optional(),
      enumTags: listOf(z.object({ enumValueId: z.string(), tileIds: z.array(count) })),
    }),
  ),
});

export const levelSchema = z.object({
  identifier: z.string().default(""),
  iid: z.string().optional(),
  pxWid: positive.optional(),
  pxHei: positive.optional(),
  externalRelPath: z.string().nullish(),
  layerInstances: longList.nullish(),
});

export const projectSchema = z.object({
  defs: definitionsSchema.default({ layers: [], entities: [], tilesets: [] }),
  defaultGridSize: positive.optional(),
  levels: listOf(levelSchema),
  worlds: listOf(z.object({ identifier: z.string(), levels: listOf(levelSchema) })),
});

export const layerSchema = z.object({
  __identifier: z.string(),
  __type: z.enum(["IntGrid", "Entities", "Tiles", "AutoLayer"]),
  __cWid: count,
  __cHei: count,
  __gridSize: positive,
  __pxTotalOffsetX: pixels.optional(),
  __pxTotalOffsetY: pixels.optional(),
  pxOffsetX: pixels.default(0),
  pxOffsetY: pixels.default(0),
  __tilesetDefUid: uid.nullish(),
  layerDefUid: uid.optional(),
  intGridCsv: longList.optional(),
  intGrid: longList.nullish(),
  gridTiles: longList.default([]),
  autoLayerTiles: longList.default([]),
  entityInstances: longList.default([]),
});

export const oldIntGridCellSchema = z.object({ coordId: count, v: wholeBetween(-1, FARTHEST) });

export const tileSchema = z.object({ px: pair, t: count.default(0) });

export const entitySchema = z.object({
  __identifier: z.string(),
  __pivot: pair.optional(),
  __tags: listOf(z.string()),
  defUid: uid.optional(),
  px: pair,
  width: count.optional(),
  height: count.optional(),
  fieldInstances: listOf(z.object({ __identifier: z.string(), __value: z.unknown().optional() })),
});

export type Definitions = z.output<typeof definitionsSchema>;
export type LdtkProject = z.output<typeof projectSchema>;
export type LdtkLevel = z.output<typeof levelSchema>;
export type LdtkLayer = z.output<typeof layerSchema>;
