import { darknessActive, type GameState, type ItemInput, type ItemType } from "../index.js";
import { own } from "../kernel/json.js";
import type { Dice } from "./dice.js";

// What generated actors carry. None of it is more than the game's config allows, so that no user's rule is broken by
// something that their game could never hold.

export const ITEM_TYPES: readonly ItemType[] = ["crucifix", "sage", "salt"];

/** Little enough to burn out within a generated game. */
const STUB_FUEL = 20;

/** A new torch, or as often one that has nearly burned down. */
export function someTorch({ config: { torches } }: GameState, dice: Dice): ItemInput {
  const most = Math.min(STUB_FUEL, torches.playerFuel.min, torches.monsterFuel.min);
  return {
    type: "torch",
    ...(dice.chance(0.3) && { lit: true }),
    ...(dice.chance(0.5) && { fuel: dice.between(1, most) }),
  };
}

/** A torch only for a kind that could have spawned with one here. */
export function somePocketItem(state: GameState, kind: string, dice: Dice): ItemInput {
  const bearsTorches = darknessActive(state) && (own(state.config.monsters, kind)?.torch?.spawnChance ?? 0) > 0;
  return bearsTorches && dice.chance(0.9) ? someTorch(state, dice) : { type: "other", name: "key" };
}

/** Most often one of each type. */
export function someLoadout({ config }: GameState, dice: Dice): ItemType[] {
  const types = dice.chance(0.7) ? ITEM_TYPES : ITEM_TYPES.map(() => dice.pick(ITEM_TYPES));
  return types.slice(0, config.protection.slots);
}
