import { type Roller, rollBetween, rollChance, rollFraction } from "../../kernel/random.js";
import { isCustomType } from "../../moves/player-actions.js";
import { drawIndex, softmax } from "../policy/bot.js";
import { isMoving, type Policy, type PolicyRule } from "../policy/policy.js";
import { keyOf, meanOf } from "./decisions.js";
import { playEpisodes, type Training } from "./episodes.js";
import type { Vocabulary } from "./vocabulary.js";

// Some habits pay only if they are kept for a whole run, such as always sneaking, and a bot that tosses a coin at each
// thought never finds them out. So each of its first runs keeps to habits that are drawn by lot, and those of the better
// runs are drawn more often (an estimation-of-distribution algorithm).

/** Rules to add to a policy, and the odds of drawing them against the other habits of their trait. */
type Proposal = readonly [rules: readonly PolicyRule[], odds: number];

interface Habit {
  readonly rules: readonly PolicyRule[];
  readonly firstOdds: number;
  /** The two sums of a score test of the habit's effect on the grade. */
  score: number;
  variance: number;
}

/** The habits of which a run keeps one, by a name for them. */
type Traits = Map<string, readonly Habit[]>;

/** What one run drew: each habit's chance, and whether it was kept. */
type Draw = readonly { readonly habit: Habit; readonly chance: number; readonly isKept: boolean }[];

/** The search ends when so many generations have had a win, or after half of the episodes. */
const GENERATIONS = { withWins: 12, most: 45 };
const GENERATIONS_IN_ALL_EPISODES = 90;
/** Only the first runs of a generation are searched for new senses, which is slow. */
const RUNS_FOR_NAMES = 3;
/** A weight with which the bot nearly always does as the rule says. */
const FIRM = 6;
/** Old evidence fades, since a habit may begin to pay only once others have been taken up. */
const MEMORY = 0.93;
/** For the same reason, no evidence makes a habit much rarer than it was at first. */
const WORST_EVIDENCE = -1.5;

export async function withBestHabits(training: Training, policy: Policy): Promise<Policy> {
  const traits: Traits = new Map();
  const size = Math.ceil(training.mostEpisodes / GENERATIONS_IN_ALL_EPISODES);
  let withWins = 0;
  for (let generation = 0; generation < GENERATIONS.most && withWins < GENERATIONS.withWins; generation++) {
    addTraits(traits, policy, training.vocabulary);
    const draws = Array.from({ length: size }, () => drawHabits(traits, training.roller));
    const episodes = await playEpisodes(training, size, (index) => ({
      policy: withRules(
        policy,
        draws[index].flatMap(({ habit, isKept }) => (isKept ? habit.rules : [])),
      ),
      addsNames: index < RUNS_FOR_NAMES,
      isUnrecorded: index >= RUNS_FOR_NAMES,
    }));
    weigh(
      draws,
      episodes.map(({ grade }) => grade),
    );
    if (episodes.some(({ value }) => value > 0)) withWins++;
  }
  // Habits that have never won may lead the wrong way, so the bot is left more free to give them up.
  const strength = withWins > 0 ? 0.9 : 0.4;
  const best = [...traits.values()].map((trait) => trait.reduce((a, b) => (logOddsOf(b) > logOddsOf(a) ? b : a)));
  return withRules(
    policy,
    best.flatMap(({ rules }) => scaled(rules, strength)),
  );
}

/** The policy with a wish to go somewhere else for a part of the run, which shows the critic what lies there. */
export function withDetour({ vocabulary, prepared, roller }: Training, policy: Policy, rounds: number): Policy {
  const ways = [...vocabulary.ofOptions]
    .filter(([verb]) => isMoving(policy, verb))
    .flatMap(([verb, { indexes }]) => [...indexes.keys()].map((per) => ({ do: verb, per })))
    .filter(({ per }) => /^(distance\.[^:]*|x|y)$/.test(per));
  if (ways.length === 0) return policy;
  const way = ways[rollBetween(roller, 0, ways.length - 1)];
  const seconds = (rounds * prepared.scenario.pace.thinkMs) / 1000;
  const atLeast = seconds * rollFraction(roller);
  const weight = way.per.startsWith("distance") || rollChance(roller, 0.5) ? -FIRM : FIRM;
  return withRules(policy, [{ ...way, when: [{ sense: "seconds", atLeast, atMost: atLeast + seconds / 4 }], weight }]);
}

