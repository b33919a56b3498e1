import * as z from "zod/mini";
import { coneOf, type Facing, FULL_CIRCLE_DEGREES, facingSchema } from "../grid/cone.js";
import { type Position, positionSchema } from "../grid/position.js";
import { outlineFrom } from "../grid/visibility-polygon.js";
import { isRecord } from "../kernel/json.js";
import { numberBetween } from "../kernel/scalars.js";
import { check } from "../kernel/validate.js";
import { type Ground, traitsOn } from "./ground.js";

/** The options of `visibilityPolygon`. A light of a view or of `lightSources` can be passed as it is. */
export interface VisibilityOptions {
  /** The whole angle of a cone, 1 to 360. Without it the outline goes all round. */
  readonly coneDegrees?: number;
  /** Where the cone points: east by default. */
  readonly facing?: Facing;
}

const radiusSchema = numberBetween(0, 1e9);
const optionsShape = {
  coneDegrees: z.optional(numberBetween(1, FULL_CIRCLE_DEGREES)),
  facing: z.optional(facingSchema),
};
const optionsSchema = z.strictObject(optionsShape);
const lightSchema = z.object(optionsShape);

/**
 * The outline of what is seen or lit from an exact point, clockwise on a screen, with straight shadow edges from the
 * corners of tiles. A cone's begins at `origin`. It is for drawing: the rules go by whole tiles.
 *
 * @example
 * for (const light of view.lights) fill(visibilityPolygon(memory, light.position, light.radius, light), light.color);
 */
export function visibilityPolygon(
  ground: Ground,
  origin: Position,
  radiusTiles: number,
  options?: VisibilityOptions,
): Position[] {
  const eye = check(positionSchema, origin, "visibilityPolygon: origin");
  const radius = check(radiusSchema, radiusTiles, "visibilityPolygon: radiusTiles");
  const schema = isRecord(options) && "intensity" in options ? lightSchema : optionsSchema;
  const { coneDegrees, facing }: VisibilityOptions =
    options === undefined ? {} : check(schema, options, "visibilityPolygon");
  const cone = coneDegrees === undefined ? undefined : coneOf(coneDegrees, facing);
  return outlineFrom(traitsOn(ground, "visibilityPolygon"), eye, radius, cone);
}
