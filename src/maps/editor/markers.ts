import type { Marker, Region } from "../../index.js";
import { nameSchema } from "../../kernel/scalars.js";
import { checkPart, invalidMap } from "../fault.js";
import { outside } from "./layout.js";
import type { Feature } from "./objects.js";

type Marking = Pick<Feature, "marker" | "position" | "place" | "isNameless" | "mayBeStray">;

/**
 * The markers that are on the map, in its coordinates. Designers park spare objects beside a map, and leave nameless
 * ones there by a stray click, so only a start or an exit that would be missed is a fault.
 */
export function placeMarkers(markings: readonly Marking[], bounds: Region): Marker[] {
  const isInside = ({ position: { x, y } }: Marking): boolean =>
    x >= bounds.x && y >= bounds.y && x < bounds.x + bounds.width && y < bounds.y + bounds.height;
  const placed = new Set(markings.filter(isInside).map(({ marker }) => marker));
  return markings.flatMap((marking) => {
    const { marker: name, place, isNameless, mayBeStray } = marking;
    if (name === undefined) return [];
    const [x, y] = [marking.position.x - bounds.x, marking.position.y - bounds.y];
    if (isInside(marking)) return [{ name: checkPart(nameSchema, name, `${place}: name`), position: { x, y } }];
    if ((name !== "player" && name !== "exit") || mayBeStray || (isNameless && placed.has(name))) return [];
    throw invalidMap(place, `the ${name} at tile (${x}, ${y}) is ${outside(bounds)}`);
  });
}
