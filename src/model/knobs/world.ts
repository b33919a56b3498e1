import * as z from "zod/mini";
import { listOf } from "../../kernel/collections.js";
import { limits } from "../../kernel/limits.js";
import { nameSchema, wholeBetween } from "../../kernel/scalars.js";
import type { Config, LightStyle } from "../config.js";
import {
  amount,
  chance,
  colorSchema,
  count,
  FASTEST_METERS_PER_SECOND,
  factor,
  flag,
  group,
  MOST_HP,
  MOST_TURNS,
  meters,
  milliseconds,
  orElse,
  range,
} from "./knob.js";

export const DEEPEST_FLOOR = 1_000_000;
/** The radius of a body, which must fit a doorway. */
export const BODY_TILES = { min: 0.01, max: 0.49 };

export const worldKnobs: z.ZodMiniType<Config["world"]> = group({
  metersPerTile: amount(
    1,
    0.001,
    1000,
    "The side of a tile. Positions are in tiles; the hunt's distances are in metres.",
  ),
  tickMs: count(100, 1, 60_000, "The time between ticks, on which entities think and move and sanity drains."),
  turnMs: z
    ._default(z.nullable(wholeBetween(1, limits.advanceMs)), 1000)
    .check(
      z.describe(
        "The time between turns, on which monsters act and torches burn. With null, only the host ends turns.",
      ),
    ),
});

function lightStyle({ radius, intensity, color }: LightStyle, subject: string): z.ZodMiniType<LightStyle> {
  return group({
    radius: count(
      radius,
      1,
      limits.lightRadiusTiles,
      `The distance in tiles at which ${subject} has faded to nothing.`,
    ),
    intensity: count(intensity, 0, 255, `The brightness that ${subject} gives its own tile.`),
    color: z._default(colorSchema, color).check(z.describe(`The red, green and blue of ${subject}.`)),
  });
}

export const lightingKnobs: z.ZodMiniType<Config["lighting"]> = group({
  enabled: flag(true, "Whether deep floors are dark."),
  darkFromDepth: count(4, 0, DEEPEST_FLOOR, "The first depth that is dark."),
  maxCarriedLights: z
    ._default(z.nullable(wholeBetween(0, limits.monsters)), 24)
    .check(
      z.describe("How many monsters' torches shine at once, nearest to a living player first. With null, all do."),
    ),
  litFloorBrightness: count(140, 0, 255, "The ambient level of a lit floor tile."),
  roomBrightness: count(140, 0, 255, "The ambient level of a room that names none."),
  flickerAmplitude: amount(0.05, 0, 1, "How far from 1 the factor of flickerAt may stray."),
  playerTorch: lightStyle({ radius: 8, intensity: 255, color: [255, 208, 168] }, "a player's torch"),
  groundTorch: lightStyle({ radius: 6, intensity: 230, color: [255, 196, 152] }, "a torch on the ground"),
  carriedTorch: lightStyle({ radius: 6, intensity: 220, color: [255, 196, 152] }, "a monster's torch"),
});

export const torchKnobs: z.ZodMiniType<Config["torches"]> = group({
  monsterFuel: range({ min: 160, max: 300 }, 1, MOST_TURNS, "fuel, in turns, of a new torch for a monster"),
  playerFuel: range({ min: 180, max: 300 }, 1, MOST_TURNS, "fuel, in turns, of a new torch for a player or the ground"),
  lightDistance: range(
    { min: 3, max: 10 },
    0,
    limits.mapSideTiles,
    "tiles to the nearest player for a monster to light up",
  ),
  lightNoise: count(4, 0, limits.noiseVolume, "The volume of a monster lighting its torch."),
  freshTrailTurns: count(3, 0, MOST_TURNS, "The greatest age at which a monster's trail is fresh."),
  freshTrailChance: chance(0.1, "What a fresh trail adds to the chance to light a torch."),
  maxSpawnDepth: count(6, 0, DEEPEST_FLOOR, "The depth past which the chance to spawn with a torch stops growing."),
  calmRoomKinds: orElse(listOf(nameSchema), ["shop", "shrine", "library"]).check(
    z.describe("The kinds of room in which fewer monsters spawn with a torch."),
  ),
  calmRoomFactor: factor(0.35, "Multiplies the chance to spawn with a torch in a calm room."),
});

export const noiseKnobs: z.ZodMiniType<Config["noise"]> = group({
  stepVolume: count(
    5,
    0,
    limits.noiseVolume,
    "The volume of a door, and of an actor's step into a new tile. Monsters hear only the steps of players who do not sneak.",
  ),
  barrierSteps: count(2, 1, limits.noiseVolume, "The steps that a noise spends on a closed door or a window."),
  combatVolume: count(4, 0, limits.noiseVolume, "The volume of a blow or a shot, where it lands."),
});

export const playerKnobs: z.ZodMiniType<Config["players"]> = group({
  hp: amount(20, 1, MOST_HP, "A new player's hit points."),
  damage: amount(4, 0, MOST_HP, "The hit points that a player's attack takes."),
  sightTiles: count(16, 1, 256, "The radius of a player's sight."),
  minVisibleBrightness: count(
    90,
    0,
    255,
    "The least brightness at which a player sees a tile that is not beside them.",
  ),
  pickUpMeters: meters(1.5, "How far a player reaches for an item on the ground."),
  radiusTiles: amount(0.3, BODY_TILES.min, BODY_TILES.max, "The radius of the body that walkPlayer moves."),
});

export const paceKnobs: z.ZodMiniType<Config["pace"]> = group({
  enabled: flag(true, "Whether the actions of clients are held to a speed, and to one blow a turn."),
  walkMetersPerSecond: amount(2, 0, FASTEST_METERS_PER_SECOND, "How fast a player may walk."),
  sneakMetersPerSecond: amount(1, 0, FASTEST_METERS_PER_SECOND, "How fast a player may sneak."),
  burstMs: milliseconds(1000, "The unused time of walking that a player keeps, so that late input is not lost."),
});
