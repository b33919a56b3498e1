import { chebyshev, flatPositionOf, groundDistance } from "../../grid/position.js";
import type { CustomAction, PlayerAction, Position } from "../../index.js";
import { sameJson } from "../../kernel/json.js";
import { nameOf } from "../../moves/index.js";
import { isCustomType } from "../../moves/player-actions.js";
import { monstersOf, type Situation, type Thing, thingsNamed } from "./knowledge.js";
import type { PolicyCondition, PolicyRule } from "./policy.js";
import { isOfEach, type Subject, senseOf } from "./senses.js";

// What a rule has the player send, apart from the walk.

export type Sent = PlayerAction | CustomAction;

/** Of one action's choices in one thought. The rules refuse those that cannot be done. */
const MOST_CHOICES_SENT = 8;
/** A choice that names a place is aimed at a thing that is no farther from it. */
const AIM_TILES = 1.5;

export function holds(
  situation: Situation,
  { sense, atLeast = Number.NEGATIVE_INFINITY, atMost = Number.POSITIVE_INFINITY }: PolicyCondition,
  subject?: Subject,
): boolean {
  const value = senseOf(situation, sense, subject);
  return value >= atLeast && value <= atMost;
}

export function isForEach({ sense }: PolicyCondition): boolean {
  return isOfEach(sense);
}

/** `destination` is the thing to which the player has come, or will have by then. */
export function actionsOf(situation: Situation, rule: PolicyRule, destination?: Thing): Sent[] {
  const { self } = situation.view;
  const target = rule.aim === undefined ? destination : thingsNamed(situation, rule.aim).at(0);
  if (rule.aim !== undefined && target === undefined) return [];
  if (isCustomType(rule.do)) return chosen(situation, rule, target);
  const isInReach = target !== undefined && (target === destination || chebyshev(self.position, target.position) <= 1);
  const torches = self.inventory.filter((item) => item.type === "torch");
  const isLit = torches.some(({ lit }) => lit);
  const held = self.inventory.find((item) => nameOf(item) === rule.item);
  const protection = self.loadout.find(({ type }) => type === rule.item);
  if (rule.do === "strike" && isInReach) return [{ type: "attackMonster", monsterId: target.key }];
  if (rule.do === "pickUp" && isInReach) return [{ type: "pickUpItem", itemId: target.key }];
  if (rule.do === "drop" && held) return [{ type: "dropItem", itemId: held.id }];
  if (rule.do === "use" && protection) return [{ type: "applyProtection", itemType: protection.type }];
  if (rule.do === "light" && torches.length > 0 && !isLit) return [{ type: "lightTorch" }];
  return rule.do === "douse" && isLit ? [{ type: "douseTorch" }] : [];
}

function chosen(situation: Situation, rule: PolicyRule, target: Thing | undefined): CustomAction[] {
  const { when = [], lowest, highest } = rule;
  const of = (choice: CustomAction): Subject => subjectOf(situation, choice, target);
  const fitting = situation.context
    .choices(rule.do)
    .filter((choice) => fitsInput(choice, rule))
    .filter((choice) => when.filter(isForEach).every((condition) => holds(situation, condition, of(choice))));
  const choices = fitting.length > 1 ? aimed(situation, fitting, target) : fitting;
  const sense = lowest ?? highest;
  if (sense === undefined) return choices.slice(0, MOST_CHOICES_SENT);
  const rankOf = (choice: CustomAction): number => senseOf(situation, sense, of(choice)) * (lowest ? 1 : -1);
  return choices.toSorted((a, b) => rankOf(a) - rankOf(b) || 0).slice(0, 1);
}

/** Of choices that each name a place or a thing, that which is on the target. Without one, the nearest come first. */
function aimed(situation: Situation, choices: CustomAction[], target: Thing | undefined): CustomAction[] {
  const naming = target ? choices.filter((choice) => valuesOf(choice).includes(target.key)) : [];
  if (naming.length > 0) return naming;
  const from = (target ?? situation.view.self).position;
  const placed = choices
    .flatMap((choice) => {
      const place = placeOf(situation, choice);
      return place ? { choice, tiles: groundDistance(from, place) } : [];
    })
    .sort((a, b) => a.tiles - b.tiles);
  if (placed.length === 0) return choices;
  return (target ? placed.slice(0, 1).filter(({ tiles }) => tiles <= AIM_TILES) : placed).map(({ choice }) => choice);
}

export function subjectOf(situation: Situation, choice: CustomAction, target?: Thing): Subject {
  const position = placeOf(situation, choice) ?? target?.position;
  return { keys: [...valuesOf(choice), ...(target ? [target.key] : [])], position };
}

export function fitsInput(choice: CustomAction, { input = {} }: PolicyRule): boolean {
  return Object.entries(input).every(([field, value]) => sameJson(choice[field], value));
}

/** The position that a choice has, or that of the thing whose id it has. */
export function placeOf({ view, known }: Situation, choice: CustomAction): Position | undefined {
  const fields = [choice, ...Object.values(choice)];
  const position = fields.map(flatPositionOf).find((each) => each !== undefined);
  return position ?? [...monstersOf(view), ...known.things].find(({ key }) => fields.includes(key))?.position;
}

/** Those of its input that could be a key in the view. A coordinate is none, though it may equal a place in a list. */
function valuesOf({ type, playerId, x, y, ...input }: CustomAction): string[] {
  return Object.values(input).flatMap((value) => (typeof value === "object" ? [] : String(value)));
}
