import * as z from "zod/mini";
import { type Offset, offsetSchema, type Position, positionSchema, shifted } from "../grid/position.js";
import { slideAmong } from "../grid/slide.js";
import { GROUND } from "../grid/terrain.js";
import { numberBetween } from "../kernel/scalars.js";
import { check } from "../kernel/validate.js";
import { BODY_TILES } from "../model/knobs/world.js";
import { defaultConfig } from "../model/parse-config.js";
import { type Ground, traitsOn } from "./ground.js";

/** The options of `slide`. */
export interface SlideOptions {
  /** The body's. By default `players.radiusTiles` of a state, and for other ground that knob's default. */
  readonly radiusTiles?: number;
}

const optionsSchema = z.strictObject({ radiusTiles: z.optional(numberBetween(BODY_TILES.min, BODY_TILES.max)) });

/**
 * Where `walkPlayer` would end, over terrain alone: a closed door is a wall, and monsters do not count. It is the same
 * code, so a client predicts its own walk to the bit.
 *
 * @example
 * predicted = slide(memory, predicted, by);
 */
export function slide(ground: Ground, from: Position, by: Offset, options: SlideOptions = {}): Position {
  const start = check(positionSchema, from, "slide: from");
  const offset = check(offsetSchema, by, "slide: by");
  const { radiusTiles } = check(optionsSchema, options, "slide");
  const traitsAt = traitsOn(ground, "slide");
  if (traitsAt === null) return shifted(start, offset);
  const { players } = "config" in ground ? ground.config : defaultConfig;
  return slideAmong((x, y) => (traitsAt(x, y) & GROUND) === 0, start, offset, radiusTiles ?? players.radiusTiles);
}
