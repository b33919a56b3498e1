import * as fc from "fast-check";
import * as z from "zod";
import {
  type EventType,
  type GameState,
  type Ruleset,
  type RulesetAction,
  type Step,
  WardlightError,
} from "../index.js";
import { functionSchema, nameSchema } from "../kernel/scalars.js";
import { show, suggest } from "../kernel/text.js";
import { check } from "../kernel/validate.js";
import { type ActionCounts, isCustomType } from "../moves/player-actions.js";
import { actorsSchema, arbitraryActions, type Plan, planOf } from "./actions.js";
import { arbitraryGame } from "./game.js";
import { playIntents } from "./intents.js";
import { toArbitrary } from "./options.js";
import { type Counterexample, type CounterexampleFinder, RuleChecker, type RuleHistory } from "./rule-checker.js";
import {
  type ActionOf,
  expectGame,
  isOnFloorRefusal,
  type Play,
  playActions,
  type RulesetOrStock,
  rulesetSchema,
  STOCK,
  type StateOf,
} from "./ruleset.js";
import { findFailure, removeNeedlessActions, shrinkBudget } from "./search.js";
import { snippetFor } from "./snippet.js";

/**
 * Something that should be true of every step, and the games to check it on.
 *
 * `when` and `holds` always receive exactly one `history`. It is typed as a rest parameter so that your own code can
 * call them without it.
 */
export interface Rule<Of extends Ruleset | undefined = undefined> {
  /** The ruleset that the games are played under. It is passed on to the default `game` and to `arbitraryActions`. */
  readonly ruleset?: Of;
  /** One state, or any arbitrary of states. `arbitraryGame()` by default. */
  readonly game?: GameState | fc.Arbitrary<GameState>;
  /** One list, or any arbitrary of lists. The default, `arbitraryActions()`, builds its lists to fit each game. */
  readonly actions?: readonly ActionOf<Of>[] | fc.Arbitrary<readonly ActionOf<Of>[]>;
  /** The rule is only about steps that emit an event of this type, or announce this name. */
  readonly whenEvent?: EventType | (string & Record<never, never>);
  /** The steps that the rule is about. Every step by default. */
  when?(before: StateOf<Of>, action: ActionOf<Of>, ...history: RuleHistory[]): boolean;
  /** The rule is broken if this returns false or throws, so it may use your test runner's assertions. */
  // biome-ignore lint/suspicious/noConfusingVoidType: a function that only asserts returns void, not undefined.
  holds(before: StateOf<Of>, action: ActionOf<Of>, step: Step<StateOf<Of>>, ...history: RuleHistory[]): boolean | void;
  /** The seed of the generated games. It is 1 by default, so the same call always checks the same games. */
  readonly seed?: number;
  /** How many games to play: 200 by default. */
  readonly runs?: number;
  /** Who acts: `"players"` leaves out the host's actions. It is passed on to `arbitraryActions`. */
  readonly actors?: "all" | "players";
  /** About how many steps may be played in search of a smaller case, once the rule has broken: 50,000 by default. */
  readonly shrinkSteps?: number;
}

/** What `checkRule` returns when the rule held: how thoroughly it was checked. */
export interface RuleReport {
  /** How many games were played. A global setting of fast-check, such as a time limit, can lower this. */
  readonly runs: number;
  readonly steps: number;
  /** How many steps met `whenEvent` and `when`, and so were passed to `holds`. */
  readonly checkedSteps: number;
  /** The counts of steps by action type. Every type that was to be generated is listed, even if it never occurred. */
  readonly actions: Readonly<Record<string, ActionCounts>>;
}

/** A `RuleReport` on a ruleset's games. */
export interface RulesetReport extends RuleReport {
  /** The types of the ruleset's own actions that were never played, such as those without `choices`. */
  readonly neverTried: readonly string[];
}

const ruleSchema = z.strictObject({
  ruleset: rulesetSchema,
  game: z.unknown().optional(),
  actions: z.unknown().optional(),
  whenEvent: z.optional(nameSchema),
  when: z.optional(functionSchema()),
  holds: functionSchema(),
  seed: z.int().default(1),
  runs: z.int().min(1).default(200),
  actors: actorsSchema.optional(),
  shrinkSteps: z.int().min(0).default(50_000),
});
const actionsSchema = z.array(z.unknown());

