import {
  type Action,
  type Data,
  darknessActive,
  type Facing,
  type GameState,
  type ItemInput,
  type ItemType,
  type PatrolTile,
  type Position,
  type WithData,
} from "../index.js";
import { own } from "../kernel/json.js";
import { openStream, type Roller, rollBetween, rollChance } from "../kernel/random.js";

/**
 * Makes the small random choices inside one generated value. fast-check draws a single seed for all of them, and does
 * not have to shrink each one.
 */
export interface Dice {
  between(min: number, max: number): number;
  chance(chance: number): boolean;
  /** One of the choices. The list must not be empty. */
  pick<Choice>(choices: readonly Choice[]): Choice;
  /** Up to `max` different choices, in random order. */
  several<Choice>(choices: readonly Choice[], max: number): Choice[];
  /** A random subset of the fields. Each is kept with this chance, which is about one in three by default. */
  some<Fields extends object>(fields: Fields, chance?: number): Partial<Fields>;
  /** The value, or sometimes `null`, which clears a field in an update. */
  orNull<Value>(value: Value): Value | null;
}

export function diceFrom(seed: number): Dice {
  const roller: Roller = { random: openStream("testing", "dice", seed) };
  return {
    between: (min, max) => rollBetween(roller, min, max),
    chance: (chance) => rollChance(roller, chance),
    pick: (choices) => choices[rollBetween(roller, 0, choices.length - 1)],
    several(choices, max) {
      const left = [...choices];
      return choices.slice(0, max).map(() => left.splice(rollBetween(roller, 0, left.length - 1), 1)[0]);
    },
    some: <Fields extends object>(fields: Fields, chance = 0.35) =>
      Object.fromEntries(Object.entries(fields).filter(() => rollChance(roller, chance))) as Partial<Fields>,
    orNull: (value) => (rollChance(roller, 0.3) ? null : value),
  };
}

/** The names of generated keys and announcements. No real game uses them, so they never disturb a ruleset. */
export const GENERATED_NAMES = ["generated-1", "generated-2", "generated-3"];

const DEEPEST_DATA = 3;

export function someData(dice: Dice, depth = 1): Data {
  return Object.fromEntries(someNames(dice).map((key) => [key, someJson(dice, depth)]));
}

/** Adds random `data` to the thing half of the time. */
export function perhapsWithData<Thing extends object>(dice: Dice, thing: Thing): Thing & WithData {
  return dice.chance(0.5) ? { ...thing, data: someData(dice) } : thing;
}

export function someNames(dice: Dice): string[] {
  return GENERATED_NAMES.filter(() => dice.chance(0.5));
}

export function someJson(dice: Dice, depth: number): unknown {
  if (depth >= DEEPEST_DATA || dice.chance(0.7)) return dice.pick([null, true, false, 0, -1.5, 7, "", 'a "word" é\n']);
  if (dice.chance(0.5)) return someData(dice, depth + 1);
  return Array.from({ length: dice.between(0, 2) }, () => someJson(dice, depth + 1));
}

export function someFacing(dice: Dice): Facing {
  const [x, y] = [dice.between(-3, 3), dice.between(-3, 3)];
  return { x: x === 0 && y === 0 ? 0.5 : x, y };
}

/** The fields that make a monster a guard: a facing, and a patrol with stops. */
export function someGuardFields(
  dice: Dice,
  anywhere: () => Position,
): Pick<Action<"spawnMonster">, "facing" | "patrol"> {
  const someTile = (): PatrolTile => ({
    ...anywhere(),
    ...dice.some({ waitTurns: dice.between(0, 6), facing: someFacing(dice) }, 0.6),
  });
  return { facing: someFacing(dice), patrol: Array.from({ length: dice.between(1, 3) }, someTile) };
}

export function someCone(dice: Dice): Pick<Action<"setLight">, "coneDegrees" | "facing" | "flickers" | "on"> {
  const coneDegrees = dice.pick([1, 45, 90, 180, 360, dice.between(1, 360)]);
  return { coneDegrees, ...dice.some({ facing: someFacing(dice), flickers: true, on: dice.chance(0.3) }) };
}

// Generated actors never carry more than the game's config allows, so that a user's rule is not broken by an item that
// their game could never contain.

export const ITEM_TYPES: readonly ItemType[] = ["crucifix", "sage", "salt"];

/** A torch with this much fuel can burn out within one generated game. */
const LOW_FUEL = 20;

/** A new torch or, equally often, one that has nearly burned out. */
export function someTorch({ config: { torches } }: GameState, dice: Dice): ItemInput {
  const maxFuel = Math.min(LOW_FUEL, torches.playerFuel.min, torches.monsterFuel.min);
  return {
    type: "torch",
    ...(dice.chance(0.3) && { lit: true }),
    ...(dice.chance(0.5) && { fuel: dice.between(1, maxFuel) }),
  };
}

/** An item for a monster's pocket. It is a torch only if this kind could have spawned with one on this floor. */
export function somePocketItem(state: GameState, kind: string, dice: Dice): ItemInput {
  const bearsTorches = darknessActive(state) && (own(state.config.monsters, kind)?.torch?.spawnChance ?? 0) > 0;
  return bearsTorches && dice.chance(0.9) ? someTorch(state, dice) : { type: "other", name: "key" };
}

/** A loadout, which usually has one item of each type. */
export function someLoadout({ config }: GameState, dice: Dice): ItemType[] {
  const types = dice.chance(0.7) ? ITEM_TYPES : ITEM_TYPES.map(() => dice.pick(ITEM_TYPES));
  return types.slice(0, config.protection.slots);
}
