import * as z from "zod/mini";
import { listOf } from "../../kernel/collections.js";
import { numberBetween, wholeBetween } from "../../kernel/scalars.js";
import { longList } from "../cells.js";

const FARTHEST = 1e9;

const pixels = numberBetween(-FARTHEST, FARTHEST);
const count = wholeBetween(0, FARTHEST);
const positive = wholeBetween(1, FARTHEST);
const pair = z.tuple([pixels, pixels]);
const uid = z.int();

/** LDtk writes null, or in older versions nothing, for a list that does not apply. */
function listOrNone<Item extends z.ZodMiniType>(item: Item): z.ZodMiniType<z.output<Item>[]> {
  return z.pipe(
    z.transform((list): unknown => list ?? []),
    listOf(item),
  );
}

const definitionsSchema = z.object({
  layers: listOrNone(
    z.object({
      uid,
      intGridValues: listOrNone(
        z.object({ value: z.optional(count), identifier: z.nullish(z.string()), groupUid: z.nullish(uid) }),
      ),
      intGridValuesGroups: listOrNone(z.object({ uid, identifier: z.nullish(z.string()) })),
      tilePivotX: z._default(pixels, 0),
      tilePivotY: z._default(pixels, 0),
    }),
  ),
  entities: listOrNone(
    z.object({
      uid,
      fieldDefs: listOrNone(z.object({ identifier: z.nullish(z.string()), editorDisplayMode: z.nullish(z.string()) })),
      width: z.optional(count),
      height: z.optional(count),
      pivotX: z._default(pixels, 0),
      pivotY: z._default(pixels, 0),
    }),
  ),
  tilesets: listOrNone(
    z.object({
      uid,
      identifier: z.optional(z.string()),
      tileGridSize: z.optional(count),
      enumTags: listOrNone(z.object({ enumValueId: z.string(), tileIds: listOf(count) })),
    }),
  ),
});

export const levelSchema = z.object({
  identifier: z._default(z.string(), ""),
  iid: z.optional(z.string()),
  pxWid: z.optional(positive),
  pxHei: z.optional(positive),
  externalRelPath: z.nullish(z.string()),
  layerInstances: z.nullish(longList),
});

export const projectSchema = z.object({
  defs: z._default(definitionsSchema, { layers: [], entities: [], tilesets: [] }),
  defaultGridSize: z.optional(positive),
  levels: listOrNone(levelSchema),
  worlds: listOrNone(z.object({ identifier: z.string(), levels: listOrNone(levelSchema) })),
});

export const layerSchema = z.object({
  __identifier: z.string(),
  __type: z.enum(["IntGrid", "Entities", "Tiles", "AutoLayer"]),
  __cWid: count,
  __cHei: count,
  __gridSize: positive,
  __pxTotalOffsetX: z.optional(pixels),
  __pxTotalOffsetY: z.optional(pixels),
  pxOffsetX: z._default(pixels, 0),
  pxOffsetY: z._default(pixels, 0),
  __tilesetDefUid: z.nullish(uid),
  layerDefUid: z.optional(uid),
  intGridCsv: z.optional(longList),
  intGrid: z.nullish(longList),
  gridTiles: z._default(longList, []),
  autoLayerTiles: z._default(longList, []),
  entityInstances: z._default(longList, []),
});

export const oldIntGridCellSchema = z.object({ coordId: count, v: wholeBetween(-1, FARTHEST) });

export const tileSchema = z.object({ px: pair, t: z._default(count, 0) });

/** The value of a field of the type `Array<Point>`, in the cells of its entity's layer. An item that is not set is null. */
export const pointsSchema = listOrNone(z.nullable(z.object({ cx: pixels, cy: pixels })));

export const entitySchema = z.object({
  __identifier: z.string(),
  __pivot: z.optional(pair),
  __tags: listOrNone(z.string()),
  defUid: z.optional(uid),
  px: pair,
  width: z.optional(count),
  height: z.optional(count),
  fieldInstances: listOrNone(
    z.object({ __identifier: z.string(), __type: z.optional(z.string()), __value: z.optional(z.unknown()) }),
  ),
});

export type LdtkDefinitions = z.output<typeof definitionsSchema>;
export type LdtkProject = z.output<typeof projectSchema>;
export type LdtkLevel = z.output<typeof levelSchema>;
export type LdtkEntity = z.output<typeof entitySchema>;
export type LdtkLayer = z.output<typeof layerSchema>;
