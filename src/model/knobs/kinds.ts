import * as z from "zod/mini";
import { FULL_CIRCLE_DEGREES } from "../../grid/cone.js";
import { LARGEST_SEARCH_TILES } from "../../grid/shared-search.js";
import { keyedBy } from "../../kernel/collections.js";
import { limits } from "../../kernel/limits.js";
import { nameSchema } from "../../kernel/scalars.js";
import type { Config, EntityKind, MonsterKind } from "../config.js";
import {
  amount,
  chance,
  count,
  FASTEST_METERS_PER_SECOND,
  FULL_SANITY,
  factor,
  flag,
  group,
  MOST_HP,
  MOST_TURNS,
  meters,
  orElse,
} from "./knob.js";

const MOST_ACTS_PER_TURN = 16;

const parentKnob = z.optional(nameSchema).check(z.describe("For a new kind: the kind whose knobs it starts from."));

type TorchHabits = NonNullable<MonsterKind["torch"]>;
type MonsterTraits = Partial<Omit<MonsterKind, "torch">> & { readonly torch?: Partial<TorchHabits> };

// The values that a kind starts from when a config gives it a `torch` or a `shyOfCrowd` that it lacked. Stored replays
// may do that in mid-game, so these values must never change. To change a built-in kind, change its own line below.

export const FIRST_TORCH: TorchHabits = {
  spawnChance: 0.1,
  spawnChancePerDepth: 0,
  startLitChance: 0.25,
  lightChance: 0.55,
  bonusFuel: 0,
};
export const FIRST_CROWD: NonNullable<EntityKind["shyOfCrowd"]> = { players: 2, radiusMeters: 7 };

function monsterKind(traits: MonsterTraits): z.ZodMiniType<MonsterKind> {
  const torch = { ...FIRST_TORCH, ...traits.torch };
  const torchHabits = z.nullable(
    z.strictObject({
      spawnChance: chance(torch.spawnChance, "The chance to spawn with a torch on a dark floor. With 0, never."),
      spawnChancePerDepth: chance(torch.spawnChancePerDepth, "What each level of depth adds to that chance."),
      startLitChance: chance(torch.startLitChance, "The chance that such a torch is already lit."),
      lightChance: chance(torch.lightChance, "The chance each turn to light it while searching. With 0, never."),
      bonusFuel: count(torch.bonusFuel, 0, MOST_TURNS, "The turns of fuel added to its new torches."),
    }),
  );
  return group({
    extends: parentKnob,
    hp: amount(traits.hp ?? 7, 1, MOST_HP, "Hit points at spawn."),
    damage: amount(traits.damage ?? 1, 0, MOST_HP, "The hit points that its attack takes."),
    attackTiles: count(traits.attackTiles ?? 1, 0, limits.mapSideTiles, "How far its attack reaches."),
    sightTiles: count(12, 0, limits.mapSideTiles, "How far it sees a player who stands in enough light."),
    darkSightTiles: count(2, 0, limits.mapSideTiles, "How far it sees a player who stands in less."),
    seesInDark: flag(traits.seesInDark ?? false, "Whether it needs no light to see at full distance."),
    peaceful: flag(traits.peaceful ?? false, "Whether it ignores sight and noise until it is hurt or spawned alerted."),
    alertTurns: count(16, 1, MOST_TURNS, "The age at which it gives up a trail."),
    pathSearchTiles: count(32, 0, LARGEST_SEARCH_TILES, "How far from the end of its trail it looks for a path there."),
    wanderChance: chance(0.5, "The chance to take a step on a turn when it has nowhere to go."),
    sightDegrees: amount(
      FULL_CIRCLE_DEGREES,
      1,
      FULL_CIRCLE_DEGREES,
      "The angle of its sight. Outside that it notices only a neighbour who is not sneaking.",
    ),
    minVisibleBrightness: count(20, 0, 255, "The least light in which it sees a player at full distance."),
    speed: amount(1, 0, MOST_ACTS_PER_TURN, "How often it acts in each turn of the clock, such as 0.5 or 1.5."),
    flanks: flag(false, "Whether it goes round the bodies that bar its way, to a free side of its quarry."),
    needsClearShot: flag(
      true,
      "Whether a window, a corner or a body in the line stops its shot, so that it moves instead.",
    ),
    torch: orElse(torchHabits, traits.torch ? {} : null).check(
      z.describe("With null, it never spawns with a torch or lights one."),
    ),
  });
}

