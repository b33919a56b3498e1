import { rollBetween, rollChance, rollFraction } from "../../kernel/random.js";
import { isCustomType } from "../../moves/player-actions.js";
import { fitsInput, subjectOf } from "../policy/actions.js";
import { thingsNamed } from "../policy/knowledge.js";
import type { PolicyCondition, PolicyRule } from "../policy/policy.js";
import { EACH, isOfEach, type Subject, senseOf } from "../policy/senses.js";
import type { Moment } from "./moments.js";
import { type Notes, pick, START, sightingsOf } from "./notes.js";

// Conditions for a rule, drawn by lot. Their bounds are values that the senses really had.

const MOST_CONDITIONS = 2;
const MOST_DRAWS = 8;
/** With fewer moments at which an action could be done, the explorer's are looked at too. */
const ENOUGH_MOMENTS = 8;
const MOST_SUBJECTS = 12;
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
    (sense) =>
      /^(\w+|distance\.(monsters|entities|custom\..*))$/.test(sense) || sense === `distance.${rule.at ?? rule.aim}`,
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
  const bounds = values.filter((value) => value !== alwaysTrue);
  // Of a distance, what matters most often is whether it is 0.
  const isEdge = /^(gap|distance)/.test(sense) && rollChance(notes, 0.5);
  const bound = (isEdge ? bounds[0] : pick(notes, bounds)) as number;
  const farthest = values.findLast(Number.isFinite) as number;
  return conditionOf(sense, isAtLeast, Number.isFinite(bound) ? bound : farthest + 1);
}

/** An errand to keep something up: it sets out when that is low, and stays until it is high again. */
export function upkeep(notes: Notes, rule: PolicyRule, sense: string): PolicyRule {
  const seen = [...notes.moments, ...notes.sightings.map(({ before }) => before)];
  const values = seen.map(({ situation }) => senseOf(situation, sense));
  const [least, most] = [Math.min(...values), Math.max(...values)];
  const part = (from: number, to: number): number => {
    const value = least + (most - least) * (from + (to - from) * rollFraction(notes));
    return values.every(Number.isInteger) ? Math.round(value) : value;
  };
  return {
    ...rule,
    when: [conditionOf(sense, false, part(0.1, 0.7))],
    until: [conditionOf(sense, true, part(0.8, 1))],
  };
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
  return bound === undefined || isOfEach(sense) ? [] : [conditionOf(sense, atLeast === undefined, bound)];
}

/** The senses that tell the rule's choices apart, or its places in the view. */
export function sensesOfEach(moment: Moment, rule: PolicyRule): string[] {
  const subjects = subjectsOf(moment, rule);
  const keys = subjects.flatMap((subject) => subject.keys);
  const senses = moment.senses.flatMap((sense) => {
    const path = sense.split(".");
    const index = path.findLastIndex((key, place) => place > 0 && keys.includes(key));
    return index < 0 ? [] : path.with(index, EACH).join(".");
  });
  const isAmount = rule.at === undefined && keys.some((key) => Number.isFinite(Number(key)));
  const landmarks = subjects.some(({ position }) => position)
    ? moment.things.filter((name) => name !== rule.at && name !== START)
    : [];
  return [...new Set(senses), ...(isAmount ? [`choice.${EACH}`] : []), ...landmarks.map((name) => `gap.${name}`)];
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
    (isOfEach(sense) ? subjectsOf(moment, rule).slice(0, MOST_SUBJECTS) : [undefined]).map((subject) =>
      senseOf(moment.situation, sense, subject),
    );
  return [...Float64Array.from(occasionsFor(notes, rule).flatMap(readingsAt)).sort()];
}

function subjectsOf({ offered, situation }: Moment, rule: PolicyRule): Subject[] {
  if (rule.at?.startsWith("custom"))
    return thingsNamed(situation, rule.at).map((thing) => ({ ...thing, keys: [thing.key] }));
  return offered
    .filter((choice) => choice.type === rule.do && fitsInput(choice, rule))
    .map((choice) => subjectOf(situation, choice));
}

function conditionOf(sense: string, isAtLeast: boolean, bound: number): PolicyCondition {
  return isAtLeast ? { sense, atLeast: rounded(bound) } : { sense, atMost: rounded(bound) };
}

/** Advice has round numbers. */
function rounded(value: number): number {
  return (Number.isInteger(value) ? value : Number(value.toPrecision(3))) + 0;
}
