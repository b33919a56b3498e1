import { isCustomType } from "../../moves/player-actions.js";
import type { Prepared } from "../play/prepare.js";
import type { Run } from "../play/run.js";
import { type Policy, policyOf } from "../policy/policy.js";
import { playEpisodes, type Training } from "./episodes.js";
import { type Movement, movesOf, tryMoves } from "./movement.js";
import type { Scouting } from "./scout.js";

// The policy that learning begins with. It has a plain weight for each verb that may be of use in the game.

/** For each of the library's verbs, the action that it sends. What could use something up is seldom tried at first. */
const LIBRARY: Readonly<Record<string, { readonly type: string; readonly weight: number }>> = {
  sneak: { type: "updatePlayer", weight: -1 },
  walk: { type: "movePlayer", weight: 0 },
  strike: { type: "attackMonster", weight: 1 },
  pickUp: { type: "pickUpItem", weight: 1 },
  drop: { type: "dropItem", weight: -5 },
  use: { type: "applyProtection", weight: -4 },
  light: { type: "lightTorch", weight: -4 },
  douse: { type: "douseTorch", weight: -2 },
};

const PROBING_RUNS = 6;

export function actionTypeOf(verb: string): string {
  return isCustomType(verb) ? verb : LIBRARY[verb].type;
}

export function policyWith({ rules, scenario: { map } }: Prepared, verbs: readonly string[]): Policy {
  return policyOf(rules.name, {
    mapSize: { width: map.width, height: map.height },
    rules: verbs.map((verb) => ({ do: verb, weight: isCustomType(verb) ? 0 : LIBRARY[verb].weight })),
  });
}

/** Plays a few runs at random, to see how the player moves and whether anything could hear them. */
export async function firstPolicy(training: Training, { wins }: Scouting): Promise<Policy> {
  const { base } = training.experiment;
  const own = base.rules.ownActions.filter(({ hasChoices }) => hasChoices).map(({ type }) => type);
  const movement: Movement = { mayWalk: false, votes: new Map(), trials: new Map() };
  let hasFoes = false;
  const onMoment = (run: Run): void => {
    hasFoes ||= run.state.monsters.length + run.state.entities.length > 0;
    tryMoves(movement, run);
  };
  const probe = policyWith(base, ["walk", ...own, "strike", "pickUp"]);
  await playEpisodes(training, PROBING_RUNS, () => ({ policy: probe, onMoment }));

  const moves = movesOf(movement);
  const hasDropped = wins.some(({ types }) => types.includes(actionTypeOf("drop")));
  // Moves come first, so that the player can act where they arrive.
  const verbs = new Set([
    ...(movement.mayWalk ? [...(hasFoes ? ["sneak"] : []), "walk"] : []),
    ...moves.map((move) => move.do),
    ...own,
    ...["strike", "pickUp", "use", "light", "douse"],
    ...(hasDropped ? ["drop"] : []),
  ]);
  return { ...policyWith(base, [...verbs]), ...(moves.length > 0 && { moves }) };
}
