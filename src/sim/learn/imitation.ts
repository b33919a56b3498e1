import { groundDistance, sameTile } from "../../grid/position.js";
import type { Position } from "../../index.js";
import { sameJson } from "../../kernel/json.js";
import { NOTHING_TO_DO } from "../bots/objective.js";
import { unlessItFails } from "../experiment/experiment.js";
import { type Chooser, think } from "../policy/bot.js";
import type { Knowledge, Situation } from "../policy/knowledge.js";
import type { Option } from "../policy/options.js";
import type { Policy } from "../policy/policy.js";
import { thingsNamed } from "../policy/things.js";
import { type Decision, isPlain, recordDecision, revised } from "./decisions.js";
import type { Training } from "./episodes.js";
import { improved } from "./improve.js";
import type { Scouting, Stage } from "./scout.js";
import { addNames, type Vocabulary } from "./vocabulary.js";

// Random play would hardly ever finish a long chain such as key, door and stairs. So the learner begins by copying the
// explorer's wins (behaviour cloning). A few wins would fit almost any rule, so it may only learn where to go, and when.

const STEPS = 24;
const STEPS_PER_NEW_RULE = 4;
/** The explorer knows nothing of danger, so the copy is kept loose. */
const ENTROPY_BONUS = 0.2;
const LEAST_EVIDENCE = { first: 0.5, later: 2 };
/** The senses that tell one part of a plan from the next. */
const PROGRESS_SENSES = /^(holds|count\.(markers|tiles|items)|custom\.[^.]+$|objectiveMet)/;
/** A name that more tiles than this have is no destination. */
const MOST_NAMESAKES = 20;

/** The policy that copies the explorer's wins, and the decisions that those wins were made of. */
export function imitate(training: Training, first: Policy, { wins }: Scouting): { policy: Policy; shown: Decision[] } {
  const { experiment, vocabulary, roller } = training;
  const shown: Decision[] = [];
  const goals = new Set<string>();
  const replay = (onDecision: OnDecision): void =>
    unlessItFails(experiment, () => {
      for (const { demonstration } of wins) forEachDecision(demonstration, first, onDecision);
    });
  // All names are found first, so that every decision is recorded with every sense.
  replay((verb, standpoint, options) => addNames(vocabulary, verb, standpoint, options));
  replay((verb, standpoint, options, chosen, destination) => {
    shown.push({ ...recordDecision(vocabulary, verb, standpoint, options, chosen), advantage: 1 });
    for (const goal of destination ? distancesTo(destination, standpoint.situation, vocabulary) : []) goals.add(goal);
  });

  const mustSearch = !training.prepared.bots[0].knowsMap;
  const allows = {
    per: (sense: string) =>
      goals.size > 0
        ? goals.has(sense) || (mustSearch && sense === "distance.unseen")
        : /^(x|y|distance\.[^:]*)$/.test(sense),
    when: (sense: string) => PROGRESS_SENSES.test(sense),
  };
  let policy = first;
  for (let step = 0; step < STEPS; step++) {
    // The first step makes a rule for every goal.
    const mostNewRules = step === 0 ? Math.max(1, goals.size) : Number(step % STEPS_PER_NEW_RULE === 0);
    const leastEvidence = step === 0 ? LEAST_EVIDENCE.first : LEAST_EVIDENCE.later;
    const lesson = {
      vocabulary,
      roller,
      allows,
      mostNewRules,
      leastEvidence,
      entropyBonus: ENTROPY_BONUS,
      decay: 0,
      largestDivergence: 0.06,
    };
    policy = revised(policy, vocabulary, shown, (table, rules) => improved(table, rules, lesson));
  }
  // The explorer is always on its way, but a player should stay once they are there.
  const rules = policy.rules.map((rule) => (rule.do === "walk" && isPlain(rule) ? { ...rule, weight: 0 } : rule));
  return { policy: { ...policy, rules }, shown };
}

type OnDecision = (...decision: [...Parameters<Chooser>, chosen: number, destination?: Position]) => void;

/** Calls back with each decision by which a bot with the policy's verbs would have played the demonstration. */
function forEachDecision(demonstration: readonly Stage[], policy: Policy, onDecision: OnDecision): void {
  const knowledge = new Map<string, Knowledge>();
  for (const [index, { run: next, destination }] of demonstration.slice(1).entries()) {
    const { state, prepared, tracker, players, actions, floorsEntered } = demonstration[index].run;
    for (const { id, fate, steering } of players) {
      const sent = next.actions.slice(actions.length).filter((action) => Reflect.get(action, "playerId") === id);
      if (fate !== "alive" || sent.length === 0) continue;
      const route = sent.flatMap((action) => (action.type === "movePlayer" ? (action.to as Position) : []));
      const choose: Chooser = (verb, standpoint, options) => {
        const option = verb === "walk" ? nextStep(route, standpoint.here, options) : options.find(isAmong(sent));
        // The explorer makes one move at a time, so it tells nothing of the actions that it left out.
        if (option && (verb !== "walk" || destination))
          onDecision(verb, standpoint, options, 1 + options.indexOf(option), destination);
        return option;
      };
      const context = {
        choices: (type: string) => prepared.rules.choices(state, id, type),
        progress: tracker?.progress ?? NOTHING_TO_DO,
        map: (steering.knowsMap && state.map) || undefined,
        strideTiles: Math.max(1, route.length),
      };
      const key = `${floorsEntered} ${id}`;
      const known = knowledge.get(key);
      const { memory } = think(policy, prepared.rules.viewFor(state, id), known && { known }, context, choose);
      knowledge.set(key, memory.known);
    }
  }
}

/** The senses of the distance to what lies on a tile. A name that far more other tiles have too says little. */
function distancesTo(tile: Position, situation: Situation, { ofStandpoints }: Vocabulary): string[] {
  const there = [...ofStandpoints.indexes.keys()]
    .filter((sense) => /^distance\.(markers|items|tiles|rooms|custom)[^:]*$/.test(sense))
    .map((sense) => ({ sense, things: thingsNamed(situation, sense.slice("distance.".length)) }))
    .filter(({ things }) => things.length <= MOST_NAMESAKES && things.some((thing) => sameTile(thing, tile)));
  const fewest = Math.min(...there.map(({ things }) => things.length));
  const senses = there.filter(({ things }) => things.length <= 2 * fewest).map(({ sense }) => sense);
  return senses.flatMap((sense) => (sense.startsWith("distance.markers") ? [`${sense}:visited=false`, sense] : sense));
}

/** The runner adds fields of its own to what is sent. */
function isAmong(sent: readonly object[]): (option: Option) => boolean {
  return ({ action }) =>
    sent.some((each) => Object.entries(action).every(([field, value]) => sameJson(Reflect.get(each, field), value)));
}

/** The step towards the point of the route that follows `here`. */
function nextStep(route: readonly Position[], here: Position, options: readonly Option[]): Option | undefined {
  const target = route[route.findLastIndex((point) => sameTile(point, here)) + 1];
  if (target === undefined) return undefined;
  const tilesLeft = ({ place = here }: Option): number => groundDistance(place, target);
  return options.reduce((best, option) => (tilesLeft(option) < tilesLeft(best) ? option : best));
}
