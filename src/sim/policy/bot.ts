import * as z from "zod";
import { between, groundDistance, samePosition, sameTile, TOLERANCE, tileOf } from "../../grid/position.js";
import type { PlayerAction, PlayerView, Position } from "../../index.js";
import type { BotDecision } from "../bots/bot.js";
import { type DefinedBot, defineBot } from "../bots/define.js";
import { type Knowledge, perceive, type Situation } from "./knowledge.js";
import { hasInput, type Option, optionsOf, type Standpoint } from "./options.js";
import type { Policy, PolicyCondition, PolicyRule } from "./policy.js";
import { isOfChoice, type Sense, senseNamed } from "./senses.js";

// The bot that plays a policy.

export interface Memory {
  readonly known: Knowledge;
  /** The last step of the last thought, and where the player stood at the start of that thought. */
  readonly step?: { readonly from: Position; readonly to: Position };
}

/** Picks one of a verb's options, or none. */
export type Chooser = (verb: string, standpoint: Standpoint, options: readonly Option[]) => Option | undefined;

export const LEARNED = "learned";

const MOST_STEPS_PER_THOUGHT = 16;

export const learned: DefinedBot = defineBot({
  // A scenario's policy is checked as the scenario is read.
  options: z.object({ policy: z.custom<Policy>() }),
  think(view, memory: Memory | undefined, random, context) {
    const { policy } = context.options;
    const choose: Chooser = (verb, standpoint, options) =>
      options[drawIndex(chancesOf(policy, verb, standpoint, options), random()) - 1];
    return think(policy, view, memory, context, choose);
  },
}) as DefinedBot;

/** Decides on each of the policy's verbs in turn. */
export function think(
  policy: Policy,
  view: PlayerView,
  memory: Memory | undefined,
  context: Situation["context"],
  choose: Chooser,
): BotDecision<Memory> {
  const { position, sneaking } = view.self;
  const known = perceive(view, context, memory?.known);
  const situation = { view, context, known, mapSize: policy.mapSize };
  let standpoint: Standpoint = { situation, here: tileOf(position), done: [] };
  const decide = (verb: string): Option | undefined => {
    const options = optionsOf(verb, standpoint, policy.moves);
    const option = options.length > 0 ? choose(verb, standpoint, options) : undefined;
    const here = (option?.isMove && option.place) || standpoint.here;
    if (option) standpoint = { situation, here, done: [...standpoint.done, verb] };
    return option;
  };
  const walk = (): Position[] => {
    const route: Position[] = [];
    let [at, tilesLeft] = [position, context.strideTiles];
    const stepTo = (to: Position): void => {
      const tiles = groundDistance(at, to);
      at = tiles > tilesLeft ? between(at, to, tilesLeft / tiles) : to;
      tilesLeft = isOneStep(context.strideTiles) ? 0 : tilesLeft - tiles;
      route.push(to);
      standpoint = { ...standpoint, here: tileOf(at) };
    };
    if (memory?.step && isUnderWay(memory.step, position)) stepTo(memory.step.to);
    while (tilesLeft > TOLERANCE && route.length < MOST_STEPS_PER_THOUGHT && decide("walk")) stepTo(standpoint.here);
    // A player who stays goes to the middle of their tile.
    return route.length > 0 ? route : [standpoint.here];
  };

  const actions: Option["action"][] = [];
  let step: Memory["step"];
  for (const verb of rulesByVerb(policy).keys()) {
    if (verb === "sneak") {
      if ((decide(verb) !== undefined) !== sneaking) actions.push({ type: "updatePlayer", sneaking: !sneaking });
    } else if (verb === "walk") {
      const route = walk();
      actions.push(...route.map((to) => ({ type: "movePlayer", to }) as const));
      step = { from: position, to: route[route.length - 1] };
    } else {
      const option = decide(verb);
      if (option) actions.push(option.action);
    }
  }
  return { actions: actions as PlayerAction[], memory: { known, step } };
}

/** Such a pace is how a game on a grid allows one step in a thought, straight or diagonal. */
function isOneStep(strideTiles: number): boolean {
  return strideTiles > Math.SQRT2 - TOLERANCE && strideTiles < 1.5 + TOLERANCE;
}

/** A slow player needs several thoughts to leave a tile, and would dither if it chose a new step in each. */
function isUnderWay({ from, to }: NonNullable<Memory["step"]>, position: Position): boolean {
  return sameTile(from, position) && !sameTile(to, position) && !samePosition(from, position);
}

/** The chance of doing nothing, followed by that of each option. */
export function chancesOf(policy: Policy, verb: string, standpoint: Standpoint, options: readonly Option[]): number[] {
  const scores = new Array<number>(1 + options.length).fill(0);
  for (const { rule, per, holds, holdsFor } of rulesByVerb(policy).get(verb) ?? []) {
    if (!holds(standpoint)) continue;
    for (const [index, option] of options.entries())
      if (hasInput(option.input, rule.input) && holdsFor(standpoint, option))
        scores[1 + index] += rule.weight * (per ? per(standpoint, option) : 1);
  }
  softmax(scores, 0, scores.length);
  return scores;
}

/** Turns the scores from `start` up to `end` into chances, in place. */
export function softmax(scores: number[] | Float64Array, start: number, end: number): void {
  let [best, sum] = [Number.NEGATIVE_INFINITY, 0];
  for (let index = start; index < end; index++) best = Math.max(best, scores[index]);
  for (let index = start; index < end; index++) {
    scores[index] = Math.exp(scores[index] - best);
    sum += scores[index];
  }
  for (let index = start; index < end; index++) scores[index] /= sum;
}

/** `lot` is from 0 up to 1. */
export function drawIndex(chances: readonly number[], lot: number): number {
  let sum = 0;
  const index = chances.findIndex((chance) => {
    sum += chance;
    return lot < sum;
  });
  return Math.max(0, index);
}

type Test = (standpoint: Standpoint, option?: Option) => boolean;

interface CompiledRule {
  readonly rule: PolicyRule;
  readonly per: Sense | undefined;
  /** The conditions on the standpoint, and those on each choice. */
  readonly holds: Test;
  readonly holdsFor: Test;
}

const compiled = new WeakMap<Policy, Map<string, CompiledRule[]>>();

function rulesByVerb(policy: Policy): Map<string, CompiledRule[]> {
  const kept = compiled.get(policy);
  if (kept) return kept;
  const byVerb = new Map<string, CompiledRule[]>();
  for (const rule of policy.rules) byVerb.set(rule.do, [...(byVerb.get(rule.do) ?? []), compile(rule)]);
  compiled.set(policy, byVerb);
  return byVerb;
}

function compile(rule: PolicyRule): CompiledRule {
  const { per, when = [] } = rule;
  return {
    rule,
    per: per === undefined ? undefined : senseNamed(per),
    holds: testOf(when.filter(({ sense }) => !isOfChoice(sense))),
    holdsFor: testOf(when.filter(({ sense }) => isOfChoice(sense))),
  };
}

function testOf(conditions: readonly PolicyCondition[]): Test {
  const senses = conditions.map(({ sense }) => senseNamed(sense));
  return (standpoint, option) =>
    conditions.every((condition, index) => isWithin(senses[index](standpoint, option), condition));
}

export function isWithin(value: number, { atLeast = value, atMost = value }: PolicyCondition): boolean {
  return value >= atLeast && value <= atMost;
}
