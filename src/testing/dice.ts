import { openStream, type Roller, rollBetween, rollChance } from "../kernel/random.js";

/** The small choices inside one generated thing. fast-check draws one number for all of them. */
export interface Dice {
  between(min: number, max: number): number;
  chance(chance: number): boolean;
  /** For a list that is not empty. */
  pick<Choice>(choices: readonly Choice[]): Choice;
  /** Up to so many of them, each once, in any order. */
  several<Choice>(choices: readonly Choice[], most: number): Choice[];
  /** Each of the fields with this chance: about one in three by default. */
  some<Fields extends object>(fields: Fields, chance?: number): Partial<Fields>;
  /** The value, or now and then `null`, which clears a field. */
  orNull<Value>(value: Value): Value | null;
}

export function diceFrom(seed: number): Dice {
  const roller: Roller = { random: openStream("testing", "dice", seed) };
  return {
    between: (min, max) => rollBetween(roller, min, max),
    chance: (chance) => rollChance(roller, chance),
    pick: (choices) => choices[rollBetween(roller, 0, choices.length - 1)],
    several(choices, most) {
      const left = [...choices];
      return choices.slice(0, most).map(() => left.splice(rollBetween(roller, 0, left.length - 1), 1)[0]);
    },
    some: <Fields extends object>(fields: Fields, chance = 0.35) =>
      Object.fromEntries(Object.entries(fields).filter(() => rollChance(roller, chance))) as Partial<Fields>,
    orNull: (value) => (rollChance(roller, 0.3) ? null : value),
  };
}
