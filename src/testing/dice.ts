import { openStream, type Roller, rollBetween, rollChance } from "../kernel/random.js";

/** The small choices inside one generated thing. fast-check draws one number for all of them. */
export interface Dice {
  between(min: number, max: number): number;
  chance(chance: number): boolean;
  /** For a list that is not empty. */
  pick<Choice>(choices: readonly Choice[]): Choice;
}

export function diceFrom(seed: number): Dice {
  const roller: Roller = { random: openStream("testing", "dice", seed) };
  return {
    between: (min, max) => rollBetween(roller, min, max),
    chance: (chance) => rollChance(roller, chance),
    pick: (choices) => choices[rollBetween(roller, 0, choices.length - 1)],
  };
}
