import * as z from "zod";

export const tacticsSchema = z.object({
  sageAt: z
    .enum(["warning", "chase"])
    .default("warning")
    .describe("It burns sage to cancel a warning, or to blind a hunter that is upon it."),
  crucifixAt: z
    // Stored scenarios may say "warning", when it is too late to place one.
    .preprocess((value) => (value === "warning" ? "haunt" : value), z.enum(["haunt", "once"]))
    .default("haunt")
    .describe("It keeps a crucifix in the middle of the entity's haunt, or leaves it where it first saw the entity."),
  flee: z.enum(["far", "hide"]).default("far").describe("In a hunt it runs far from the haunt, or to a hiding spot."),
});

export type Tactics = z.output<typeof tacticsSchema>;

/** A view holds no knobs, so the warden plays by the stock rules at their least generous, as a player would at first. */
export const ASSUMED = {
  crucifixRadiusTiles: 2,
  crucifixReachTiles: 2.4,
  saltReachTiles: 1.9,
  blindMs: 5000,
  sageHoldMs: 60_000,
  /** The warning, and the start of a hunt in which nobody is killed. */
  warningMs: 3000,
  graceMs: 2000,
  /** A hunter searches this far from its home, and detects that much farther. */
  huntingGroundTiles: 17,
  walkTilesPerMs: 0.002,
} as const;
