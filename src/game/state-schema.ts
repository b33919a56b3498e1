import * as z from "zod/mini";
import {
  actorIdSchema,
  brightnessSchema,
  chargesSchema,
  controlSchema,
  depthSchema,
  fuelSchema,
  hpSchema,
  lightShape,
  loadoutItemSchema,
  optionalFlag,
  paceSchema,
  sanitySchema,
  speedFactorSchema,
  stopShape,
} from "../actions/inputs.js";
import { facingSchema } from "../grid/cone.js";
import { positionSchema as position } from "../grid/position.js";
import { terrainSchema } from "../grid/terrain.js";
import { listOf } from "../kernel/collections.js";
import { dataSchema, withData } from "../kernel/data.js";
import { limits } from "../kernel/limits.js";
import { nameSchema as name, numberBetween, wholeBetween } from "../kernel/scalars.js";
import { FORMAT_VERSION } from "../model/format.js";
import { MOST_SLOTS } from "../model/knobs/hunt.js";
import type { GameState } from "../model/state.js";
import { phaseSchema, seedTextSchema } from "./create.js";

// The shape of a stored state. Keys stand in the order in which the reducers write them, so a loaded state saves
// to the very text that it came from.

/** Leaves room to count on: past 2⁵³, adding 1 would change nothing. */
const whole = wholeBetween(0, 1e15);
const deadline = z.nullable(whole);
const flag = z.boolean();
const tile = z.strictObject({ x: whole, y: whole });

const random = listOf(wholeBetween(-0x80000000, 0x7fffffff), 4)
  .check(z.minLength(4))
  .check(
    z.refine(
      (words) => words.some((word) => word !== 0),
      "the random stream is all zeros, and would yield only zeros.",
    ),
  );

const item = z.discriminatedUnion("type", [
  z.strictObject({ id: name, type: z.literal("torch"), lit: flag, fuel: fuelSchema, ...withData }),
  z.strictObject({ id: name, type: z.literal("other"), name, ...withData }),
]);

const player = z.strictObject({
  id: name,
  position,
  hp: hpSchema,
  alive: flag,
  sanity: sanitySchema,
  inventory: listOf(item),
  loadout: listOf(loadoutItemSchema, MOST_SLOTS),
  sneaking: flag,
  uvLight: flag,
  electronics: flag,
  speaking: flag,
  brightness: brightnessSchema,
  facing: z.optional(facingSchema),
  hidden: optionalFlag,
  pace: z.optional(paceSchema),
  ...withData,
});

const monster = z.strictObject({
  id: name,
  kind: name,
  control: controlSchema,
  position: tile,
  hp: hpSchema.check(z.positive()),
  alerted: flag,
  lastKnownPosition: z.nullable(tile),
  trailTurns: whole,
  provoked: flag,
  pocketConsumable: z.nullable(item),
  random,
  facing: z.optional(facingSchema),
  patrol: z.optional(listOf(z.strictObject({ ...tile.shape, ...stopShape }), limits.patrolTiles)),
  patrolIndex: z.optional(whole),
  waitTurnsLeft: z.optional(numberBetween(0, limits.waitTurns)),
  goal: z.optional(tile),
  postFacing: z.optional(facingSchema),
  openedDoor: z.optional(tile),
  blockedActs: z.optional(whole),
  gaveWay: optionalFlag,
  ...withData,
});

const entity = z.strictObject({
  id: name,
  kind: name,
  control: controlSchema,
  position,
  home: position,
  brightness: brightnessSchema,
  huntPhase: z.enum(["idle", "warning", "hunting", "cooldown"]),
  phaseUntilMs: deadline,
  heldUntilMs: deadline,
  blindUntilMs: deadline,
  slowedUntilMs: deadline,
  hunt: z.nullable(
    z.strictObject({
      startedAtMs: whole,
      searchesHidingSpots: flag,
      trackedPlayerIds: listOf(name),
      detectedPlayerIds: listOf(name),
    }),
  ),
  errand: z.nullable(
    z.strictObject({
      purpose: z.enum(["roam", "chase", "return"]),
      destination: position,
      waypoint: z.nullable(position),
    }),
  ),
  random,
  roomId: z.optional(name),
  speedFactor: z.optional(speedFactorSchema),
  visible: optionalFlag,
  detects: z.optional(listOf(name, limits.players)),
  openedDoor: z.optional(tile),
  ...withData,
});

const light = z.strictObject({
  id: name,
  ...lightShape,
  holder: z.optional(actorIdSchema),
  on: optionalFlag,
  heading: z.optional(facingSchema),
  ...withData,
});

const placedItem = z.strictObject({
  id: name,
  type: z.enum(["crucifix", "salt"]),
  position,
  lineEnd: z.nullable(position),
  charges: chargesSchema,
  ...withData,
});

const heading = z.strictObject({ x: numberBetween(-1, 1), y: numberBetween(-1, 1) });

export const rulesetIdShape = { name, version: wholeBetween(1, 1e9) };

/** The config and the map have parsers of their own. */
export const storedStateSchema: z.ZodMiniType<Omit<GameState, "config" | "map"> & { config: unknown; map: unknown }> =
  z.strictObject({
    formatVersion: z.literal(FORMAT_VERSION),
    seed: seedTextSchema,
    timeMs: whole,
    carryMs: numberBetween(0, 1).check(z.lt(1)),
    turn: whole,
    depth: depthSchema,
    phase: phaseSchema,
    config: z.looseObject({}),
    map: z.custom((map) => map !== undefined, "is missing. Use a map, or null."),
    terrainChanges: listOf(z.strictObject({ ...tile.shape, terrain: terrainSchema })),
    switchedOffRoomIds: listOf(name),
    lights: listOf(light),
    players: listOf(player),
    monsters: listOf(monster),
    groundItems: listOf(z.strictObject({ position, item })),
    entities: listOf(entity),
    placedItems: listOf(placedItem),
    footprints: listOf(z.strictObject({ position, heading, untilMs: whole })),
    smoke: listOf(z.strictObject({ position, untilMs: whole })),
    lastSage: z.nullable(z.strictObject({ atMs: whole, preventionMs: whole })),
    serials: z.strictObject({ player: whole, monster: whole, entity: whole, item: whole }),
    floorsEntered: z.optional(whole),
    ...withData,
    ruleset: z.optional(z.strictObject({ ...rulesetIdShape, random, defaults: dataSchema })),
  });
