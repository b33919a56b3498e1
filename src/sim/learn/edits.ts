import { rollBetween, rollChance } from "../../kernel/random.js";
import { isCustomType } from "../../moves/player-actions.js";
import { distinctBy } from "../../moves/things.js";
import { placeOf } from "../policy/actions.js";
import { idOf } from "../policy/agenda.js";
import { isErrand } from "../policy/errands.js";
import { MOST_RULES, type PolicyRule } from "../policy/policy.js";
import { occasionFor, recovery, sensesOfEach, shifted, upkeep, withCondition } from "./conditions.js";
import { inputOf, type Moment } from "./moments.js";
import { type Notes, pick, type Rules, START, sightingsOf, tidied } from "./notes.js";
import type { Sighting } from "./sightings.js";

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
const DETOURS_TILES = [1, 3, 10];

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

/** A move that some moment gives occasion for. Each group is drawn as often, however many moves it has. */
function drawMove(notes: Notes): PolicyRule {
  const { things, offered, situation } = pick(notes, notes.moments) as Moment;
  const { self, tiles } = situation.view;
  const among = (...groups: string[]): string[] => things.filter((name) => groups.includes(name.split(".")[0]));
  const dangers = among("monsters", "entities");
  const places = things.filter((name) => name !== START);
  const hasShadows = new Set(tiles.map(({ brightness }) => brightness > 0)).size > 1;
  const shunned = [...(hasShadows ? ["light", "light"] : []), ...dangers, ...among("markers", "custom")];
  const types = new Set([...offered.map(({ type }) => type), ...notes.sightings.map(({ rule }) => rule.do)]);
  const groups: PolicyRule[][] = [
    ...[...types].filter(isCustomType).map((type) => [drawAction(notes, type)]),
    notes.sightings
      .filter(({ rule }) => !isCustomType(rule.do) && rule.do !== "wait")
      .map((seen) => asSeen(notes, seen)),
    places.flatMap((at) => ["go", "wait"].map((verb) => ({ do: verb, at }))),
    [{ do: "wait" }, { do: "explore" }, ...dangers.map(() => ({ do: "sneak" }))],
    among("monsters").flatMap((name) => ["aim", "at"].map((field) => ({ do: "strike", [field]: name }))),
    among("items").flatMap((name) => ["aim", "at"].map((field) => ({ do: "pickUp", [field]: name }))),
    dangers.map((aim) => ({ do: "flee", aim })),
    shunned.map((aim) => ({ do: "avoid", aim, tiles: pick(notes, DETOURS_TILES) })),
    self.loadout.map(({ type }) => ({ do: "use", item: type })),
    self.inventory.some(({ type }) => type === "torch") ? [{ do: "light" }, { do: "douse" }] : [],
  ].filter((group) => group.length > 0);
  return pick(notes, pick(notes, groups) ?? []) as PolicyRule;
}

function drawAction(notes: Notes, type: string): PolicyRule {
  const seen = pick(notes, sightingsOf(notes, { do: type }));
  const deed = drawDeed(notes, type);
  const asExplored = seen ? [seen.rule, asSeen(notes, seen), asSeen(notes, { ...seen, rule: { do: type } })] : [];
  return pick(notes, [...asExplored, deed, deed, deed, tidied(redirected(notes, { do: type }))]) as PolicyRule;
}

/** One of the ruleset's actions, done from where the player is. If its choices name places, it is aimed at something. */
export function drawDeed(notes: Notes, type: string): PolicyRule {
  const moment = occasionFor(notes, { do: type });
  const choice = moment.offered.find((each) => each.type === type);
  const isAimed = choice !== undefined && placeOf(moment.situation, choice) !== undefined && rollChance(notes, 0.8);
  return tidied({ do: type, aim: isAimed ? drawAim(notes, moment) : undefined });
}

/** An errand to a place where something was seen to be restored, by an action or by waiting, that otherwise runs down. */
export function drawUpkeep(notes: Notes): PolicyRule | undefined {
  const { sightings } = notes;
  const dwindling = new Set([
    "hp",
    ...sightings.flatMap(({ changes }) => changes.flatMap(({ sense, from, to }) => (to < from ? sense : []))),
  ]);
  const sources = sightings.flatMap((seen) =>
    seen.changes.flatMap(({ sense, from, to }) =>
      to > from && dwindling.has(sense) && seen.places.length > 0 ? { seen, sense } : [],
    ),
  );
  const source = pick(
    notes,
    distinctBy(sources, ({ seen, sense }) => JSON.stringify([seen.rule, seen.places, sense])),
  );
  return source && upkeep(notes, asSeen(notes, source.seen), source.sense);
}

/** Where the ruleset moves the player by choices of a place: when something is near, the choice that is clear of it. */
export function drawDodge(notes: Notes): PolicyRule | undefined {
  const moment = pick(notes, notes.moments) as Moment;
  const choice = pick(notes, moment.offered);
  const danger = pick(
    notes,
    moment.things.filter((name) => /^(custom|monsters|entities)/.test(name)),
  );
  if (choice === undefined || danger === undefined || placeOf(moment.situation, choice) === undefined) return undefined;
  const tiles = danger.startsWith("custom") ? 0 : rollBetween(notes, 1, 2);
  const when = [
    { sense: `distance.${danger}`, atMost: tiles },
    { sense: `gap.${danger}`, atLeast: tiles + 1 },
  ];
  return { do: choice.type, when };
}

function drawAim(notes: Notes, moment: Moment): string | undefined {
  const kinds = new Set(notes.moments.flatMap(({ things }) => things.filter((name) => name.startsWith("monsters."))));
  return pick(notes, kinds.size > 0 && rollChance(notes, 0.7) ? [...kinds] : moment.things);
}

function asSeen(notes: Notes, { rule, places }: Sighting): PolicyRule {
  return tidied({ at: pick(notes, places), ...rule });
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

/** Changes where an action is done, or which of its choices. */
function redirected(notes: Notes, rule: PolicyRule): PolicyRule {
  const { aim, input, lowest, highest, ...plain } = rule;
  const moment = occasionFor(notes, rule);
  const choices = moment.offered.filter(({ type }) => type === rule.do);
  const choice = pick(notes, choices);
  if (choice === undefined || choices.length === 1 || rollChance(notes, 0.3)) {
    const places = rollChance(notes, 0.5) ? sightingsOf(notes, rule).flatMap((seen) => seen.places) : moment.things;
    return { ...rule, at: rule.at && rollChance(notes, 0.5) ? undefined : pick(notes, places) };
  }
  if (placeOf(moment.situation, choice) && rollChance(notes, 0.3))
    return { ...plain, input, aim: drawAim(notes, moment) };
  if (rollChance(notes, 0.4))
    return input && rollChance(notes, 0.4) ? plain : { ...plain, input: inputOf(choice, moment) };
  const order = rollChance(notes, 0.5) ? "lowest" : "highest";
  return { ...plain, input, [order]: pick(notes, sensesOfEach(moment, plain)) };
}
