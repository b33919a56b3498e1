import { groundDistance } from "../../grid/position.js";
import type { Position } from "../../index.js";
import { sameJson } from "../../kernel/json.js";
import type { RefusedAction } from "../bots/bot.js";
import type { Sent } from "./actions.js";
import type { Thing } from "./knowledge.js";
import type { PolicyRule } from "./policy.js";

/** How the rules have fared on this floor. A task is a rule at one of its places. */
export interface Agenda {
  /** The tasks that have been refused at their place, or have only asked to get there. */
  readonly setAside: readonly string[];
  readonly timesDone: Readonly<Record<string, number>>;
  /** Whether an errand has come to anything since all were last taken up. */
  readonly hasAchieved: boolean;
  /** The rule that the player's feet followed last. */
  readonly errand?: string;
}

/** What one rule sent. The next thought hears whether it was accepted. */
export interface Attempt {
  readonly task: string;
  readonly actions: readonly Sent[];
  /** For an errand, the tile at which a refusal means that there is nothing to do. */
  readonly place?: Position;
  /** Whether to get there is all that the rule asks. */
  readonly isArrival: boolean;
}

export const FRESH_AGENDA: Agenda = { setAside: [], timesDone: {}, hasAchieved: false };

/** The agenda, once it is known how the last thought's attempts went. */
export function settled(
  agenda: Agenda,
  attempts: readonly Attempt[],
  position: Position,
  refusals: readonly RefusedAction[],
): Agenda {
  let { setAside, timesDone, hasAchieved, errand } = agenda;
  for (const { task, actions, place, isArrival } of attempts) {
    const codes = actions.map((action) => refusals.find((refusal) => isSame(refusal.action, action))?.code);
    const isThere = place !== undefined && groundDistance(position, place) === 0;
    const isAccepted = codes.includes(undefined);
    if (isAccepted || (isThere && isArrival)) timesDone = { ...timesDone, [task]: (timesDone[task] ?? 0) + 1 };
    if (isAccepted) hasAchieved ||= place !== undefined;
    else if (isThere && !codes.includes("tooSoon") && (actions.length > 0 || isArrival))
      [setAside, errand] = [[...setAside, task], undefined];
  }
  return { setAside, timesDone, hasAchieved, errand };
}

/** The runner adds fields of its own to what is sent. */
function isSame(refused: object, sent: Sent): boolean {
  return Object.entries(sent).every(([field, value]) => sameJson(Reflect.get(refused, field), value));
}

export function isSpent(
  { times = Number.POSITIVE_INFINITY }: PolicyRule,
  task: string,
  { timesDone }: Agenda,
): boolean {
  return (timesDone[task] ?? 0) >= times;
}

const ids = new WeakMap<PolicyRule, string>();

/** It is the same for a rule wherever that stands in a list, so an agenda also fits a policy that has been edited. */
export function idOf(rule: PolicyRule): string {
  const id = ids.get(rule) ?? JSON.stringify([rule.do, rule.at, rule.aim, rule.item, rule.input]);
  ids.set(rule, id);
  return id;
}

export function taskOf(rule: PolicyRule, thing: Thing | undefined): string {
  return idOf(rule) + (thing?.key ?? "");
}
