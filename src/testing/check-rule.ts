import * as fc from "fast-check";
import * as z from "zod";
import { type Action, type GameState, parseAction, type Step, step, WardlightError } from "../index.js";
import { isRecord } from "../kernel/json.js";
import { functionSchema } from "../kernel/scalars.js";
import { printable, show } from "../kernel/text.js";
import { check } from "../kernel/validate.js";
import { arbitraryActions, intentsOf, type Play, playIntents } from "./actions.js";
import { arbitraryGame } from "./game.js";
import { adoptEach, expectGame } from "./options.js";
import { type Found, findFailure } from "./search.js";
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
  /** Passed on to the default `game` and `actions`. */
  readonly everything?: boolean;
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
  when: z.optional(functionSchema()),
  holds: functionSchema(),
  seed: z.int().default(1),
  runs: z.int().min(1).default(200),
  everything: z.boolean().default(false),
});
const actionsSchema = z.array(z.unknown());

/** A game, and its actions up to and including the one that broke the rule. */
interface Breach {
  readonly game: GameState;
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
  const { seed, runs, everything } = check(ruleSchema, rule, "checkRule");
  const { game: games = arbitraryGame({ everything }), actions = arbitraryActions({ everything }) } = rule;
  const intents = intentsOf(actions);
  const scripts: fc.Arbitrary<Script> =
    intents?.map((list) => (game) => playIntents(game, list)) ?? adoptEach(actions, scriptOf);
  const tally: Tally = { runs, steps: 0, checkedSteps: 0 };
  const cases = fc.tuple(
    adoptEach(games, (game) => expectGame(game, "checkRule: game", "Pass a state, or arbitraryGame(options).")),
    scripts,
  );
  const search = (shrink: boolean): Found<Breach> | undefined =>
    findFailure(cases, ([game, script]) => findBreach(rule, game, script, tally), { seed, runs, shrink });

  const found = search(false);
  if (found !== undefined) {
    const broke = `checkRule: the rule broke in game ${found.run} of seed ${seed}`;
    // The games are played a second time, since a rule that remembers earlier steps then breaks somewhere else.
    const again = search(true);
    if (again?.run !== found.run || again.first.actions.length !== found.first.actions.length)
      throw unsteadyRule(broke, found.first);
    // A caller's own lists may promise something, such as how they begin, that cutting them would break.
    const least = intents ? trimmed(rule, again.smallest, tally) : again.smallest;
    if (!breaksAfresh(rule, least, tally)) throw unsteadyRule(broke, found.first);
    const legend = "The smallest case found ends in holds(before, action, result):";
    const snippet = snippetFor(least.game, least.actions);
    throw new WardlightError("ruleBroken", `${broke}: ${least.reason}\n${legend}\n\n${snippet}\n`);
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

function findBreach(rule: Rule, game: GameState, script: Script, tally: Tally): Breach | undefined {
  const actions: Action[] = [];
  for (const play of script(game)) {
    actions.push(play.action);
    tally.steps++;
    const reason = judge(rule, play, tally);
    if (reason !== undefined) return { game, actions, reason };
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
function trimmed(rule: Rule, found: Breach, tally: Tally): Breach {
  let least = found;
  for (let index = least.actions.length - 2; index >= 0; index--) {
    if (changesKinds(least.actions[index])) continue;
    const fewer = least.actions.filter((_, other) => other !== index);
    const breach = findBreach(rule, least.game, (game) => playActions(game, fewer), tally);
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

/** Whether the case breaks the rule as it will be pasted: at its last step, with or without being shown the others. */
function breaksAfresh(rule: Rule, { game, actions }: Breach, tally: Tally): boolean {
  const plays = [...playActions(game, actions)];
  const breaks = (play: Play): boolean => judge(rule, play, tally) !== undefined;
  return plays.findIndex(breaks) === plays.length - 1 && plays.slice(-1).every(breaks);
}

function unsteadyRule(broke: string, { reason }: Breach): WardlightError {
  const fault = "Asked again about the same steps, it answered otherwise, so there is no smallest case to show.";
  const mend = "Make when and holds depend on their arguments alone: a variable outside them outlives each game.";
  return new WardlightError("ruleBroken", `${broke}: ${reason}\n${fault} ${mend}`);
}
