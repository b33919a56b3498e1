import type { Action, Facing, PatrolTile, Position } from "../index.js";
import type { Dice } from "./dice.js";

// Where generated actors and lights look, both at the start of a game and in its actions.

export function someFacing(dice: Dice): Facing {
  const [x, y] = [dice.between(-3, 3), dice.between(-3, 3)];
  return { x: x === 0 && y === 0 ? 0.5 : x, y };
}

/** What makes a monster a guard: a way to look, and a round to walk, with stops. */
export function guardDuty(dice: Dice, anywhere: () => Position): Pick<Action<"spawnMonster">, "facing" | "patrol"> {
  const someTile = (): PatrolTile => ({
    ...anywhere(),
    ...dice.some({ waitTurns: dice.between(0, 6), facing: someFacing(dice) }, 0.6),
  });
  return { facing: someFacing(dice), patrol: Array.from({ length: dice.between(1, 3) }, someTile) };
}

export function someBeam(dice: Dice): Pick<Action<"setLight">, "coneDegrees" | "facing" | "flickers" | "on"> {
  const coneDegrees = dice.pick([1, 45, 90, 180, 360, dice.between(1, 360)]);
  return { coneDegrees, ...dice.some({ facing: someFacing(dice), flickers: true, on: dice.chance(0.3) }) };
}
