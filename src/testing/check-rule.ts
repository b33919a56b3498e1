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
import { actorsSchema, arbitraryActions, type Plan, planOf } from "./actions.js";
import { arbitraryGame } from "./game.js";
import { playIntents } from "./intents.js";
import { adoptEach } from "./options.js";
import { type Play, playActions } from "./play.js";
import { type Counterexample, RuleChecker, type RuleHistory } from "./rule-checker.js";
import { type ActionOf, expectGame, isRefusedFloor, type Rules, rulesSchema, STOCK, type StateOf } from "./rules.js";
import { type Found, findFailure } from "./search.js";
import { snippetFor } from "./snippet.js";

/**
 * Something that should be true of every step, and the games to try it on. `when` and `holds` always get one
 * `history`. It is typed as a rest so that code which calls them itself need not pass it.
 */
export interface Rule<Of extends Ruleset | undefined = undefined> {
  /** The rules that the games are played by. It is passed on to the default `game`, and to `arbitraryActions`. */
  readonly ruleset?: Of;
  /** One state, or any arbitrary of states. `arbitraryGame()` by default. */
  readonly game?: GameState | fc.Arbitrary<GameState>;
  /** One list, or any arbitrary of lists. Those of `arbitraryActions`, the default, are aimed at each game. */
  readonly actions?: readonly ActionOf<Of>[] | fc.Arbitrary<readonly ActionOf<Of>[]>;
  /** The rule is only about steps that emit an event of this type, or announce this name. */
  readonly whenEvent?: EventType | (string & Record<never, never>);
  /** The steps that the rule is about. Every step by default. */
  when?(before: StateOf<Of>, action: ActionOf<Of>, ...history: RuleHistory[]): boolean;
  /** The rule is broken if this returns false or throws, so it may use your test runner's assertions. */
  // biome-ignore lint/suspicious/noConfusingVoidType: a function that only asserts returns void, not undefined.
  holds(before: StateOf<Of>, action: ActionOf<Of>, step: Step<StateOf<Of>>, ...history: RuleHistory[]): boolean | void;
  /** 1 by default: the same call checks the same games. */
  readonly seed?: number;
  /** How many games to play: 200 by default. */
  readonly runs?: number;
  /** Passed on to `arbitraryActions`. */
  readonly actors?: "all" | "players";
}

/** How much evidence a rule that held rests on. */
export interface RuleReport {
  readonly runs: number;
  readonly steps: number;
  /** The steps that met `whenEvent` and `when`. */
  readonly checkedSteps: number;
}

/** A `RuleReport` on a ruleset's games. */
export interface RulesetReport extends RuleReport {
  /** The types of the ruleset's own actions that no step had, such as those without `choices`. */
  readonly neverTried: readonly string[];
}

const ruleSchema = z.strictObject({
  ruleset: rulesSchema,
  game: z.unknown().optional(),
  actions: z.unknown().optional(),
  whenEvent: z.optional(nameSchema),
  when: z.optional(functionSchema()),
  holds: functionSchema(),
  seed: z.int().default(1),
  runs: z.int().min(1).default(200),
  actors: actorsSchema.optional(),
});
const actionsSchema = z.array(z.unknown());

type Script = (game: GameState) => Iterable<Play>;
type CounterexampleFinder = (game: GameState, plays: Iterable<Play>) => Counterexample | undefined;

/** Checks a rule on games of your ruleset. If one of its functions fails, that error holds the smallest game too. */
export function checkRule<Of extends Ruleset>(rule: Rule<Of> & { readonly ruleset: Of }): RulesetReport;
/**
 * Checks a rule of your own on every step of many generated games. If it breaks, the `ruleBroken` error holds the
 * smallest game found, as code to paste. If no step meets `when`, the error is `ruleNeverApplied`.
 *
 * @example
 * checkRule({
 *   when: (before, action) => action.type === "catchPlayer" && before.entities.every(isBlinded),
 *   holds: (_before, _action, step) => step.refusal !== undefined,
 * });
 */
