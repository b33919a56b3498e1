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
import { adoptEach } from "./options.js";
import { type Play, playActions } from "./play.js";
import { type Counterexample, type CounterexampleFinder, RuleChecker, type RuleHistory } from "./rule-checker.js";
import { type ActionOf, expectGame, isRefusedFloor, type Rules, rulesSchema, STOCK, type StateOf } from "./rules.js";
import { findFailure } from "./search.js";
import { shrinkBudget, trimmed } from "./shrink.js";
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
  /** About how many steps may be played in search of a smaller case, once the rule has broken: 50,000 by default. */
  readonly shrinkSteps?: number;
}

/** How much evidence a rule that held rests on. */
export interface RuleReport {
  /** The games that were played. A global setting of fast-check's, such as a time limit, can make them fewer than asked. */
  readonly runs: number;
  readonly steps: number;
  /** The steps that met `whenEvent` and `when`. */
  readonly checkedSteps: number;
  /** The steps by their action's type. It has every type that was to be generated. */
  readonly actions: Readonly<Record<string, ActionCounts>>;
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
  shrinkSteps: z.int().min(0).default(50_000),
});
const actionsSchema = z.array(z.unknown());

interface Script {
  /** fast-check's `ignoreEqualValues` tells cases apart by how they print, and all of these functions print alike. */
  readonly list: readonly unknown[];
  playOn(game: GameState): Iterable<Play>;
}

/** Checks a rule on games of your ruleset. If one of its functions fails, that error holds the smallest game too. */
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
  // Without a ruleset the plain overload applies, which differs only in its types.
  const ruleset = rule.ruleset as Ruleset;
  const { game: games = arbitraryGame({ ruleset }), actions = arbitraryActions() } = rule;
  const plan = planOf(actions, { ruleset, actors });
  // The actions come first, and so are shrunk first: each smaller game is then tried with only a few of them.
  const cases = fc.tuple(
    plan ? scriptsOf(plan, rules, actors) : adoptEach(actions, (list) => scriptOf(list, rules)),
    adoptEach(games, (game) => expectGame(game, rules, "checkRule: game", "Pass a state, or arbitraryGame(options).")),
  );
  const checker = new RuleChecker(rule);
  const search = (findCounterexample: CounterexampleFinder, mayShrink?: () => boolean) =>
    findFailure(cases, ([script, game]) => findCounterexample(game, script.playOn(game)), { seed, runs, mayShrink });

  const found = search((game, plays) => checker.findCounterexample(game, plays));
  if (found === undefined) return reportOf(checker, rule.whenEvent, rules, plan?.types ?? []);

  const { run, first } = found;
  const where = `in game ${run} of seed ${seed}`;
  const findAlike = finderLike(first, checker);
  // Each has a budget of its own, so that a game which is slow to shrink still loses the actions that it does not need.
  const [shrinking, trimming] = [shrinkBudget(checker, shrinkSteps / 2), shrinkBudget(checker, shrinkSteps / 2)];
  // The games are played a second time, since a rule that remembers earlier steps then breaks somewhere else.
  const again = search(findAlike, shrinking.mayGoOn);
  if (again?.run !== run || again.first.actions.length !== first.actions.length) throw unsteadyError(first, where);
  // A caller's own lists may promise something, such as how they begin, that cutting them would break.
  const least = plan ? trimmed(again.smallest, rules, findAlike, trimming.mayGoOn) : again.smallest;
  // On a copy, as when it is pasted: a rule may remember the very state that it saw while the case was shrunk.
  if (!checker.breaksAfresh(least.game, playActions({ ...least.game }, least.actions, rules)))
    throw unsteadyError(first, where);
  const ranOut = `Shrinking stopped at its budget of ${shrinkSteps} steps. Raise shrinkSteps to look for a smaller case.\n`;
  const note = shrinking.ranOut || trimming.ranOut ? ranOut : "";
  throw counterexampleError(least, where, note + caseOf(least, rules, checker.readsEvents));
}

/** A rule that never met its moment, or one of the ruleset's actions, has not been shown to hold. */
function reportOf(
  checker: RuleChecker,
  whenEvent: string | undefined,
  rules: Rules,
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

function scriptsOf(plan: Plan, rules: Rules, actors = plan.actors): fc.Arbitrary<Script> {
  const differing = (plan.rules !== rules && "ruleset") || (plan.actors !== actors && "actors");
  if (!differing) return plan.intents.map((list) => ({ list, playOn: (game) => playIntents(game, list, plan) }));
  const message = `checkRule: actions: arbitraryActions and checkRule differ in the option ${differing}. Give both the same.`;
  throw new WardlightError("invalidInput", message);
}

function scriptOf(given: readonly RulesetAction[], rules: Rules): Script {
  const actions = check(actionsSchema, given, "checkRule: actions").map((action) => rules.parseAction(action));
  return { list: actions, playOn: (game) => playActions(game, actions, rules) };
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
