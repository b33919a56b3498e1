import * as z from "zod";
import type { Fault } from "../../index.js";
import { isRecord, own } from "../../kernel/json.js";
import { formatPath, unknownKey } from "../../kernel/validate.js";

/** Finds the keys, at any depth, that a `z.object` would silently drop, such as a mistyped option. */
export function strayKeys(
  schema: z.core.$ZodType | null | undefined,
  value: unknown,
  path: Fault["path"] = [],
): Fault[] {
  const def = (schema as z.core.$ZodTypes | null | undefined)?._zod.def;
  if (def === undefined || typeof value !== "object" || value === null) return [];
  const inMembers = (schemaOf: (key: string) => z.core.$ZodType | null | undefined): Fault[] =>
    Object.entries(value).flatMap(([key, member]) =>
      strayKeys(schemaOf(key), member, [...path, isRecord(value) ? key : Number(key)]),
    );
  if ("innerType" in def) return strayKeys(def.innerType, value, path);
  switch (def.type) {
    case "lazy":
      return strayKeys(def.getter(), value, path);
    case "pipe":
      return strayKeys(def.in, value, path);
    case "union":
      return strayKeys(
        def.options.find((option) => z.safeParse(option, value).success),
        value,
        path,
      );
    case "intersection": {
      const [left, right] = [def.left, def.right].map((side) => strayKeys(side, value, path));
      // A key is lost only if both sides drop it, or drop an object that contains it.
      const isDroppedBy = (side: Fault[], { path: keys }: Fault): boolean =>
        side.some((other) => other.path.every((key, depth) => key === keys[depth]));
      const lost = [...left, ...right].filter((fault) => isDroppedBy(left, fault) && isDroppedBy(right, fault));
      return [...new Map(lost.map((fault) => [formatPath(fault.path), fault])).values()];
    }
    case "array":
      return inMembers(() => def.element);
    case "tuple":
      return inMembers((index) => def.items[Number(index)] ?? def.rest);
    case "record":
      return inMembers(() => def.valueType);
    case "object": {
      const known = Object.keys(def.shape);
      const strays = def.catchall === undefined && isRecord(value) ? Object.entries(value) : [];
      return [
        ...strays
          .filter(([key]) => !known.includes(key))
          .map(([key, member]) => ({ path: [...path, key], message: unknownKey(key, member, known) })),
        ...inMembers((key) => own(def.shape, key) ?? def.catchall),
      ];
    }
    default:
      return [];
  }
}