/** The vocabulary only grows, so a trait keeps its habits and their evidence, and may gain more. */
function addTraits(traits: Traits, policy: Policy, { ofOptions }: Vocabulary): void {
  const add = (name: string, proposals: readonly Proposal[]): void => {
    const habits = [[[], 1] as const, ...proposals].map(
      ([rules, firstOdds], index) => traits.get(name)?.[index] ?? { rules, firstOdds, score: 0, variance: 0 },
    );
    traits.set(name, habits);
  };
  for (const verb of new Set(policy.rules.map((rule) => rule.do))) {
    const own = policy.rules.filter((rule) => rule.do === verb);
    const senses = [...(ofOptions.get(verb)?.indexes.keys() ?? [])];
    const things = senses.flatMap((sense) => /^on\.([^:]*)$/.exec(sense)?.[1] ?? []);
    if (!isMoving(policy, verb)) {
      add(verb, habitsOfAction(own[0], verb === "strike" ? [] : things));
      continue;
    }
    // It may forget what it copied from the explorer, or follow that more closely.
    add(verb, [
      [scaled(own, -1), 1],
      [scaled(own, 1.5), 1],
    ]);
    const odds = Math.min(0.3, 1 / things.length);
    const going = (per: string, weight: number): Proposal => [[{ do: verb, per, weight }], odds];
    for (const thing of things)
      add(`${verb} ${thing}`, [going(`on.${thing}`, -1.5 * FIRM), going(`distance.${thing}`, -FIRM / 2)]);
    for (const sense of senses.filter((each) => ["lit", "x", "y"].includes(each)))
      add(`${verb} ${sense}`, [going(sense, -FIRM / 3), going(sense, FIRM / 3)]);
  }
}

/** Always, never, or only at one kind of thing. `plain` is the verb's plain rule. */
function habitsOfAction(plain: PolicyRule, targets: readonly string[]): Proposal[] {
  const usually = (weight: number): PolicyRule => ({ ...plain, weight: weight - plain.weight });
  const aims = targets.map(
    (thing): Proposal => [
      [usually(-1.5 * FIRM), { do: plain.do, per: `on.${thing}`, weight: 2.5 * FIRM }],
      thing.startsWith("monsters") ? 0.7 : 0.1,
    ],
  );
  // A ruleset's action often costs now and pays later, as buying does, and the first runs would give it up too soon.
  const oddsOfNever = isCustomType(plain.do) && aims.length === 0 ? 0 : 0.5;
  return [[[usually(FIRM)], 1], [[usually(-2 * FIRM)], oddsOfNever], ...aims];
}

function drawHabits(traits: Traits, roller: Roller): Draw {
  return [...traits.values()].flatMap((trait) => {
    const chances = trait.map(logOddsOf);
    softmax(chances, 0, chances.length);
    const kept = drawIndex(chances, rollFraction(roller));
    return trait.map((habit, index) => ({ habit, chance: chances[index], isKept: index === kept }));
  });
}

function logOddsOf({ firstOdds, score, variance }: Habit): number {
  return Math.log(firstOdds) + Math.max(WORST_EVIDENCE, score / Math.sqrt(variance + 1));
}

/** Adds the evidence of a generation's runs. */
function weigh(draws: readonly Draw[], grades: readonly number[]): void {
  const mean = meanOf(grades);
  const spread = Math.sqrt(meanOf(grades.map((grade) => (grade - mean) ** 2)));
  if (!(spread > 1e-9)) return;
  for (const { habit } of draws[0]) {
    habit.score *= MEMORY;
    habit.variance *= MEMORY ** 2;
  }
  for (const [run, grade] of grades.entries()) {
    for (const { habit, chance, isKept } of draws[run]) {
      habit.score += ((grade - mean) / spread) * (Number(isKept) - chance);
      habit.variance += chance * (1 - chance);
    }
  }
}

function scaled(rules: readonly PolicyRule[], factor: number): PolicyRule[] {
  return rules.map((rule) => ({ ...rule, weight: factor * rule.weight }));
}

/** A rule that the policy has already adds its weight to that one. */
function withRules(policy: Policy, added: readonly PolicyRule[]): Policy {
  const rules = new Map(policy.rules.map((rule) => [keyOf(rule), rule]));
  for (const rule of added)
    rules.set(keyOf(rule), { ...rule, weight: rule.weight + (rules.get(keyOf(rule))?.weight ?? 0) });
  return { ...policy, rules: [...rules.values()] };
}
