import * as z from "zod";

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

/** A view holds no knobs, so the warden assumes the least generous of the stock values, as a new player would. */
export const ASSUMED = {
  crucifixRadiusTiles: 2,
  crucifixReachTiles: 2.4,
  saltReachTiles: 1.9,
  blindMs: 5000,
  sageHoldMs: 60_000,
  /** The length of the warning before a hunt. */
  warningMs: 3000,
  /** The time at the start of a hunt in which nobody is killed. */
  graceMs: 2000,
  /** How far from its home a hunter can find a player: its search range plus its detection range. */
  huntingGroundTiles: 17,
  walkTilesPerMs: 0.002,
} as const;
