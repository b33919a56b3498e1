import { printable } from "../../kernel/text.js";
import { shortNameOf } from "../../moves/player-actions.js";
import { isMoving, type Policy, type PolicyCondition, type PolicyRule } from "./policy.js";
import { OUT_OF_REACH, partsOf } from "./senses.js";

// A policy as advice to a player. The view's own names are kept as they are, so that they can be looked up.

/** A plain rule with a smaller weight makes the bot do the thing only some of the time. */
const FIRM_WEIGHT = 2;

const VERBS: Readonly<Record<string, string>> = {
  strike: "strike a monster beside you",
  pickUp: "pick up what you pass",
  drop: "drop an item",
  use: "use an item",
  light: "light your torch",
  douse: "douse your torch",
};

/** For the senses that are 1 or 0. */
const STATES: Readonly<Record<string, readonly [yes: string, no: string]>> = {
  lit: ["you stand in light", "you stand in the dark"],
  chased: ["you are chased", "nothing chases you"],
  hunted: ["a hunt is on", "no hunt is on"],
  objectiveMet: ["the objective is met", "the objective is not met"],
};

/** Where a rule leads if its weight is above 0, and if it is below. With no second phrase, the first is forbidden. */
const DIRECTIONS: Readonly<Record<string, (noun: string, isMove: boolean) => readonly [string, string?]>> = {
  distance: (noun, isMove) =>
    isMove ? [`away from the ${noun}`, `towards the ${noun}`] : [`far from the ${noun}`, `near the ${noun}`],
  on: (noun, isMove) => [`${isMove ? "onto" : "at"} any ${noun}`],
  beside: (noun) => [`next to any ${noun}`],
  near: (noun) => [`within 2 tiles of any ${noun}`],
  inLine: (noun) => [`in line with any ${noun}`],
  crowd: (noun) => [`where there is much ${noun} about`, `where there is little ${noun} about`],
  best: (noun) => [`near the best ${noun}`, `away from the best ${noun}`],
  x: () => ["east", "west"],
  y: () => ["south", "north"],
  lit: () => ["into light", "into the dark"],
  trodden: () => ["where you have just been"],
  range: () => ["far", "a short way"],
};

const NEARNESS: Readonly<Record<string, string>> = {
  on: "on",
  beside: "next to",
  near: "near",
  inLine: "in line with",
};
const GROUP_NOUNS: Readonly<Record<string, string>> = {
  monsters: "monster",
  items: "item",
  entities: "entity",
  players: "teammate",
  unseen: "unseen ground",
};

/** One sentence for each rule. */
export function adviceOf(policy: Policy): string[] {
  const { rules } = policy;
  return rules.map((rule) => {
    const isAlone = rules.every((other) => other === rule || other.do !== rule.do);
    const order =
      rule.per === undefined ? plainOrderOf(rule, isAlone) : orderOf(rule, rule.per, isMoving(policy, rule.do));
    const sentence = rule.when?.length ? `${order} if ${rule.when.map(clauseOf).join(" and ")}` : order;
    return printable(`${sentence[0].toUpperCase()}${sentence.slice(1)}.`);
  });
}

function plainOrderOf(rule: PolicyRule, isAlone: boolean): string {
  const { weight, when = [], input } = rule;
  const deed = deedOf(rule);
  const order = weight > 0 ? deed : `do not ${deed}`;
  if (when.length > 0 || input !== undefined) return order;
  if (Math.abs(weight) < FIRM_WEIGHT) return `${isAlone ? "" : "otherwise, "}${deed} now and then`;
  if (!isAlone) return `otherwise, ${order}`;
  return order === "sneak" ? "sneak always" : order;
}

function orderOf(rule: PolicyRule, per: string, isMove: boolean): string {
  const [word, rest = ""] = partsOf(per);
  const quantity = word === "choice" ? spaced(rest) : quantityOf(per);
  const [more, less] = DIRECTIONS[word]?.(nounOf(rest), isMove) ?? [
    `where ${quantity} is high`,
    `where ${quantity} is low`,
  ];
  const deed = rule.do === "strike" ? "strike" : deedOf(rule);
  if (rule.weight > 0) return `${deed} ${more}`;
  return less ? `${deed} ${less}` : `do not ${deed} ${more}`;
}

function deedOf({ do: verb, input = {} }: Pick<PolicyRule, "do" | "input">): string {
  const fields = Object.entries(input).map(([field, value]) =>
    typeof value === "string" ? value : `${spaced(field)} ${JSON.stringify(value)}`,
  );
  return (VERBS[verb] ?? spaced(shortNameOf(verb))) + (fields.length > 0 ? ` (${fields.join(", ")})` : "");
}

function clauseOf({ sense, atLeast, atMost }: PolicyCondition): string {
  if (atLeast !== undefined && atMost !== undefined)
    return `${clauseOf({ sense, atLeast })} and ${clauseOf({ sense, atMost })}`;
  if (Object.hasOwn(STATES, sense)) return STATES[sense][atLeast === undefined ? 1 : 0];
  const [word, rest = ""] = partsOf(sense);
  const noun = nounOf(rest);
  const limit = (atLeast ?? atMost) as number;
  const bound = `${atLeast === undefined ? "at most" : "at least"} ${limit}`;
  const amount = atMost === 0 ? "no" : atLeast === 1 ? "any" : `${bound} of`;
  if (word === "holds") return `you hold ${amount} ${spaced(rest)}`;
  if (word === "count") return `you know of ${amount} ${noun}`;
  if (word === "did") return `you ${atLeast ? "have" : "have not"} just chosen to ${deedOf({ do: rest })}`;
  if (word === "distance" && limit > OUT_OF_REACH / 2) return `you can reach ${atLeast ? "no" : "any"} ${noun}`;
  if (word === "distance") return `the nearest ${noun} is ${bound} ${limit === 1 ? "tile" : "tiles"} away`;
  if (Object.hasOwn(NEARNESS, word)) return `you are ${NEARNESS[word]} ${amount} ${noun}`;
  if (word === "crowd" || word === "best") return `the pull of the ${noun} is ${bound}`;
  if (sense === "seconds") return `${bound} s have passed`;
  return `${quantityOf(sense)} is ${bound}`;
}

function quantityOf(sense: string): string {
  return sense.replace(/^custom\./, "");
}

function nounOf(thing: string): string {
  const [name, field, value] = thing.split(/[:=]/);
  const [group, ...path] = name.split(".").filter((key) => key !== "position");
  const noun = name === "markers.player" ? "start" : spaced(path.join(" ") || (GROUP_NOUNS[group] ?? group));
  if (field === undefined) return noun;
  if (value === undefined) return field === "value" ? `${noun} (by its value)` : `${noun} (by its ${spaced(field)})`;
  if (value === "true" || value === "false") return `${noun} (${value === "true" ? "" : "not "}${spaced(field)})`;
  return `${noun} (${field === "value" ? "" : `${spaced(field)} `}${value})`;
}

function spaced(name: string): string {
  return name.replace(/(?<=[a-z])[A-Z]/g, (letter) => ` ${letter.toLowerCase()}`);
}