/** The actions of one test case, as fixed actions or as intents. */
interface Script {
  /** Only fast-check uses this: its `ignoreEqualValues` compares how cases print, and all functions print alike. */
  readonly list: readonly unknown[];
  playOn(game: GameState): Iterable<Play>;
}

/**
 * Checks a rule on games of your ruleset. If one of the ruleset's functions fails, that error shows the smallest game
 * too.
 */
export function checkRule<Of extends Ruleset>(rule: Rule<Of> & { readonly ruleset: Of }): RulesetReport;
/**
 * Checks a rule of your own on every step of many generated games. If it breaks, the `ruleBroken` error holds the
 * smallest game found, as code to paste. If no step meets `when`, or if a ruleset's action that was to be
 * generated is never accepted, the error is `ruleNeverApplied`.
 *
 * @example
 * checkRule({
 *   when: (before, action) => action.type === "catchPlayer" && before.entities.every(isBlinded),
 *   holds: (_before, _action, step) => step.refusal !== undefined,
 * });
 */
export function checkRule(rule: Rule): RuleReport;
export function checkRule(rule: Rule<Ruleset | undefined>): RuleReport | RulesetReport {
  const { ruleset: rules, seed, runs, actors, shrinkSteps } = check(ruleSchema, rule, "checkRule");
  // The cast is safe: without a ruleset the other overload applies, and the two differ only in their types.
  const ruleset = rule.ruleset as Ruleset;
  const { game: games = arbitraryGame({ ruleset }), actions = arbitraryActions() } = rule;
  const plan = planOf(actions, { ruleset, actors });
  // The actions come first so that they are shrunk first. Each smaller game is then tried with only a few actions.
  const cases = fc.tuple(
    plan ? scriptsOf(plan, rules, actors) : toArbitrary(actions, (list) => scriptOf(list, rules)),
    toArbitrary(games, (game) =>
      expectGame(game, rules, "checkRule: game", "Pass a state, or arbitraryGame(options)."),
    ),
  );
  const checker = new RuleChecker(rule);
  const search = (findCounterexample: CounterexampleFinder, mayShrink?: () => boolean) =>
    findFailure(cases, ([script, game]) => findCounterexample(game, script.playOn(game)), { seed, runs, mayShrink });

  const found = search((game, plays) => checker.findCounterexample(game, plays));
  if (found === undefined) return reportOf(checker, rule.whenEvent, rules, plan?.types ?? []);

  const { run, first } = found;
  const where = `in game ${run} of seed ${seed}`;
  const findSameFailure = sameFailureFinder(first, checker);
  // The two stages have separate budgets, so that needless actions are removed even if the game is slow to shrink.
  const [shrinking, trimming] = [shrinkBudget(checker, shrinkSteps / 2), shrinkBudget(checker, shrinkSteps / 2)];
  // The search starts over, to expose a rule that remembers earlier steps: such a rule now breaks somewhere else.
  const again = search(findSameFailure, shrinking.mayContinue);
  if (again?.run !== run || again.first.actions.length !== first.actions.length)
    throw nondeterministicError(first, where);
  // A caller's own lists are left whole, because they may guarantee something, such as how they begin.
  const smallest = plan
    ? removeNeedlessActions(again.smallest, rules, findSameFailure, trimming.mayContinue)
    : again.smallest;
  // The case is checked on a copy, as pasted code would be, because the rule may remember the state object itself.
  if (!checker.breaksWhenPasted(smallest.game, playActions({ ...smallest.game }, smallest.actions, rules)))
    throw nondeterministicError(first, where);
  const ranOut = `Shrinking stopped at its budget of ${shrinkSteps} steps. Raise shrinkSteps to look for a smaller case.\n`;
  const note = shrinking.ranOut || trimming.ranOut ? ranOut : "";
  throw counterexampleError(smallest, where, note + describeCase(smallest, rules, checker.readsEvents));
}

/**
 * The report on a rule that never broke. It throws if no step was checked, or if one of the ruleset's actions was never
 * accepted, because the rule has then not been shown to hold.
 */
function reportOf(
  checker: RuleChecker,
  whenEvent: string | undefined,
  rules: RulesetOrStock,
  generated: readonly string[],
): RuleReport | RulesetReport {
  const { runs, steps, checkedSteps } = checker;
  const actions = checker.countActions(generated);
  const neverTried = rules.actions.map(({ type }) => type).filter((type) => !checker.hasTried(type));
  const missed = generated.filter((type) => isCustomType(type) && actions[type].accepted === 0);
  if (checkedSteps === 0) throw neverAppliedError(whenEvent, checker, neverTried);
  if (missed.length > 0) throw neverAcceptedError(missed, actions, runs);
  return { runs, steps, checkedSteps, actions, ...(rules !== STOCK && { neverTried }) };
}

