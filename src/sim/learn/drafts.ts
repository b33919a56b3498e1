import { rollChance } from "../../kernel/random.js";
import { isCustomType } from "../../moves/player-actions.js";
import { distinctBy } from "../../moves/things.js";
import type { Objective } from "../bots/objective.js";
import { isErrand } from "../policy/errands.js";
import { MOST_RULES, type PolicyRule } from "../policy/policy.js";
import { withCondition } from "./conditions.js";
import { drawDeed, drawUpkeep } from "./moves.js";
import { type Notes, type Rules, shuffled } from "./notes.js";
import type { Scouting } from "./scout.js";
import type { Sighting } from "./sightings.js";

// The lists of rules that learning begins with.

const LEAVE: PolicyRule = { do: "go", at: "markers.exit" };
const WAIT: PolicyRule = { do: "wait" };
const SELF_DEFENCE: PolicyRule = { do: "strike", aim: "monsters" };
const WINS_DRAFTED = 2;
const MOST_KINDS = 6;
/** In a mixed draft: that an action is in it, that it has a condition, that an errand gets one, and so on. */
const CHANCES = { action: 0.85, condition: 0.6, errandCondition: 0.15, sneak: 0.5, split: 0.5, upkeep: 0.6 };

/** The explorer's wins as rules, read in several ways. Without a win, all the moves that it saw work. */
export function firstDrafts({ wins, sightings }: Scouting, objectives: readonly Objective[]): Rules[] {
  const actions = sightings.filter(({ rule }) => isCustomType(rule.do));
  const deeds = actions.map(({ rule }) => ({ do: rule.do }));
  const plans = wins.length > 0 ? wins.slice(0, WINS_DRAFTED).map(({ moves }) => moves) : [actions];
  const readings = plans.flatMap((moves) =>
    // A place may have a name on the map, and another in the ruleset's view.
    [0, -1].flatMap((name) => {
      const exact = moves.flatMap((move, index) => rulesFor(move, moves[index + 1], name));
      const loose = exact.map(({ input, ...rule }) => rule);
      const guarded = distinct(exact.map((rule) => withGuard(rule, sightings)));
      return [exact, loose, guarded, guarded.toReversed(), [...deeds, ...guarded], [...loose, ...deeds]];
    }),
  );
  const vigil = [
    { ...LEAVE, when: [{ sense: "objectiveMet", atLeast: 1 }] },
    ...objectives.map((each) => ({ ...WAIT, at: "room" in each ? `rooms.${each.room}` : "entities" })),
  ];
  const drafts = [[WAIT], objectives.length > 0 ? vigil : [LEAVE], [...deeds, WAIT], [...deeds, LEAVE], ...readings];
  return drafts.map((rules) => distinct([SELF_DEFENCE, ...rules]));
}

/** The list's errands, with most of the game's other actions. Some are of use only together, so no one edit finds them. */
export function mixedDraft(notes: Notes, rules: Rules): Rules {
  const errands = rules.filter(isErrand);
  const seen = distinctBy(
    notes.sightings.map(({ rule }) => rule),
    (rule) => JSON.stringify(rule),
  );
  const actions = [...new Set(seen.map((rule) => rule.do))]
    .filter((type) => isCustomType(type) && !errands.some((rule) => rule.do === type))
    .flatMap((type) => {
      // One action may be several moves, such as a step and a blow, that each have their own time.
      const kinds = seen.filter((rule) => rule.do === type && rule.input);
      const isSplit = kinds.length > 1 && kinds.length <= MOST_KINDS && rollChance(notes, CHANCES.split);
      return isSplit ? kinds : [drawDeed(notes, type)];
    });
  const detour = rollChance(notes, CHANCES.upkeep) ? drawUpkeep(notes) : undefined;
  const uses = notes.moments[0].situation.view.self.loadout.map(({ type }): PolicyRule => ({ do: "use", item: type }));
  const deeds = [...actions, ...uses]
    .filter(() => rollChance(notes, CHANCES.action))
    .map((rule) => (rollChance(notes, CHANCES.condition) ? withCondition(notes, rule) : rule));
  return distinct([
    SELF_DEFENCE,
    ...(rollChance(notes, CHANCES.sneak) ? [{ do: "sneak" }] : []),
    // Where a turn allows one action, a rule with no condition would shut out all that follow it.
    ...shuffled(notes, deeds).sort((a, b) => Number(a.when === undefined) - Number(b.when === undefined)),
    ...(detour ? [detour] : []),
    ...errands.map((rule) =>
      rule.at && rollChance(notes, CHANCES.errandCondition) ? withCondition(notes, rule) : rule,
    ),
  ]);
}

function distinct(rules: Rules): Rules {
  return distinctBy(rules, (rule) => JSON.stringify(rule)).slice(0, MOST_RULES);
}

/** `name` says which of a place's names to go by. */
function rulesFor({ rule, places }: Sighting, next: Sighting | undefined, name: number): PolicyRule[] {
  const at = places.filter((place) => place !== rule.at).at(name);
  // An item may be out of sight until the player has come to where it lies.
  if (rule.do === "pickUp") return at ? [rule, { do: "go", at, times: 1 }] : [rule];
  // A walk that leads up to another move is a part of that one's rule.
  if (rule.do === "go" && (at === undefined || (next?.rule.do !== "go" && next?.places.includes(at)))) return [];
  return [at ? { ...rule, at: rule.at ?? at } : rule];
}

/** An errand is worth the walk if there is some of what it was seen to use up, or else room for what it was seen to bring. */
function withGuard(rule: PolicyRule, sightings: readonly Sighting[]): PolicyRule {
  const changes = sightings
    .filter((seen) => JSON.stringify({ ...rule, ...seen.rule }) === JSON.stringify(rule))
    .flatMap((seen) => seen.changes);
  const guards = [...new Set(changes.map(({ sense }) => sense))].flatMap((sense) => {
    const all = changes.filter((change) => change.sense === sense);
    const starts = all.map(({ from }) => from);
    const falls = all.filter(({ from, to }) => to < from).length;
    if (!/^(holds|custom)/.test(sense) || (falls > 0 && falls < all.length)) return [];
    const guard = falls > 0 ? { sense, atLeast: Math.min(...starts) } : { sense, atMost: Math.max(...starts) };
    return { guard, evidence: all.length + (falls > 0 ? 0.5 : 0) };
  });
  const [best] = guards.sort((a, b) => b.evidence - a.evidence);
  return best && rule.at ? { ...rule, when: [best.guard] } : rule;
}
