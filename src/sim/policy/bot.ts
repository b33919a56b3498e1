import * as z from "zod";
import { chebyshev, groundDistance, sameTile } from "../../grid/position.js";
import type { CustomAction, PlayerAction, Position } from "../../index.js";
import { type DefinedBot, defineBot } from "../bots/define.js";
import { followRoute, type Route } from "../bots/routes.js";
import { actionsOf, holds, isForEach, type Sent } from "./actions.js";
import { type Agenda, type Attempt, FRESH_AGENDA, idOf, isSpent, settled, taskOf } from "./agenda.js";
import { isErrand, nextErrand } from "./errands.js";
import { type Knowledge, perceive, type Situation } from "./knowledge.js";
import type { Policy, PolicyRule } from "./policy.js";

// The bot that plays a policy.

export interface Memory {
  readonly known: Knowledge;
  readonly agenda: Agenda;
  readonly attempts: readonly Attempt[];
  /** Where the last thought's walk began and was to end. */
  readonly walk?: { readonly from: Position; readonly to: Position };
  /** How far a thought's walk goes, which no view tells. */
  readonly strideTiles: number;
}

export const LEARNED = "learned";

/** Until it has walked, it hopes to arrive within the thought. */
const FIRST_STRIDE_TILES = 8;

export const learned: DefinedBot = defineBot({
  // A scenario's policy is checked as the scenario is read.
  options: z.object({ policy: z.custom<Policy>() }),
  think(view, old: Memory | undefined, _random, context) {
    const { progress, map } = context;
    // Several rules may ask for the same choices, which can be costly.
    const asked: Record<string, CustomAction[]> = {};
    const choices = (type: string): CustomAction[] => {
      asked[type] ??= context.choices(type);
      return asked[type];
    };
    const situation = perceive(view, { progress, map, choices }, old?.known);
    const agenda = old ? settled(old.agenda, old.attempts, view.self.position, context.refusals) : FRESH_AGENDA;
    const { actions, memory } = decide(context.options.policy.rules, situation, agenda, strideOf(situation, old));
    return { actions: actions as PlayerAction[], memory };
  },
}) as DefinedBot;

/** The actions of one thought, in the order of their rules. */
export function decide(
  rules: readonly PolicyRule[],
  situation: Situation,
  before: Agenda,
  strideTiles: number,
): { actions: Sent[]; memory: Memory } {
  const { self } = situation.view;
  const applying = rules.filter((rule) => applies(situation, rule, before));
  // An errand whose time has passed is no longer set aside when it comes again.
  const setAside = before.setAside.filter((task) => applying.some((rule) => task.startsWith(idOf(rule))));
  const { errand, agenda } = nextErrand(situation, applying, { ...before, setAside });

  const sneaking = applying.some((rule) => rule.do === "sneak");
  const actions: Sent[] = self.sneaking === sneaking ? [] : [{ type: "updatePlayer", sneaking }];
  const attempts: Attempt[] = [];
  for (const rule of applying) {
    const isFollowed = rule === errand.rule;
    if (isFollowed) actions.push(...stepsOf(situation, errand.route));
    const thing = isFollowed ? errand.thing : undefined;
    const task = taskOf(rule, thing);
    // An errand's own action is sent with the last steps of the walk.
    if (isErrand(rule) ? thing === undefined || errand.route.length > strideTiles : isSpent(rule, task, agenda))
      continue;
    const sent = actionsOf(situation, rule, thing);
    actions.push(...sent);
    if (rule.do !== "wait")
      attempts.push({
        task,
        actions: sent,
        place: thing && (errand.route.at(-1) ?? self.position),
        isArrival: rule.do === "go",
      });
  }
  if (errand.rule === undefined) actions.push(...stepsOf(situation, errand.route));
  const to = errand.route.at(-1);
  const walk = to && { from: self.position, to };
  return { actions, memory: { known: situation.known, agenda, attempts, walk, strideTiles } };
}

function applies(situation: Situation, rule: PolicyRule, { errand }: Agenda): boolean {
  if (rule.until && errand === idOf(rule)) return !rule.until.some((condition) => holds(situation, condition));
  return rule.when?.every((condition) => isForEach(condition) || holds(situation, condition)) ?? true;
}

/** It strikes a monster that stands on its next step. */
function stepsOf({ view: { monsters, self } }: Situation, route: Route): Sent[] {
  const isInTheWay = (position: Position): boolean =>
    route.length > 0 && sameTile(position, route[0]) && chebyshev(position, self.position) <= 1;
  const foe = monsters.find(({ position }) => isInTheWay(position));
  return [...(foe ? [{ type: "attackMonster", monsterId: foe.id } as const] : []), ...followRoute(route)];
}

function strideOf({ view: { self } }: Situation, old: Memory | undefined): number {
  if (old?.walk === undefined) return old?.strideTiles ?? FIRST_STRIDE_TILES;
  const walked = Math.ceil(groundDistance(old.walk.from, self.position));
  return sameTile(self.position, old.walk.to) ? Math.max(walked, old.strideTiles) : Math.max(1, walked);
}
