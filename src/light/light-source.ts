import { coneOf, type Facing } from "../grid/cone.js";
import { type Position, tileOf } from "../grid/position.js";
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

export function sourceOf({
  origin: { position },
  beam: { radius, intensity, color, cone },
  flickers,
}: Light): LightSource {
  return {
    position,
    radius,
    intensity,
    color,
    flickers,
    ...(cone && { coneDegrees: cone.degrees, facing: cone.facing }),
  };
}

export function shineOf({ position, radius, intensity, color, flickers, coneDegrees, facing }: LightSource): Shine {
  const cone = coneDegrees === undefined ? undefined : coneOf(coneDegrees, facing);
  return { ...tileOf(position), beam: { radius, intensity, color, cone }, flickers };
}
