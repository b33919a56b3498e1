import { rollBetween, rollChance } from "../../kernel/random.js";
import { isCustomType } from "../../moves/player-actions.js";
import { distinctBy } from "../../moves/things.js";
import { placeOf } from "../policy/actions.js";
import type { PolicyRule } from "../policy/policy.js";
import { occasionFor, sensesOfEach, upkeep } from "./conditions.js";
import { inputOf, type Moment } from "./moments.js";
import { type Notes, pick, START, sightingsOf, tidied } from "./notes.js";
import type { Sighting } from "./sightings.js";

// New rules for a list, drawn by lot from what the runs and the explorer have shown of the game.

export const DETOURS_TILES = [1, 3, 10];

/** A move that some moment gives occasion for. Each group is drawn as often, however many moves it has. */
export function drawMove(notes: Notes): PolicyRule {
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

/** Changes where an action is done, or which of its choices. */
export function redirected(notes: Notes, rule: PolicyRule): PolicyRule {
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
