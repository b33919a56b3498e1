import type { Config, EntityKind, MonsterKind } from "./config.js";
import { FIRST_CROWD, FIRST_TORCH } from "./knobs/kinds.js";
import { amendConfig, defaultConfig } from "./parse-config.js";

// The values that a save, a replay or a hash means by a knob that it leaves out. They are the defaults of the release
// that brought each knob in, and they never change, so a default in knobs/ can change without touching a stored game.
// A new knob is listed here with the value that plays as the game did without it.

const monster: MonsterKind = {
  hp: 7,
  damage: 1,
  attackTiles: 1,
  sightTiles: 12,
  darkSightTiles: 2,
  seesInDark: false,
  peaceful: false,
  alertTurns: 16,
  pathSearchTiles: 32,
  wanderChance: 0.5,
  sightDegrees: 360,
  minVisibleBrightness: 1,
  speed: 1,
  flanks: false,
  needsClearShot: false,
  torch: null,
};

const entity: EntityKind = {
  sanityThreshold: 50,
  crucifixRadiusFactor: 1,
  sagePreventionFactor: 1,
  cooldownFactor: 1,
  salt: "slowed",
  needsDarkness: false,
  shyOfCrowd: null,
  roamMeters: 5,
  searchMeters: 10,
  roamMetersPerSecond: 1.5,
  searchMetersPerSecond: 1,
  chaseMetersPerSecond: 2.5,
};

export const storedDefaults: Config = amendConfig(defaultConfig, {
  world: { metersPerTile: 1, tickMs: 100, turnMs: 1000 },
  lighting: {
    enabled: true,
    darkFromDepth: 4,
    maxCarriedLights: 24,
    litFloorBrightness: 140,
    roomBrightness: 140,
    flickerAmplitude: 0.05,
    playerTorch: { radius: 8, intensity: 255, color: [255, 208, 168] },
    groundTorch: { radius: 6, intensity: 230, color: [255, 196, 152] },
    carriedTorch: { radius: 6, intensity: 220, color: [255, 196, 152] },
  },
  torches: {
    monsterFuel: { min: 160, max: 300 },
    playerFuel: { min: 180, max: 300 },
    lightDistance: { min: 3, max: 10 },
    lightNoise: 4,
    freshTrailTurns: 3,
    freshTrailChance: 0.1,
    maxSpawnDepth: 6,
    calmRoomKinds: ["shop", "shrine", "library"],
    calmRoomFactor: 0.35,
  },
  noise: { stepVolume: 5, barrierSteps: 2, combatVolume: 0 },
  players: { hp: 20, damage: 4, sightTiles: 16, minVisibleBrightness: 90, pickUpMeters: 1.5, radiusTiles: 0.3 },
  pace: { enabled: true, walkMetersPerSecond: 2, sneakMetersPerSecond: 1, burstMs: 1000 },
  monsters: {
    goblin: { ...monster, torch: { ...FIRST_TORCH, spawnChancePerDepth: 0.02 } },
    orc: {
      ...monster,
      hp: 10,
      damage: 2,
      torch: { ...FIRST_TORCH, spawnChance: 0.18, spawnChancePerDepth: 0.03, lightChance: 0.65 },
    },
    koboldSlinger: {
      ...monster,
      hp: 6,
      attackTiles: 5,
      torch: { ...FIRST_TORCH, spawnChance: 0.12, spawnChancePerDepth: 0.02 },
    },
    guard: {
      ...monster,
      hp: 20,
      damage: 5,
      torch: { ...FIRST_TORCH, spawnChance: 0.45, startLitChance: 0.4, lightChance: 0.8, bonusFuel: 40 },
    },
    shopkeeper: {
      ...monster,
      hp: 18,
      damage: 6,
      peaceful: true,
      torch: { ...FIRST_TORCH, spawnChance: 0.35, lightChance: 0.7 },
    },
    wolf: { ...monster, hp: 8, damage: 2 },
    bat: { ...monster, hp: 5, seesInDark: true },
  },
  protection: {
    slots: 3,
    crucifix: { charges: 2, radiusMeters: 3, reachMeters: 2.5, stopsWarnings: true },
    sage: { charges: 1, blindMs: 5000, preventionMs: 60_000, smokeMs: 3000 },
    salt: {
      charges: 3,
      radiusMeters: 0.5,
      maxLineMeters: 2,
      heightMeters: 1.5,
      reachMeters: 2,
      slowFactor: 0.5,
      slowMs: 3000,
      footprintMs: 120_000,
      footprintSightMeters: 4,
    },
  },
  hunt: {
    warningMs: 3000,
    durationMs: { min: 20_000, max: 40_000 },
    cooldownMs: 25_000,
    attemptChancePerSecond: 0.05,
    detectMeters: 7,
    electronicsMeters: 3,
    speakingMeters: 5,
    graceMs: 2000,
    killMeters: 1,
    hidingSearchChance: 0.25,
  },
  sanity: { start: 100, drainPerSecond: 0.05, darkDrainPerSecond: 0.1, detectedLoss: 10, deathLoss: 15 },
  entities: {
    spirit: entity,
    demon: {
      ...entity,
      sanityThreshold: 70,
      crucifixRadiusFactor: 2 / 3,
      sagePreventionFactor: 0.5,
      cooldownFactor: 0.8,
      salt: "unslowed",
    },
    wraith: { ...entity, salt: "ignored" },
    mare: { ...entity, needsDarkness: true },
    shade: { ...entity, sanityThreshold: 35, shyOfCrowd: FIRST_CROWD },
    revenant: { ...entity, chaseMetersPerSecond: 3 },
  },
} satisfies Config);
