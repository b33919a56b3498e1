import { type Route, type RouteOptions, routeIntoUnknown } from "../bots/routes.js";
import { actionsOf, holds, isForEach } from "./actions.js";
import { type Agenda, idOf, isSpent, taskOf } from "./agenda.js";
import { type Situation, type Thing, thingsNamed } from "./knowledge.js";
import type { PolicyRule } from "./policy.js";
import { approach, detoursOf, flight } from "./walking.js";

// A rule that needs the player's feet is an errand, and one thought follows only one. An errand that is refused at its
// place is set aside, so that the next gets its turn: chop until the sack is full, and then deliver until it is empty.

/** With no rule, the player only looks round. */
export interface Errand {
  readonly rule?: PolicyRule;
  readonly route: Route;
  readonly thing?: Thing;
}

interface Chosen {
  readonly errand: Errand;
  readonly agenda: Agenda;
}

const ON_FOOT = ["wait", "flee", "explore"];

export function isErrand(rule: PolicyRule): boolean {
  return rule.at !== undefined || ON_FOOT.includes(rule.do);
}

/** With no errand left, it takes them all up again if they got it anywhere, and otherwise first looks for more. */
export function nextErrand(situation: Situation, applying: readonly PolicyRule[], agenda: Agenda): Chosen {
  const detours = detoursOf(
    situation,
    applying.filter((rule) => rule.do === "avoid"),
  );
  const errands = applying.filter(isErrand);
  const usual = firstErrand(situation, errands, agenda, detours);
  if (usual.errand.rule) return usual;
  const anew = (): Chosen => firstErrand(situation, errands, { ...agenda, setAside: [], hasAchieved: false }, detours);
  const again = agenda.hasAchieved ? anew() : undefined;
  if (again?.errand.rule) return again;
  const route = routeIntoUnknown(situation.known.seen, situation.view.self.position, detours);
  return route ? { ...usual, errand: { route } } : (again ?? anew());
}

function firstErrand(
  situation: Situation,
  rules: readonly PolicyRule[],
  agenda: Agenda,
  detours: RouteOptions,
): Chosen {
  let now = agenda;
  for (const rule of rules) {
    let errand = errandOf(situation, rule, now, detours);
    // Where there is plainly nothing to do, it does not spend a thought on trying.
    while (errand && isIdle(situation, rule, errand)) {
      now = { ...now, setAside: [...now.setAside, taskOf(rule, errand.thing)] };
      errand = errandOf(situation, rule, now, detours);
    }
    if (errand) return { errand, agenda: { ...now, errand: idOf(rule) } };
  }
  return { errand: { route: [] }, agenda: { ...now, errand: undefined } };
}

function errandOf(situation: Situation, rule: PolicyRule, agenda: Agenda, detours: RouteOptions): Errand | undefined {
  if (rule.do === "explore") {
    const route = routeIntoUnknown(situation.known.seen, situation.view.self.position, detours);
    return route ? { rule, route } : undefined;
  }
  if (rule.do === "flee") {
    const dangers = thingsNamed(situation, rule.aim ?? "");
    return dangers.length > 0 ? { rule, route: flight(situation, dangers) } : undefined;
  }
  if (rule.at === undefined) return { rule, route: [] };
  const tests = rule.at.startsWith("custom") ? (rule.when ?? []).filter(isForEach) : [];
  const things = thingsNamed(situation, rule.at).filter((thing) => {
    const task = taskOf(rule, thing);
    const isOpen = !agenda.setAside.includes(task) && !isSpent(rule, task, agenda);
    return isOpen && tests.every((condition) => holds(situation, condition, { ...thing, keys: [thing.key] }));
  });
  const way = things.length > 0 ? approach(situation, things, detours) : undefined;
  return way && { rule, ...way };
}

function isIdle(situation: Situation, rule: PolicyRule, { route, thing }: Errand): boolean {
  const isThere = thing !== undefined && route.length === 0;
  return isThere && rule.do !== "wait" && rule.do !== "go" && actionsOf(situation, rule, thing).length === 0;
}