function scriptsOf(plan: Plan, rules: RulesetOrStock, actors = plan.actors): fc.Arbitrary<Script> {
  const differing = (plan.rules !== rules && "ruleset") || (plan.actors !== actors && "actors");
  if (!differing) return plan.intents.map((list) => ({ list, playOn: (game) => playIntents(game, list, plan) }));
  const message = `checkRule: actions: arbitraryActions and checkRule differ in the option ${differing}. Give both the same.`;
  throw new WardlightError("invalidInput", message);
}

function scriptOf(given: readonly RulesetAction[], rules: RulesetOrStock): Script {
  const actions = check(actionsSchema, given, "checkRule: actions").map((action) => rules.parseAction(action));
  return { list: actions, playOn: (game) => playActions(game, actions, rules) };
}

/**
 * Finds only counterexamples of the same kind as the first. Otherwise shrinking could replace a broken rule by a
 * failure of the ruleset, or a real failure by a floor that merely does not suit `onFloor`.
 */
function sameFailureFinder({ failure: first }: Counterexample, checker: RuleChecker): CounterexampleFinder {
  return (game, plays) => {
    const counterexample = checker.findCounterexample(game, plays);
    const isSameFailure =
      counterexample?.failure?.code === first?.code &&
      isOnFloorRefusal(counterexample?.failure) === isOnFloorRefusal(first);
    return isSameFailure ? counterexample : undefined;
  };
}

function describeCase({ game, actions, failure }: Counterexample, rules: RulesetOrStock, withEvents: boolean): string {
  const ending = failure ? "that error" : `holds(before, action, result${withEvents ? ", { events }" : ""})`;
  return `The smallest case found ends in ${ending}:\n\n${snippetFor(game, actions, rules, withEvents)}\n`;
}

function counterexampleError({ reason, failure }: Counterexample, where: string, details: string): WardlightError {
  if (!failure) return new WardlightError("ruleBroken", `checkRule: the rule broke ${where}: ${reason}\n${details}`);
  const message = `checkRule: the ruleset failed ${where}: ${reason}\n${details}`;
  return new WardlightError(failure.code, message, failure.faults, { cause: failure.cause });
}

function nondeterministicError(first: Counterexample, where: string): WardlightError {
  const fault = "Asked again about the same steps, it answered otherwise, so there is no smallest case to show.";
  const functions = first.game.ruleset ? "when, holds and the ruleset's functions" : "when and holds";
  const fix = `Make ${functions} depend on their arguments alone: a variable outside them outlives each game.`;
  return counterexampleError(first, where, `${fault} ${fix}`);
}

function neverAppliedError(
  whenEvent: string | undefined,
  { runs, steps, namesSeen }: RuleChecker,
  neverTried: readonly string[],
): WardlightError {
  const isMissing = whenEvent !== undefined && !namesSeen.has(whenEvent);
  const unmet = isMissing ? `whenEvent ${show(whenEvent)}` : "when";
  const sentences = [
    `checkRule: ${unmet} was never met in ${steps} steps of ${runs} games, so nothing was checked.`,
    isMissing && namesSeen.size > 0 && suggest(whenEvent, [...namesSeen]),
    `${isMissing ? "Or raise" : "Loosen when, raise"} runs, or pass a game or actions that lead there.`,
    neverTried.length > 0 && `Never tried: ${neverTried.map(show).join(", ")}.`,
  ];
  return new WardlightError("ruleNeverApplied", sentences.filter(Boolean).join(" "));
}

function neverAcceptedError(types: readonly string[], actions: RuleReport["actions"], runs: number): WardlightError {
  const lines = types.map((type) => {
    const refusals = Object.entries(actions[type].refused).map(([code, count]) => `${count} as ${show(code)}`);
    return `- ${show(type)}: ${refusals.length > 0 ? `tries were refused, ${refusals.join(", ")}` : "no try became a step"}.`;
  });
  const fault = `checkRule: these actions were never accepted in ${runs} games, so the rule was not checked on them:`;
  const fix = "Pass a game in which they can happen, raise runs, or give them a weight of 0 in arbitraryActions.";
  return new WardlightError("ruleNeverApplied", [fault, ...lines, fix].join("\n"));
}
