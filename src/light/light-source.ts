import { coneOf, type Facing } from "../grid/cone.js";
import { type Position, tileNumber } from "../grid/position.js";
import { copyPoint } from "../kernel/copy.js";
import type { LightStyle } from "../model/config.js";
import type { Light, Shine } from "./sources.js";

/** A light that shines, as a renderer needs it. */
export interface LightSource extends LightStyle {
  readonly position: Position;
  /** True for every torch, and for a light of the host's that was set so. */
  readonly flickers: boolean;
  /** The whole angle of a cone. A round light has neither this nor `facing`. */
  readonly coneDegrees?: number;
  readonly facing?: Facing;
}

/** It shares no object with the state. */
export function sourceOf({
  origin: { position },
  beam: { radius, intensity, color, cone },
  flickers,
}: Light): LightSource {
  return {
    position: copyPoint(position),
    radius,
    intensity,
    color: [color[0], color[1], color[2]],
    flickers,
    ...(cone && { coneDegrees: cone.degrees, facing: copyPoint(cone.facing) }),
  };
}

export function shineOf({ position, radius, intensity, color, flickers, coneDegrees, facing }: LightSource): Shine {
  const cone = coneDegrees === undefined ? undefined : coneOf(coneDegrees, facing);
  return { x: tileNumber(position.x), y: tileNumber(position.y), beam: { radius, intensity, color, cone }, flickers };
}
