import type { Data } from "../kernel/data.js";

// The shape of a config. Each knob's default, range and description stand with its schema, in ./knobs/.

/** Red, green and blue, each 0 to 255. */
export type Color = readonly [number, number, number];

/** From `min` to `max`, both included. In a config they are whole numbers. */
export interface NumberRange {
  readonly min: number;
  readonly max: number;
}

/** How a light shines: its radius in tiles, the brightness of its own tile from 0 to 255, and its colour. */
export interface LightStyle {
  readonly radius: number;
  readonly intensity: number;
  readonly color: Color;
}

/** The knobs of one kind of monster, such as `config.monsters.goblin`. */
export interface MonsterKind {
  /** The kind that this one was copied from. Built-in kinds have none. */
  readonly extends?: string;
  readonly hp: number;
  readonly damage: number;
  readonly attackTiles: number;
  readonly sightTiles: number;
  readonly darkSightTiles: number;
  readonly seesInDark: boolean;
  readonly peaceful: boolean;
  readonly alertTurns: number;
  readonly pathSearchTiles: number;
  readonly wanderChance: number;
  readonly sightDegrees: number;
  readonly minVisibleBrightness: number;
  readonly speed: number;
  readonly flanks: boolean;
  readonly needsClearShot: boolean;
  readonly torch: {
    readonly spawnChance: number;
    readonly spawnChancePerDepth: number;
    readonly startLitChance: number;
    readonly lightChance: number;
    readonly bonusFuel: number;
  } | null;
}

/** The knobs of one kind of entity, such as `config.entities.demon`. */
export interface EntityKind {
  /** The kind that this one was copied from. Built-in kinds have none. */
  readonly extends?: string;
  readonly sanityThreshold: number;
  readonly crucifixRadiusFactor: number;
  readonly sagePreventionFactor: number;
  readonly cooldownFactor: number;
  readonly salt: "slowed" | "unslowed" | "ignored";
  readonly needsDarkness: boolean;
  readonly shyOfCrowd: { readonly players: number; readonly radiusMeters: number } | null;
  readonly roamMeters: number;
  readonly searchMeters: number;
  readonly roamMetersPerSecond: number;
  readonly searchMetersPerSecond: number;
  readonly chaseMetersPerSecond: number;
}

/** Every tuning knob, with its value. Make one with `parseConfig`. */
export interface Config {
  readonly world: {
    readonly metersPerTile: number;
    readonly tickMs: number;
    readonly turnMs: number | null;
  };
  readonly lighting: {
    readonly enabled: boolean;
    readonly darkFromDepth: number;
    readonly maxCarriedLights: number | null;
    readonly litFloorBrightness: number;
    readonly roomBrightness: number;
    readonly flickerAmplitude: number;
    readonly playerTorch: LightStyle;
    readonly groundTorch: LightStyle;
    readonly carriedTorch: LightStyle;
  };
  readonly torches: {
    readonly monsterFuel: NumberRange;
    readonly playerFuel: NumberRange;
    readonly lightDistance: NumberRange;
    readonly lightNoise: number;
    readonly freshTrailTurns: number;
    readonly freshTrailChance: number;
    readonly maxSpawnDepth: number;
    readonly calmRoomKinds: readonly string[];
    readonly calmRoomFactor: number;
  };
  readonly noise: {
    readonly stepVolume: number;
    readonly barrierSteps: number;
    readonly combatVolume: number;
  };
  readonly players: {
    readonly hp: number;
    readonly damage: number;
    readonly sightTiles: number;
    readonly minVisibleBrightness: number;
    readonly pickUpMeters: number;
    readonly radiusTiles: number;
  };
  readonly pace: {
    readonly enabled: boolean;
    readonly walkMetersPerSecond: number;
    readonly sneakMetersPerSecond: number;
    readonly burstMs: number;
  };
  readonly monsters: Readonly<Record<string, MonsterKind>>;
  readonly protection: {
    readonly slots: number;
    readonly crucifix: {
      readonly charges: number;
      readonly radiusMeters: number;
      readonly reachMeters: number;
      readonly stopsWarnings: boolean;
    };
    readonly sage: {
      readonly charges: number;
      readonly blindMs: number;
      readonly preventionMs: number;
      readonly smokeMs: number;
    };
    readonly salt: {
      readonly charges: number;
      readonly radiusMeters: number;
      readonly maxLineMeters: number;
      readonly heightMeters: number;
      readonly reachMeters: number;
      readonly slowFactor: number;
      readonly slowMs: number;
      readonly footprintMs: number;
      readonly footprintSightMeters: number;
    };
  };
  readonly hunt: {
    readonly warningMs: number;
    readonly durationMs: NumberRange;
    readonly cooldownMs: number;
    readonly attemptChancePerSecond: number;
    readonly detectMeters: number;
    readonly electronicsMeters: number;
    readonly speakingMeters: number;
    readonly graceMs: number;
    readonly killMeters: number;
    readonly hidingSearchChance: number;
  };
  readonly sanity: {
    readonly start: number;
    readonly drainPerSecond: number;
    readonly darkDrainPerSecond: number;
    readonly detectedLoss: number;
    readonly deathLoss: number;
  };
  readonly entities: Readonly<Record<string, EntityKind>>;
  /** The knobs of the game's ruleset, if it has one. */
  readonly custom?: Data;
}

/** Every key optional, at any depth. A list stays whole. */
export type DeepPartial<Value> = Value extends readonly unknown[]
  ? Value
  : Value extends object
    ? { readonly [Key in keyof Value]?: DeepPartial<Value[Key]> }
    : Value;

/** Any part of a config. Objects are merged key by key; lists and `null` replace. */
export type ConfigInput = DeepPartial<Config>;
