import type * as z from "zod/mini";
import { limits } from "../../kernel/limits.js";
import type { Config } from "../config.js";
import { amount, chance, count, FULL_SANITY, flag, group, MOST_CHARGES, meters, milliseconds, range } from "./knob.js";

export const MOST_SLOTS = 64;

export const protectionKnobs: z.ZodMiniType<Config["protection"]> = group({
  slots: count(3, 0, MOST_SLOTS, "The items in a player's loadout."),
  crucifix: group({
    charges: count(2, 1, MOST_CHARGES, "The hunts that one crucifix prevents."),
    radiusMeters: meters(3, "How near an entity must be for a placed crucifix to prevent its hunt."),
    reachMeters: meters(2.5, "How far away a player can place a crucifix or pick it up."),
    stopsWarnings: flag(
      false,
      "Whether it also stops a warning as that ends. If not, it must be in place before the attempt.",
    ),
  }),
  sage: group({
    charges: count(1, 1, MOST_CHARGES, "The uses of one bundle."),
    blindMs: milliseconds(5000, "How long sage blinds a hunting entity."),
    preventionMs: milliseconds(60_000, "How long sage holds an entity from starting a hunt."),
    smokeMs: milliseconds(3000, "How long the smoke stays."),
  }),
  salt: group({
    charges: count(3, 1, MOST_CHARGES, "The crossings that one pile or line lasts."),
    radiusMeters: meters(0.5, "The radius of a pile, and half the width of a line."),
    maxLineMeters: meters(2, "The longest line."),
    heightMeters: meters(1.5, "How far above or below the salt an entity still disturbs it."),
    reachMeters: meters(2, "How far away a player can place salt or pick it up."),
    slowFactor: amount(0.5, 0, 1, "Multiplies the speed of a slowed entity."),
    slowMs: milliseconds(3000, "How long salt slows an entity."),
    footprintMs: milliseconds(120_000, "How long a footprint stays."),
    footprintSightMeters: meters(4, "How far a UV light shows footprints."),
  }),
});

export const huntKnobs: z.ZodMiniType<Config["hunt"]> = group({
  warningMs: milliseconds(3000, "How long an entity stands still before it hunts."),
  durationMs: range({ min: 20_000, max: 40_000 }, 0, limits.advanceMs, "time that a hunt without a kill lasts"),
  cooldownMs: milliseconds(25_000, "The rest after a hunt, or after a crucifix has prevented one."),
  attemptChancePerSecond: chance(0.05, "The chance that an auto entity which can hunt attempts it within one second."),
  detectMeters: meters(7, "How far a hunter detects a player in its line of sight."),
  electronicsMeters: meters(3, "What a player's electronics add to the distance of detection."),
  speakingMeters: meters(5, "What a player's speaking adds to the distance of detection."),
  graceMs: milliseconds(2000, "The start of a hunt, in which an auto entity does not kill."),
  killMeters: meters(1, "How near an auto entity must be to kill."),
  hidingSearchChance: chance(0.25, "The share of hunts in which the entity searches hiding spots."),
});

export const sanityKnobs: z.ZodMiniType<Config["sanity"]> = group({
  start: amount(FULL_SANITY, 0, FULL_SANITY, "A new player's sanity."),
  drainPerSecond: amount(0.05, 0, FULL_SANITY, "The sanity that a player loses in any light."),
  darkDrainPerSecond: amount(0.1, 0, FULL_SANITY, "The sanity that a player loses at brightness 0 instead."),
  detectedLoss: amount(10, 0, FULL_SANITY, "The sanity lost when a hunter first detects the player in a hunt."),
  deathLoss: amount(15, 0, FULL_SANITY, "The sanity lost when another player dies."),
});
