import type { Point } from "../editor/shape.js";
import type { LdtkDefinitions } from "./schema.js";

type ByUid<Value> = ReadonlyMap<number | null | undefined, Value>;

interface IntGridValue {
  readonly name?: string;
  readonly group?: string;
}

interface Tileset {
  readonly name?: string;
  readonly tileSide?: number;
  readonly tagsOfTile: ReadonlyMap<number, ReadonlySet<string>>;
}

export type EntityDefinition = Omit<LdtkDefinitions["entities"][number], "fieldDefs"> & {
  /** For each field, how the editor draws it. */
  readonly displayModes: ReadonlyMap<unknown, string | null | undefined>;
};

/** A project's definitions, indexed once, since every entity and kind of tile looks itself up in them. */
export interface Definitions {
  /** The file is a level without its project. */
  readonly areMissing: boolean;
  /** For each layer. */
  readonly intGridValues: ByUid<ReadonlyMap<number, IntGridValue>>;
  /** For each layer, the point that a tile's picture shares with its cell, from 0 to 1 on each axis. */
  readonly tilePivots: ByUid<Point>;
  readonly tilesets: ByUid<Tileset>;
  readonly entities: ByUid<EntityDefinition>;
}

export function indexDefinitions({ layers, tilesets, entities }: LdtkDefinitions, areMissing: boolean): Definitions {
  return {
    areMissing,
    intGridValues: new Map(layers.map((layer) => [layer.uid, valuesOf(layer)])),
    tilePivots: new Map(layers.map(({ uid, tilePivotX: x, tilePivotY: y }) => [uid, { x, y }])),
    tilesets: new Map(tilesets.map((tileset) => [tileset.uid, tilesetOf(tileset)])),
    entities: new Map(entities.map((entity) => [entity.uid, entityOf(entity)])),
  };
}

function entityOf({ fieldDefs, ...entity }: LdtkDefinitions["entities"][number]): EntityDefinition {
  return { ...entity, displayModes: new Map(fieldDefs.map((field) => [field.identifier, field.editorDisplayMode])) };
}

function valuesOf(layer: LdtkDefinitions["layers"][number]): Map<number, IntGridValue> {
  const groups: ByUid<string | undefined> = new Map(
    layer.intGridValuesGroups.map(({ uid, identifier }) => [uid, identifier ?? undefined]),
  );
  return new Map(
    // Before values could be reordered they had no number but their place in the list.
    layer.intGridValues.map(({ value, identifier, groupUid }, index) => [
      value ?? index + 1,
      { name: identifier ?? undefined, group: groups.get(groupUid) },
    ]),
  );
}

function tilesetOf({ identifier, tileGridSize, enumTags }: LdtkDefinitions["tilesets"][number]): Tileset {
  const tagsOfTile = new Map<number, Set<string>>();
  for (const { enumValueId, tileIds } of enumTags) {
    for (const id of tileIds) tagsOfTile.set(id, (tagsOfTile.get(id) ?? new Set<string>()).add(enumValueId));
  }
  return { name: identifier, tileSide: tileGridSize, tagsOfTile };
}