export function checkRule(rule: Rule): RuleReport;
export function checkRule(rule: Rule<Ruleset | undefined>): RuleReport | RulesetReport {
  const { ruleset: rules, seed, runs, actors } = check(ruleSchema, rule, "checkRule");
  // Without a ruleset the plain overload applies, which differs only in its types.
  const ruleset = rule.ruleset as Ruleset;
  const { game: games = arbitraryGame({ ruleset }), actions = arbitraryActions() } = rule;
  const plan = planOf(actions, { ruleset, actors });
  const cases = fc.tuple(
    adoptEach(games, (game) => expectGame(game, rules, "checkRule: game", "Pass a state, or arbitraryGame(options).")),
    plan ? scriptsOf(plan, rules, actors) : adoptEach(actions, (list) => scriptOf(list, rules)),
  );
  const checker = new RuleChecker(rule);
  const search = (findCounterexample: CounterexampleFinder, shrink: boolean): Found<Counterexample> | undefined =>
    findFailure(cases, ([game, script]) => findCounterexample(game, script(game)), { seed, runs, shrink });

  const found = search((game, plays) => checker.findCounterexample(game, plays), false);
  if (found !== undefined) {
    const { run, first } = found;
    const where = `in game ${run} of seed ${seed}`;
    const findAlike = finderLike(first, checker);
    // The games are played a second time, since a rule that remembers earlier steps then breaks somewhere else.
    const again = search(findAlike, true);
    if (again?.run !== run || again.first.actions.length !== first.actions.length) throw unsteadyError(first, where);
    // A caller's own lists may promise something, such as how they begin, that cutting them would break.
    const least = plan ? trimmed(again.smallest, rules, findAlike) : again.smallest;
    // On a copy, as when it is pasted: a rule may remember the very state that it saw while the case was shrunk.
    if (!checker.breaksAfresh(least.game, playActions({ ...least.game }, least.actions, rules)))
      throw unsteadyError(first, where);
    throw counterexampleError(least, where, caseOf(least, rules, checker.readsEvents));
  }

  const { steps, checkedSteps, triedTypes } = checker;
  const neverTried = rules.actions.map(({ type }) => type).filter((type) => !triedTypes.has(type));
  if (checkedSteps === 0) throw neverAppliedError(rule.whenEvent, checker, runs, neverTried);
  return { runs, steps, checkedSteps, ...(rules !== STOCK && { neverTried }) };
}

function scriptsOf(plan: Plan, rules: Rules, actors = plan.actors): fc.Arbitrary<Script> {
  const differing = (plan.rules !== rules && "ruleset") || (plan.actors !== actors && "actors");
  if (!differing) return plan.intents.map((list) => (game) => playIntents(game, list, plan));
  const message = `checkRule: actions: arbitraryActions and checkRule differ in the option ${differing}. Give both the same.`;
  throw new WardlightError("invalidInput", message);
}

function scriptOf(given: readonly RulesetAction[], rules: Rules): Script {
  const actions = check(actionsSchema, given, "checkRule: actions").map((action) => rules.parseAction(action));
  return (game) => playActions(game, actions, rules);
}

/** Shrinking must not trade a broken rule for a failure of the ruleset, nor a failure for a floor that is merely unfit. */
function finderLike({ failure: first }: Counterexample, checker: RuleChecker): CounterexampleFinder {
  return (game, plays) => {
    const counterexample = checker.findCounterexample(game, plays);
    const isAlike =
      counterexample?.failure?.code === first?.code &&
      isRefusedFloor(counterexample?.failure) === isRefusedFloor(first);
    return isAlike ? counterexample : undefined;
  };
}

/**
 * Drops each action that the counterexample does not need. fast-check cannot finish this job on intents: without
 * one of them, those after it may be aimed elsewhere.
 */
function trimmed(found: Counterexample, rules: Rules, findCounterexample: CounterexampleFinder): Counterexample {
  let least = found;
  for (let index = least.actions.length - 2; index >= 0; index--) {
    const fewer = least.actions.filter((_, other) => other !== index);
    try {
      const counterexample = findCounterexample(least.game, playActions(least.game, fewer, rules));
      if (counterexample === undefined) continue;
      least = counterexample;
      index = least.actions.length - 1;
    } catch (error) {
      // The action was needed: it may have added the kind that a later one spawns.
      if (!(error instanceof WardlightError)) throw error;
    }
  }
  return least;
}

function caseOf({ game, actions, failure }: Counterexample, rules: Rules, withEvents: boolean): string {
  const ending = failure ? "that error" : `holds(before, action, result${withEvents ? ", { events }" : ""})`;
  return `The smallest case found ends in ${ending}:\n\n${snippetFor(game, actions, rules, withEvents)}\n`;
}

function counterexampleError({ reason, failure }: Counterexample, where: string, details: string): WardlightError {
  if (!failure) return new WardlightError("ruleBroken", `checkRule: the rule broke ${where}: ${reason}\n${details}`);
  const message = `checkRule: the ruleset failed ${where}: ${reason}\n${details}`;
  return new WardlightError(failure.code, message, failure.faults, { cause: failure.cause });
}

function unsteadyError(first: Counterexample, where: string): WardlightError {
  const fault = "Asked again about the same steps, it answered otherwise, so there is no smallest case to show.";
  const functions = first.game.ruleset ? "when, holds and the ruleset's functions" : "when and holds";
  const fix = `Make ${functions} depend on their arguments alone: a variable outside them outlives each game.`;
  return counterexampleError(first, where, `${fault} ${fix}`);
}

function neverAppliedError(
  whenEvent: string | undefined,
  { steps, namesSeen }: RuleChecker,
  runs: number,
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
