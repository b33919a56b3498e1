import * as z from "zod";
import type { Config } from "../../../../index.js";

export const tacticsSchema = z.object({
  sageAt: z
    .enum(["warning", "chase"])
    .default("warning")
    .describe("It burns sage to cancel a warning, or to blind a hunter that is upon it."),
  crucifixAt: z
    // Stored scenarios may say "warning". It is read as "haunt", since a warning is too late to place a crucifix.
    .preprocess((value) => (value === "warning" ? "haunt" : value), z.enum(["haunt", "once"]))
    .default("haunt")
    .describe("It keeps a crucifix in the middle of the entity's haunt, or leaves it where it first saw the entity."),
  flee: z.enum(["far", "hide"]).default("far").describe("In a hunt it runs far from the haunt, or to a hiding spot."),
});

export type Tactics = z.output<typeof tacticsSchema>;

/** The ranges and times that a warden plans with. A view holds no knobs, so they are worked out before the run. */
export interface Briefing {
  readonly crucifixRadiusTiles: number;
  readonly crucifixReachTiles: number;
  readonly saltReachTiles: number;
  readonly blindMs: number;
  readonly sageHoldMs: number;
  /** The length of the warning before a hunt. */
  readonly warningMs: number;
  /** The time at the start of a hunt in which nobody is killed. */
  readonly graceMs: number;
  /** How far from its home a hunter can find a player: its search range plus its detection range. */
  readonly huntingGroundTiles: number;
  readonly walkTilesPerMs: number;
}

/** The warden stays this far inside its reach, so that rounding never gets an action refused. */
const REACH_MARGIN_METERS = 0.1;

/** The warden does not know an entity's kind, so where kinds differ it plans for the worst. */
export function briefingOf({ protection: { crucifix, sage, salt }, hunt, entities, pace, world }: Config): Briefing {
  const kinds = Object.values(entities);
  const tiles = (meters: number): number => meters / world.metersPerTile;
  // A kind that no crucifix stops has no bearing on where to put one.
  const radiusFactors = kinds.map((kind) => kind.crucifixRadiusFactor).filter((factor) => factor > 0);
  return {
    crucifixRadiusTiles: tiles(crucifix.radiusMeters * Math.min(1, ...radiusFactors)),
    crucifixReachTiles: tiles(Math.max(0, crucifix.reachMeters - REACH_MARGIN_METERS)),
    saltReachTiles: tiles(Math.max(0, salt.reachMeters - REACH_MARGIN_METERS)),
    blindMs: sage.blindMs,
    sageHoldMs: sage.preventionMs * Math.max(0, ...kinds.map((kind) => kind.sagePreventionFactor)),
    warningMs: hunt.warningMs,
    graceMs: hunt.graceMs,
    huntingGroundTiles: tiles(Math.max(0, ...kinds.map((kind) => kind.searchMeters)) + hunt.detectMeters),
    walkTilesPerMs: tiles(pace.walkMetersPerSecond) / 1000,
  };
}