function entityKind(traits: Partial<EntityKind>): z.ZodMiniType<EntityKind> {
  const speed = (value: number, description: string): z.ZodMiniType<number> =>
    amount(value, 0, FASTEST_METERS_PER_SECOND, description);
  return group({
    extends: parentKnob,
    sanityThreshold: amount(
      traits.sanityThreshold ?? 50,
      0,
      FULL_SANITY,
      "The highest mean sanity at which it can hunt.",
    ),
    crucifixRadiusFactor: factor(traits.crucifixRadiusFactor ?? 1, "Multiplies the radius of a crucifix against it."),
    sagePreventionFactor: factor(traits.sagePreventionFactor ?? 1, "Multiplies the time for which sage holds it."),
    cooldownFactor: factor(traits.cooldownFactor ?? 1, "Multiplies its cooldown."),
    salt: z
      ._default(z.enum(["slowed", "unslowed", "ignored"]), traits.salt ?? "slowed")
      .check(z.describe("Whether it disturbs salt and is slowed, disturbs it at full speed, or leaves it untouched.")),
    needsDarkness: flag(traits.needsDarkness ?? false, "Whether it can hunt only from a place of brightness 0."),
    shyOfCrowd: orElse(
      z.nullable(
        z.strictObject({
          players: count(FIRST_CROWD.players, 1, limits.players, "How many living players are a crowd."),
          radiusMeters: meters(FIRST_CROWD.radiusMeters, "How near they must be."),
        }),
      ),
      traits.shyOfCrowd ?? null,
    ).check(z.describe("It cannot hunt with a crowd nearby. With null, it does not mind.")),
    roamMeters: meters(5, "How far from where it spawned it roams while it is not hunting."),
    searchMeters: meters(10, "How far from where it spawned it searches during a hunt."),
    roamMetersPerSecond: speed(1.5, "Its speed while it roams."),
    searchMetersPerSecond: speed(1, "Its speed while it searches."),
    chaseMetersPerSecond: speed(
      traits.chaseMetersPerSecond ?? 2.5,
      "Its speed towards where it last detected a player.",
    ),
  });
}

/** The built-in kinds, each with defaults of its own, and any number of added ones. */
function family<Kind>(
  added: z.ZodMiniType<Kind>,
  builtIn: Record<string, z.ZodMiniType<Kind>>,
): z.ZodMiniType<Record<string, Kind>> {
  return orElse(keyedBy(z.catchall(z.object(builtIn), added), added), {});
}

export const monsterKnobs: z.ZodMiniType<Config["monsters"]> = family(monsterKind({}), {
  goblin: monsterKind({ hp: 7, damage: 1, torch: { spawnChance: 0.1, spawnChancePerDepth: 0.02 } }),
  orc: monsterKind({
    hp: 10,
    damage: 2,
    torch: { spawnChance: 0.18, spawnChancePerDepth: 0.03, lightChance: 0.65 },
  }),
  koboldSlinger: monsterKind({
    hp: 6,
    damage: 1,
    attackTiles: 5,
    torch: { spawnChance: 0.12, spawnChancePerDepth: 0.02 },
  }),
  guard: monsterKind({
    hp: 20,
    damage: 5,
    torch: { spawnChance: 0.45, startLitChance: 0.4, lightChance: 0.8, bonusFuel: 40 },
  }),
  shopkeeper: monsterKind({ hp: 18, damage: 6, peaceful: true, torch: { spawnChance: 0.35, lightChance: 0.7 } }),
  wolf: monsterKind({ hp: 8, damage: 2 }),
  bat: monsterKind({ hp: 5, damage: 1, seesInDark: true }),
});

export const entityKnobs: z.ZodMiniType<Config["entities"]> = family(entityKind({}), {
  spirit: entityKind({}),
  demon: entityKind({
    sanityThreshold: 70,
    crucifixRadiusFactor: 2 / 3,
    sagePreventionFactor: 0.5,
    cooldownFactor: 0.8,
    salt: "unslowed",
  }),
  wraith: entityKind({ salt: "ignored" }),
  mare: entityKind({ needsDarkness: true }),
  shade: entityKind({ sanityThreshold: 35, shyOfCrowd: { players: 2, radiusMeters: 7 } }),
  revenant: entityKind({ chaseMetersPerSecond: 3 }),
});
