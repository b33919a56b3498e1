import fc from "fast-check";
import * as z from "zod";
import { type Action, type GameState, parseAction, type Step, step, WardlightError } from "../index.js";
import { isRecord } from "../kernel/json.js";
import { printable, show } from "../kernel/text.js";
import { check } from "../kernel/validate.js";
import { arbitraryActions, intentsOf, type Play, playIntents } from "./actions.js";
import { arbitraryGame } from "./game.js";
import { adoptEach, expectGame, functionSchema } from "./options.js";
import { snippetFor } from "./snippet.js";

/** Something that should be true of every step, and the games to try it on. */
export interface Rule {
  /** One state, or any arbitrary of states. `arbitraryGame()` by default. */
  readonly game?: GameState | fc.Arbitrary<GameState>;
  /** One list, or any arbitrary of lists. Those of `arbitraryActions`, the default, are aimed at each game. */
  readonly actions?: readonly Action[] | fc.Arbitrary<readonly Action[]>;
  /** The steps that the rule is about. Every step by default. */
  when?(before: GameState, action: Action): boolean;
  /** The rule is broken if this returns false or throws, so it may use your test runner's assertions. */
  // biome-ignore lint/suspicious/noConfusingVoidType: a function that only asserts returns void, not undefined.
  holds(before: GameState, action: Action, step: Step): boolean | void;
  /** 1 by default: the same call checks the same games. */
  readonly seed?: number;
  /** How many games to play: 200 by default. */
  readonly runs?: number;
}

/** How much evidence a rule that held rests on. */
export interface RuleReport {
  readonly runs: number;
  readonly steps: number;
  /** The steps that met `when`. */
  readonly checkedSteps: number;
}

const ruleSchema = z.strictObject({
  game: z.unknown().optional(),
  actions: z.unknown().optional(),
  when: functionSchema.optional(),
  holds: functionSchema,
  seed: z.int().default(1),
  runs: z.int().min(1).default(200),
});
const actionsSchema = z.array(z.unknown());

/** The actions up to and including the one that broke the rule. */
interface Breach {
  readonly actions: readonly Action[];
  readonly reason: string;
}

type Tally = { -readonly [Count in keyof RuleReport]: number };
type Script = (game: GameState) => Iterable<Play>;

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
export function checkRule(rule: Rule): RuleReport {
  const { seed, runs } = check(ruleSchema, rule, "checkRule");
  const { game: games = arbitraryGame(), actions = arbitraryActions() } = rule;
  const intents = intentsOf(actions);
  const scripts: fc.Arbitrary<Script> =
    intents?.map((list) => (game) => playIntents(game, list)) ?? adoptEach(actions, scriptOf);
  const tally: Tally = { runs, steps: 0, checkedSteps: 0 };
  const property = fc.property(
    adoptEach(games, (game) => expectGame(game, "checkRule: game", "Pass a state, or arbitraryGame(options).")),
    scripts,
    (game, script) => findBreach(rule, script(game), tally) === undefined,
  );
  const { counterexample, numRuns } = fc.check(property, { seed, numRuns: runs });

  if (counterexample !== null) {
    const [game, script] = counterexample;
    const found = findBreach(rule, script(game), tally);
    if (found === undefined) throw unsteadyRule();
    // A caller's own lists may promise something, such as how they begin, that cutting them would break.
    const { actions: played, reason } = intents ? trimmed(rule, game, found, tally) : found;
    const headline = `checkRule: the rule broke in game ${numRuns} of seed ${seed}: ${reason}`;
    const legend = "The smallest case found ends in holds(before, action, result):";
    throw new WardlightError("ruleBroken", `${headline}\n${legend}\n\n${snippetFor(game, played)}\n`);
  }
  if (tally.checkedSteps === 0) {
    const mend = "Loosen when, raise runs, or pass a game or actions that lead there.";
    const message = `checkRule: when was never met in ${tally.steps} steps of ${runs} games, so nothing was checked. ${mend}`;
    throw new WardlightError("ruleNeverApplied", message);
  }
  return tally;
}

function scriptOf(given: readonly Action[]): Script {
  const actions = check(actionsSchema, given, "checkRule: actions").map(parseAction);
  return (game) => playActions(game, actions);
}

function* playActions(game: GameState, actions: readonly Action[]): Generator<Play> {
  let before = game;
  for (const action of actions) {
    const result = step(before, action);
    yield { before, action, result };
    before = result.state;
  }
}

function findBreach(rule: Rule, plays: Iterable<Play>, tally: Tally): Breach | undefined {
  const actions: Action[] = [];
  for (const play of plays) {
    actions.push(play.action);
    tally.steps++;
    const reason = judge(rule, play, tally);
    if (reason !== undefined) return { actions, reason };
  }
  return undefined;
}

/** Why this step breaks the rule, if it does. */
function judge(rule: Rule, { before, action, result }: Play, tally: Tally): string | undefined {
  let asked = "when";
  let answer: unknown;
  try {
    answer = rule.when === undefined || rule.when(before, action);
    if (!answer) return undefined;
    if (!isPromise(answer)) {
      tally.checkedSteps++;
      asked = "holds";
      answer = rule.holds(before, action, result);
    }
  } catch (error) {
    return `${asked} threw ${error instanceof Error ? printable(`${error.name}: ${error.message}`) : show(error)}`;
  }
  // A promise is truthy, so an async rule would pass whatever it found.
  if (isPromise(answer)) throw new WardlightError("invalidInput", `checkRule: ${asked}: got a promise. Remove async.`);
  return answer || answer === undefined ? undefined : `holds returned ${show(answer)}.`;
}

function isPromise(answer: unknown): boolean {
  return isRecord(answer) && typeof answer.then === "function";
}

/**
 * Drops each action that the breach does not need. fast-check cannot finish this job on intents: without one of them,
 * those after it may be aimed elsewhere.
 */
function trimmed(rule: Rule, game: GameState, found: Breach, tally: Tally): Breach {
  let least = found;
  for (let index = least.actions.length - 2; index >= 0; index--) {
    if (changesKinds(least.actions[index])) continue;
    const fewer = least.actions.filter((_, other) => other !== index);
    const breach = findBreach(rule, playActions(game, fewer), tally);
    if (breach === undefined) continue;
    least = breach;
    index = least.actions.length - 1;
  }
  return least;
}

/** Such a change may add a kind, and a later spawn would throw without it. */
function changesKinds(action: Action): boolean {
  return action.type === "setConfig" && (action.config.monsters ?? action.config.entities) !== undefined;
}

function unsteadyRule(): WardlightError {
  const message =
    "checkRule: the rule broke, and then held on the same game. Make when and holds depend on their arguments alone.";
  return new WardlightError("ruleBroken", message);
}
