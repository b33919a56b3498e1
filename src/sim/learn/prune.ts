import { isCustomType } from "../../moves/player-actions.js";
import type { PolicyRule } from "../policy/policy.js";
import { chancesIn, isPlain, scoresIn, type Table } from "./decisions.js";

// Takes out the rules that matter least. A learned score tells about how much better one alternative is than another,
// so the cost of losing a rule is taken to be the score that the bot would then give up (its regret).

/** While it learns, the bot must try things. In the end its weights are multiplied by this, so that it seldom does. */
const SHARPNESS = 3;
/** The regret in one run that the final pruning of a verb may cause. */
const BEARABLE_REGRET = 0.7;
const MOST_RULES_PER_VERB = 14;
/** The newest rules have had no time to gain their weight. */
const RULES_SPARED = 4;

export function hasTooMany(rules: readonly PolicyRule[]): boolean {
  return rules.length > MOST_RULES_PER_VERB;
}

export function withinLimit(table: Table, rules: readonly PolicyRule[]): PolicyRule[] {
  const regretOf = regretsUnder(table, rules);
  let kept = [...rules];
  while (hasTooMany(kept)) {
    const [{ rest }] = removalsFrom(kept, kept.slice(0, -RULES_SPARED), regretOf);
    kept = rest;
  }
  return kept;
}

/**
 * A verb's rules as a user gets them: sharpened, without those that hardly matter, and the weightiest first. There are
 * none if the bot would never do the verb. `runs` is how many whole runs the table's decisions amount to.
 */
export function finished(table: Table, rules: readonly PolicyRule[], runs: number): PolicyRule[] {
  const regretOf = regretsUnder(table, rules);
  const bearable = regretOf(rules) + BEARABLE_REGRET * runs;
  let kept = [...rules];
  let removals = removalsFrom(kept, kept, regretOf);
  while (removals.length > 0 && removals[0].regret <= bearable) {
    kept = removals[0].rest;
    removals = removalsFrom(kept, kept, regretOf);
  }
  const ordered = sharpened([...removals.map(({ rule }) => rule).reverse(), ...kept.filter(isPlain)]);
  const chances = chancesIn(table, ordered);
  // An action of the ruleset that seems to make no difference stays, so that an audit can weigh it.
  const leastChance = isCustomType(table.verb) ? 0.2 : 0.6;
  return table.decisions.some((_, row) => 1 - chances[table.starts[row]] > leastChance) ? ordered : [];
}

export function sharpened(rules: readonly PolicyRule[]): PolicyRule[] {
  return rules.map((rule) => ({ ...rule, weight: Number((SHARPNESS * rule.weight).toPrecision(3)) }));
}

/** The least regret first. A verb's plain weight always stays. */
function removalsFrom(
  rules: readonly PolicyRule[],
  candidates: readonly PolicyRule[],
  regretOf: (rules: readonly PolicyRule[]) => number,
): { rule: PolicyRule; rest: PolicyRule[]; regret: number }[] {
  return candidates
    .filter((rule) => !isPlain(rule))
    .map((rule) => {
      const rest = rules.filter((other) => other !== rule);
      return { rule, rest, regret: regretOf(rest) };
    })
    .sort((a, b) => a.regret - b.regret);
}

/** For a shorter list, sharpened: the scores that it expects under all the rules, summed and negated. */
function regretsUnder(table: Table, all: readonly PolicyRule[]): (rules: readonly PolicyRule[]) => number {
  const scores = scoresIn(table, all);
  return (rules) => {
    const chances = chancesIn(table, sharpened(rules));
    let sum = 0;
    for (let index = 0; index < scores.length; index++) sum -= chances[index] * scores[index];
    return sum;
  };
}
