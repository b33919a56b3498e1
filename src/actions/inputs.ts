import * as z from "zod/mini";
import { FULL_CIRCLE_DEGREES, facingSchema } from "../grid/cone.js";
import { type Position, positionSchema, positionShape } from "../grid/position.js";
import { listOf } from "../kernel/collections.js";
import { withData } from "../kernel/data.js";
import type { Fault } from "../kernel/errors.js";
import { limits } from "../kernel/limits.js";
import { nameSchema, numberBetween, wholeBetween } from "../kernel/scalars.js";
import { withoutFaults } from "../kernel/validate.js";
import type { ActorId, Pace, PatrolTile } from "../model/actors.js";
import { ITEM_TYPES, type ItemInput } from "../model/items.js";
import { MOST_SLOTS } from "../model/knobs/hunt.js";
import { colorSchema, FULL_SANITY, MOST_CHARGES, MOST_HP, MOST_TURNS } from "../model/knobs/knob.js";
import { DEEPEST_FLOOR } from "../model/knobs/world.js";
import type { PlayerInput } from "../players/join.js";
import type { LoadoutInput } from "../protection/loadout.js";

// The pieces of input that several reducers share.

/** The player that an action is about. */
export interface PlayerRef {
  /** May be left out in a game with one player. */
  readonly playerId?: string;
}

/** The monster that an action is about. */
export interface MonsterRef {
  readonly monsterId: string;
}

/** The entity that an action is about. */
export interface EntityRef {
  readonly entityId: string;
}

/** A player, and the item that they act on. */
export interface ItemChoice extends PlayerRef {
  /** Without it, the first item that fits is taken, or for `pickUpItem` the nearest. */
  readonly itemId?: string;
}

/** Where `movePlayer`, `moveMonster` or `moveEntity` takes its actor. */
export interface MoveInput {
  readonly to: Position;
  /** Just sets the position, anywhere on the map: no line, door, noise or salt. */
  readonly teleport?: boolean;
}

export const noInput: z.ZodMiniType<object> = z.strictObject({});
export const optionalId = z.optional(nameSchema);
export const optionalFlag = z.optional(z.boolean());
export const playerRef = { playerId: optionalId };
export const monsterRef = { monsterId: nameSchema };
export const entityRef = { entityId: nameSchema };
export const itemChoiceSchema = z.strictObject({ ...playerRef, itemId: optionalId });
export const move = { to: positionSchema, teleport: optionalFlag };

export const controlSchema = z.enum(["auto", "host"]);
export const itemTypeSchema = z.enum(ITEM_TYPES);
export const depthSchema = wholeBetween(0, DEEPEST_FLOOR);
export const hpSchema = numberBetween(0, MOST_HP);
export const sanitySchema = numberBetween(0, FULL_SANITY);
export const brightnessSchema = z.nullable(numberBetween(0, 255));
/** Twice the largest knob, since a kind's bonus fuel is added to the roll. */
export const fuelSchema = wholeBetween(1, 2 * MOST_TURNS);
export const chargesSchema = wholeBetween(1, MOST_CHARGES);

export const itemInputSchema: z.ZodMiniType<ItemInput> = z.discriminatedUnion("type", [
  z.strictObject({
    type: z.literal("torch"),
    id: optionalId,
    lit: optionalFlag,
    fuel: z.optional(fuelSchema),
    ...withData,
  }),
  z.strictObject({ type: z.literal("other"), id: optionalId, name: nameSchema, ...withData }),
]);

/**
 * A loadout with more items than the game has slots is refused by the rules.
 * Only one that is far too long for any game is malformed input.
 */
export function loadoutOf<Member>(member: z.ZodMiniType<Member>): z.ZodMiniType<readonly Member[]> {
  return listOf(member, 2 * MOST_SLOTS);
}

export const loadoutItemSchema = z.strictObject({
  id: nameSchema,
  type: itemTypeSchema,
  charges: chargesSchema,
  ...withData,
});

