import { rollBetween, rollChance } from "../../kernel/random.js";
import { isCustomType } from "../../moves/player-actions.js";
import { idOf } from "../policy/agenda.js";
import { isErrand } from "../policy/errands.js";
import { MOST_RULES, type PolicyRule } from "../policy/policy.js";
import { recovery, shifted, withCondition } from "./conditions.js";
import { DETOURS_TILES, drawDodge, drawMove, drawUpkeep, redirected } from "./moves.js";
import { type Notes, pick, type Rules, tidied } from "./notes.js";

// The changes to a list of rules that the learner tries. They are drawn by lot, and the likelier ones more often.

/** It knows rules by identity, so it can be made to a list that has since had other edits. */
export type Edit = (rules: Rules) => Rules;

/** What is left over is the chance of a revision. A copy is a revision that keeps the old rule too. */
const CHANCES = {
  addition: 0.35,
  removal: 0.1,
  reordering: 0.15,
  copy: 0.15,
  twoAtOnce: 0.15,
  upkeep: 0.15,
  dodge: 0.15,
};

export function drawEdit(notes: Notes, rules: Rules): Edit {
  const first = drawSingleEdit(notes, rules);
  if (!rollChance(notes, CHANCES.twoAtOnce)) return first;
  const second = drawSingleEdit(notes, rules);
  return (list) => second(first(list));
}

function drawSingleEdit(notes: Notes, rules: Rules): Edit {
  // Conditions are where most is to be gained.
  const rule = pick(notes, [
    ...rules,
    ...rules.filter(({ when }) => when),
    ...rules.filter((each) => isCustomType(each.do)),
  ]);
  if (rule === undefined || rollChance(notes, CHANCES.addition)) return addition(notes, rules);
  if (rollChance(notes, CHANCES.removal)) return (list) => list.filter((each) => each !== rule);
  if (rollChance(notes, CHANCES.reordering)) return placing(rule, pick(notes, [...rules, undefined]));
  const revised = tidied(revision(notes, rule));
  if (rollChance(notes, CHANCES.copy)) return placing(revised, pick(notes, [rule, ...rules]));
  return replacing(rule, revised);
}

function addition(notes: Notes, rules: Rules): Edit {
  const dodge = rollChance(notes, CHANCES.dodge) ? drawDodge(notes) : undefined;
  if (dodge) return placing(dodge, rules[0]);
  const detour = rollChance(notes, CHANCES.upkeep) ? drawUpkeep(notes) : undefined;
  if (detour) return placing(detour, rules.find(isErrand));
  const move = drawMove(notes);
  const rule = rollChance(notes, isErrand(move) || isCustomType(move.do) ? 0.7 : 0.3)
    ? withCondition(notes, move)
    : move;
  const twin = rules.find((each) => idOf(each) === idOf(move));
  if (twin && !rollChance(notes, CHANCES.copy)) return replacing(twin, rule);
  return placing(rule, pick(notes, [rules[0], rules[0], ...rules, undefined]));
}

function replacing(old: PolicyRule, rule: PolicyRule): Edit {
  return (list) => list.map((each) => (each === old ? rule : each));
}

/** Puts a rule before `next`, or last. */
function placing(rule: PolicyRule, next: PolicyRule | undefined): Edit {
  return (list) => {
    const rest = list.filter((each) => each !== rule);
    const index = next === undefined ? -1 : rest.indexOf(next);
    return rest.length >= MOST_RULES ? list : rest.toSpliced(index < 0 ? rest.length : index, 0, rule);
  };
}

function revision(notes: Notes, rule: PolicyRule): PolicyRule {
  const { when = [], until, times } = rule;
  const condition = pick(notes, when);
  const others = when.filter((each) => each !== condition);
  const ways = [(): PolicyRule => withCondition(notes, rule)];
  if (condition === undefined) ways.push(ways[0], ways[0]);
  else {
    const shift = (): PolicyRule => ({ ...rule, when: [...others, shifted(notes, rule, condition)] });
    const without = { ...rule, when: others };
    ways.push(
      shift,
      shift,
      shift,
      () => without,
      () => withCondition(notes, without),
    );
    // To wait is never refused, so it needs another ending.
    const ending = (): PolicyRule["until"] =>
      rule.do === "wait" || rollChance(notes, 0.5) ? recovery(notes, rule, condition) : until ? undefined : [];
    if (isErrand(rule)) ways.push(() => ({ ...rule, until: ending() }));
  }
  if (until?.length) ways.push(() => ({ ...rule, until: [shifted(notes, rule, until[0])] }));
  if (rule.do === "avoid") ways.push(() => ({ ...rule, tiles: pick(notes, DETOURS_TILES) }));
  if (isCustomType(rule.do)) ways.push(() => redirected(notes, rule));
  if ((isCustomType(rule.do) || rule.do === "go") && rollChance(notes, 0.3))
    ways.push(() => ({ ...rule, times: times === undefined ? rollBetween(notes, 1, 2) : undefined }));
  return (pick(notes, ways) as () => PolicyRule)();
}
