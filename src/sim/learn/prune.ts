import { fingerprint } from "../../kernel/hash.js";
import { rollChance } from "../../kernel/random.js";
import { isCustomType } from "../../moves/player-actions.js";
import { decide } from "../policy/bot.js";
import { isErrand } from "../policy/errands.js";
import { MOST_RULES } from "../policy/policy.js";
import type { Notes, Rules } from "./notes.js";
import { gradesOf, type Training } from "./training.js";

// Takes out of a list what does nothing.

/** The seeds on which a shorter list must do as well, in stages, so that most that do not are soon seen. */
const STAGES = [4, 12, 32];

/** Not always, since such an action may also undo another. */
const DORMANT_CHANCE = 0.6;
const REFINEMENTS = ["times", "until", "lowest", "highest", "input"] as const;

/** Equal for lists that would do the same at every moment in the notes. It costs no run. */
export function habitsOf({ moments }: Notes, rules: Rules): number {
  return fingerprint(
    moments.map(({ situation, agenda, strideTiles }) => decide(rules, situation, agenda, strideTiles).actions),
  );
}

/**
 * For the search. It drops idle rules, other than errands, whose turn may yet come. And it has a plain rule for each
 * action that could never be done so far: to buy is of no use without selling, which waits for something to be bought.
 */
export function readied(notes: Notes, rules: Rules): Rules {
  const habits = habitsOf(notes, rules);
  const hasMonsters = [...notes.moments, ...notes.sightings.map(({ before }) => before)].some(({ things }) =>
    things.includes("monsters"),
  );
  const busy = rules.reduceRight((list, rule) => {
    const shorter = list.filter((each) => each !== rule);
    const mayBeNeeded = isErrand(rule) || (rule.do === "strike" && hasMonsters);
    return mayBeNeeded || habitsOf(notes, shorter) !== habits ? list : shorter;
  }, rules);
  const dormant = [...new Set(notes.sightings.map(({ rule }) => rule.do))].filter(
    (type) =>
      isCustomType(type) &&
      (notes.vital.has(type) || rollChance(notes, DORMANT_CHANCE)) &&
      !busy.some((rule) => rule.do === type) &&
      notes.moments.every(({ situation }) => situation.context.choices(type).length === 0),
  );
  return [...dormant.slice(0, MOST_RULES - busy.length).map((type) => ({ do: type })), ...busy];
}

/** For the reader: without each rule and condition whose loss makes no run worse. */
export async function shortened(training: Training, notes: Notes, rules: Rules): Promise<Rules> {
  const first = training.seedsUsed;
  const [standard] =
    (await gradesOf(
      training,
      [rules],
      STAGES.reduce((a, b) => a + b),
      first,
    )) ?? [];
  const doesAsWell = async (shorter: Rules): Promise<boolean> => {
    for (let stage = 0, done = 0; stage < STAGES.length; done += STAGES[stage++]) {
      const [grades] = (await gradesOf(training, [shorter], STAGES[stage], first + done)) ?? [];
      if (grades === undefined || grades.some((grade, seed) => grade < standard[done + seed])) return false;
    }
    return true;
  };
  if (standard === undefined) return rules;
  // Whatever changes no moment can most often go all at once.
  const habits = habitsOf(notes, rules);
  const quiet = await cut(notes, rules, async (shorter) => habitsOf(notes, shorter) === habits);
  return cut(notes, quiet !== rules && (await doesAsWell(quiet)) ? quiet : rules, doesAsWell);
}

async function cut({ vital }: Notes, rules: Rules, mayGo: (shorter: Rules) => Promise<boolean>): Promise<Rules> {
  let list = rules;
  for (const rule of rules.toReversed()) {
    const shorter = list.filter((each) => each !== rule);
    // A bot that has not yet got as far as the winning moves will need them in an easier game.
    const isLast = vital.has(rule.do) && rule.do !== "wait" && !shorter.some((other) => other.do === rule.do);
    if (!isLast && (await mayGo(shorter))) list = shorter;
  }
  for (let index = 0; index < list.length; index++) {
    for (const condition of list[index].when ?? []) {
      const when = list[index].when?.filter((each) => each !== condition);
      const shorter = list.with(index, { ...list[index], when });
      if (await mayGo(shorter)) list = shorter;
    }
    for (const field of REFINEMENTS.filter((each) => list[index][each] !== undefined)) {
      const shorter = list.with(index, { ...list[index], [field]: undefined });
      if (await mayGo(shorter)) list = shorter;
    }
  }
  return list;
}
