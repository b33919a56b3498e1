import { rollBetween, rollChance } from "../../kernel/random.js";
import { isCustomType } from "../../moves/player-actions.js";
import { fitsInput, valuesOf } from "../policy/actions.js";
import { thingsNamed } from "../policy/knowledge.js";
import type { PolicyCondition, PolicyRule } from "../policy/policy.js";
import { EACH, senseOf } from "../policy/senses.js";
import type { Moment } from "./moments.js";
import { type Notes, pick, sightingsOf } from "./notes.js";

// Conditions for a rule, drawn by lot. Their bounds are values that the senses really had.

const MOST_CONDITIONS = 2;
const MOST_DRAWS = 8;
/** With fewer moments at which an action could be done, the explorer's are looked at too. */
const ENOUGH_MOMENTS = 8;
const MOST_KEYS = 8;
/** How often a move is taken to be wanted while there is plenty of what it spends, or little of what it brings. */
const THRIFT = 0.85;

/** The rule with one more condition, or as it is if no sense varies. */
export function withCondition(notes: Notes, rule: PolicyRule): PolicyRule {
  for (let draws = 0; draws < MOST_DRAWS; draws++) {
    const condition = drawCondition(notes, rule);
    if (condition === undefined) continue;
    const kept = rule.when?.filter(({ sense }) => sense !== condition.sense).slice(1 - MOST_CONDITIONS) ?? [];
    return { ...rule, when: [...kept, condition] };
  }
  return rule;
}

function drawCondition(notes: Notes, rule: PolicyRule): PolicyCondition | undefined {
  const moment = occasionFor(notes, rule);
  const changes = pick(notes, sightingsOf(notes, rule))?.changes ?? [];
  const [changed, ofEach] = [changes.map(({ sense }) => sense), sensesOfEach(moment, rule)];
  const plain = moment.senses.filter(
    (sense) => /^(\w+|distance\.(monsters|entities))$/.test(sense) || sense === `distance.${rule.at ?? rule.aim}`,
  );
  const headline = moment.senses.filter((sense) => /^custom\.[^.]+$/.test(sense));
  // What a move changes, and what tells its choices apart, are the likeliest reasons for it.
  const groups = [moment.senses, plain, headline, ofEach, ofEach, ofEach, changed, changed, changed];
  const sense = pick(notes, pick(notes, groups) ?? []);
  const values = sense === undefined ? [] : readingsOf(notes, rule, sense);
  // A constant is no reason, and an amount is a likelier one than a yes or no.
  if (sense === undefined || !rollChance(notes, (new Set(values).size - 1) / 2)) return undefined;

  const change = changes.find((each) => each.sense === sense);
  const isAtLeast = rollChance(notes, change === undefined ? 0.5 : change.to < change.from ? THRIFT : 1 - THRIFT);
  const alwaysTrue = values.at(isAtLeast ? 0 : -1);
  const bound = pick(
    notes,
    values.filter((value) => value !== alwaysTrue),
  ) as number;
  const farthest = values.findLast(Number.isFinite) as number;
  return conditionOf(sense, isAtLeast, Number.isFinite(bound) ? bound : farthest + 1);
}

/** The same test, with its bound a little higher or lower. */
export function shifted(notes: Notes, rule: PolicyRule, { sense, atLeast, atMost }: PolicyCondition): PolicyCondition {
  const old = (atLeast ?? atMost) as number;
  const seen = readingsOf(notes, rule, sense).filter(Number.isFinite).map(rounded);
  const bounds = [...new Set([old, ...seen])].sort((a, b) => a - b);
  const step = rollBetween(notes, 1, Math.ceil(bounds.length / 4)) * (rollChance(notes, 0.5) ? 1 : -1);
  return conditionOf(sense, atLeast !== undefined, bounds[bounds.indexOf(old) + step] ?? old + Math.sign(step));
}

/** A test that the sense has gone well the other way, as health has after a rest. */
export function recovery(
  notes: Notes,
  rule: PolicyRule,
  { sense, atLeast, atMost }: PolicyCondition,
): PolicyCondition[] {
  const isBeyond = (value: number): boolean => (atLeast === undefined ? value > (atMost as number) : value < atLeast);
  const bound = pick(notes, readingsOf(notes, rule, sense).filter(Number.isFinite).filter(isBeyond));
  return bound === undefined || sense.includes(EACH) ? [] : [conditionOf(sense, atLeast === undefined, bound)];
}

/** The senses in which one of the rule's choices, or of its places in the view, can stand for `*`. */
export function sensesOfEach(moment: Moment, rule: PolicyRule): string[] {
  const keys = keysOf(moment, rule);
  const senses = moment.senses.flatMap((sense) => {
    const path = sense.split(".");
    const index = path.findLastIndex((key, place) => place > 0 && keys.includes(key));
    return index < 0 ? [] : path.with(index, EACH).join(".");
  });
  const isAmount = rule.at === undefined && keys.some((key) => Number.isFinite(Number(key)));
  return [...new Set(senses), ...(isAmount ? [`choice.${EACH}`] : [])];
}

export function occasionFor(notes: Notes, rule: PolicyRule): Moment {
  return pick(notes, occasionsFor(notes, rule)) as Moment;
}

/** The moments at which the rule could do something. */
function occasionsFor(notes: Notes, rule: PolicyRule): readonly Moment[] {
  const { moments } = notes;
  if (!isCustomType(rule.do) || rule.at !== undefined) return moments;
  const own = moments.filter(({ situation }) => situation.context.choices(rule.do).length > 0);
  const all = own.length > ENOUGH_MOMENTS ? own : [...own, ...sightingsOf(notes, rule).map(({ before }) => before)];
  return all.length > 1 ? all : moments;
}

/** In rising order. */
function readingsOf(notes: Notes, rule: PolicyRule, sense: string): number[] {
  const readingsAt = (moment: Moment): number[] =>
    (sense.includes(EACH) ? keysOf(moment, rule).slice(0, MOST_KEYS) : [""]).map((key) =>
      senseOf(moment.situation, sense, [key]),
    );
  return [...Float64Array.from(occasionsFor(notes, rule).flatMap(readingsAt)).sort()];
}

function keysOf({ offered, situation }: Moment, rule: PolicyRule): string[] {
  if (rule.at?.startsWith("custom")) return thingsNamed(situation, rule.at).map(({ key }) => key);
  return offered.filter((choice) => choice.type === rule.do && fitsInput(choice, rule)).flatMap(valuesOf);
}

function conditionOf(sense: string, isAtLeast: boolean, bound: number): PolicyCondition {
  return isAtLeast ? { sense, atLeast: rounded(bound) } : { sense, atMost: rounded(bound) };
}

/** Advice has round numbers. */
function rounded(value: number): number {
  return (Number.isInteger(value) ? value : Number(value.toPrecision(3))) + 0;
}