export const lightShape = {
  position: positionSchema,
  radius: wholeBetween(1, limits.lightRadiusTiles),
  intensity: wholeBetween(0, 255),
  color: colorSchema,
  coneDegrees: z.optional(numberBetween(1, FULL_CIRCLE_DEGREES)),
  facing: z.optional(facingSchema),
  flickers: optionalFlag,
};

/** An object with exactly one of these ids. */
export function oneIdOf<Id>(noun: string, keys: readonly string[]): z.ZodMiniType<Id> {
  const fix = `must name one ${noun}. Give one of ${keys.slice(0, -1).join(", ")} and ${keys.at(-1)}.`;
  return z.pipe(
    z
      .strictObject(Object.fromEntries(keys.map((key) => [key, optionalId])))
      .check(z.refine((ids) => definedEntries(ids).length === 1, fix)),
    z.transform((ids) => Object.fromEntries(definedEntries(ids)) as Id),
  );
}

export const actorIdSchema = oneIdOf<ActorId>("actor", ["playerId", "monsterId", "entityId"]);

function definedEntries(record: object): [string, unknown][] {
  return Object.entries(record).filter(([, value]) => value !== undefined);
}

export const stopShape = { waitTurns: z.optional(wholeBetween(0, limits.waitTurns)), facing: z.optional(facingSchema) };

/**
 * Unknown keys pass, as in any position, since an engine's vector has its own.
 * But a misspelt `waitTurns` is an error.
 */
const patrolTileSchema = z.looseObject({ ...positionShape, ...stopShape }).check(
  withoutFaults((tile) =>
    Object.keys(tile)
      .filter((key) => key !== "waitTurns" && /^wait/i.test(key))
      .map((key) => ({ path: [key], message: 'unknown key. Did you mean "waitTurns"?' })),
  ),
);

export const patrolSchema: z.ZodMiniType<readonly PatrolTile[]> = listOf(patrolTileSchema, limits.patrolTiles).check(
  z.minLength(1),
);
export const speedFactorSchema = numberBetween(0, 100);

/** For a field that `null` clears. */
export function clearable<Value>(
  schema: z.ZodMiniType<Value>,
): z.ZodMiniOptional<z.ZodMiniNullable<z.ZodMiniType<Value>>> {
  return z.optional(z.nullable(schema));
}

export const playerStatus = {
  sneaking: optionalFlag,
  uvLight: optionalFlag,
  electronics: optionalFlag,
  speaking: optionalFlag,
  hp: z.optional(hpSchema),
  sanity: z.optional(sanitySchema),
  brightness: z.optional(brightnessSchema),
  facing: clearable(facingSchema),
  hidden: optionalFlag,
};

export const paceSchema: z.ZodMiniType<Pace> = z.strictObject({
  usedMs: z.optional(z.number().check(z.gte(0))),
  stepTiles: z.optional(numberBetween(0, Math.SQRT2)),
  spent: z.optional(listOf(z.string())),
  waitedMs: z.optional(z.number().check(z.gte(0))),
  hurried: optionalFlag,
});

const loadoutInputSchema: z.ZodMiniType<LoadoutInput> = z.union([itemTypeSchema, loadoutItemSchema]);

export const playerInputSchema: z.ZodMiniType<PlayerInput> = z
  .strictObject({
    id: optionalId,
    position: z.optional(positionSchema),
    loadout: z.optional(loadoutOf(loadoutInputSchema)),
    inventory: z.optional(listOf(itemInputSchema, limits.items)),
    alive: optionalFlag,
    pace: z.optional(paceSchema),
    ...playerStatus,
    ...withData,
  })
  .check(withoutFaults(contradictionsOf));

function* contradictionsOf({ alive, hp, inventory = [] }: PlayerInput): Generator<Fault> {
  if (alive !== undefined && alive !== (hp !== 0))
    yield { path: ["alive"], message: `got ${alive}, but a player is dead exactly when hp is 0. Leave alive out.` };
  if (hp === 0 && inventory.length > 0)
    yield { path: ["inventory"], message: "a dead player carries nothing. Empty it, or raise hp." };
}
