import { printable } from "../../kernel/text.js";
import { isCustomType, shortNameOf } from "../../moves/player-actions.js";
import type { Policy, PolicyCondition, PolicyRule } from "./policy.js";
import { EACH } from "./senses.js";

// A policy as advice to a player.

/** For the senses that are 1 or 0. */
const STATES: Readonly<Record<string, readonly [yes: string, no: string]>> = {
  inLight: ["you stand in light", "you stand in the dark"],
  chased: ["you are chased", "nothing chases you"],
  hunted: ["a hunt is on", "no hunt is on"],
  objectiveMet: ["the objective is met", "the objective is not met"],
};

const GROUP_NOUNS: Readonly<Record<string, string>> = { monsters: "monster", items: "item", entities: "entity" };

/** One sentence for each rule. */
export function adviceOf({ rules }: Policy): string[] {
  return rules.map((rule) => {
    const { when = [], until, times } = rule;
    const ending = until && (until.length > 0 ? until.map(clauseOf).join(" or ") : "you can do no more");
    const parts = [
      orderOf(rule) + (times === undefined ? "" : [" once", " twice"][times - 1] || ` ${times} times`),
      ...(when.length > 0 ? [`if ${when.map(clauseOf).join(" and ")}`] : []),
      ...(ending ? [`until ${ending}`] : []),
    ];
    const sentence = parts.length === 1 && rule.do === "sneak" ? "sneak always" : parts.join(", ");
    return printable(`${sentence[0].toUpperCase()}${sentence.slice(1)}.`);
  });
}

function orderOf(rule: PolicyRule): string {
  const { at, aim = "", item, tiles = 1 } = rule;
  const [place, target] = [at && `the ${nounOf(at)}`, nounOf(aim)];
  const there = (deed: string): string => (place ? `go to ${place} and ${deed}` : deed);
  if (isCustomType(rule.do)) return there(actionOf(rule));
  switch (rule.do) {
    case "go":
      return `go to ${place}`;
    case "wait":
      return place ? `wait at ${place}` : "stand still";
    case "flee":
      return `run from any ${target}`;
    case "avoid":
      return `go up to ${tiles} ${tiles === 1 ? "tile" : "tiles"} round to avoid ${aim === "light" ? "a lit tile" : `any ${target}`}`;
    case "strike":
      return place ? `attack ${place}` : `strike any ${target} beside you`;
    case "pickUp":
      return place ? `take ${place}` : `pick up any ${target} that you pass`;
    case "drop":
    case "use":
      return there(`${rule.do} the ${item}`);
    case "light":
    case "douse":
      return there(`${rule.do} your torch`);
    default:
      return rule.do;
  }
}

function actionOf({ do: type, aim, input = {}, lowest, highest }: PolicyRule): string {
  const fields = Object.entries(input).map(([field, value]) =>
    typeof value === "string" ? value : `${spaced(field)} ${JSON.stringify(value)}`,
  );
  const sense = lowest ?? highest;
  return [
    spaced(shortNameOf(type)),
    ...(fields.length > 0 ? [`(${fields.join(", ")})`] : []),
    ...(aim ? [`at the nearest ${nounOf(aim)}`] : []),
    ...(sense ? [`where ${quantityOf(sense)} is ${lowest ? "lowest" : "highest"}`] : []),
  ].join(" ");
}

function clauseOf({ sense, atLeast, atMost }: PolicyCondition): string {
  if (atLeast !== undefined && atMost !== undefined)
    return `${clauseOf({ sense, atLeast })} and ${clauseOf({ sense, atMost })}`;
  if (Object.hasOwn(STATES, sense)) return STATES[sense][atLeast === undefined ? 1 : 0];
  const [group] = sense.split(".");
  const noun = nounOf(sense.slice(group.length + 1));
  const bound = atLeast === undefined ? `at most ${atMost}` : `at least ${atLeast}`;
  const amount = atMost === 0 ? "no" : atLeast === 1 ? "any" : `${bound} of`;
  if (group === "holds") return `you hold ${amount} ${noun}`;
  if (group === "count") return `you know of ${amount} ${noun}`;
  if (group === "distance")
    return `the nearest ${noun} is ${bound} ${(atLeast ?? atMost) === 1 ? "tile" : "tiles"} away`;
  if (group === "gap")
    return atMost === 0
      ? `it is on any ${noun}`
      : atLeast === 1
        ? `it is not on any ${noun}`
        : `${quantityOf(sense)} is ${bound}`;
  if (sense === "seconds") return `${bound} s have passed`;
  return `${quantityOf(sense)} is ${atMost === 0 ? "0" : bound}`;
}

/** The view's own names are kept as they are, so that they can be looked up. */
function quantityOf(sense: string): string {
  if (sense === `choice.${EACH}`) return "the choice";
  if (sense.startsWith("gap.")) return `its distance to any ${nounOf(sense.slice("gap.".length))}`;
  const path = sense.replace(/^custom\./, "");
  return path.includes(EACH) ? `its ${path.replace(`.${EACH}`, "")}` : path;
}

function nounOf(thing: string): string {
  if (thing === "markers.player") return "start";
  const [group, ...path] = thing.split(".").filter((key) => key !== "position");
  return spaced(path.join(" ") || (GROUP_NOUNS[group] ?? group));
}

function spaced(name: string): string {
  return name.replace(/(?<=[a-z])[A-Z]/g, (letter) => ` ${letter.toLowerCase()}`);
}
