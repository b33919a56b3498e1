import { createHash } from "node:crypto";
import { defineRuleset } from "wardlight";
import { loadScenario, type Metric, parseScenario, type Scenario } from "wardlight/sim";
import * as z from "zod";

export const example = (name: string): Promise<Scenario> => loadScenario(`examples/scenarios/${name}.yaml`);

export const percent = (share: number): string => `${(100 * share).toFixed(1)}%`;
export const count = (value: number): string => value.toLocaleString("en");

/** Asks with the seeds 1, 2 and so on, in turn. */
export async function withSeeds<Answer>(seeds: number, ask: (seed: number) => Promise<Answer>): Promise<Answer[]> {
  const answers: Answer[] = [];
  for (let seed = 1; seed <= seeds; seed++) answers.push(await ask(seed));
  return answers;
}

export type Knobs = Readonly<Record<string, number>>;

/** From 0 up to 1. */
export function luckOf(seed: number | string, knobs: Knobs): number {
  return (
    createHash("sha256")
      .update(JSON.stringify([seed, knobs]))
      .digest()
      .readUInt32BE() /
    2 ** 32
  );
}

/**
 * A game of one throw, whose chance to win is known exactly. Every value of a knob deals other luck, so that sharing
 * the seeds cancels none of it: the worst case for a question.
 */
export function lottery(knobNames: readonly string[], chanceOf: (knobs: Knobs) => number): Scenario {
  return oneThrow(knobNames, (seed, knobs) => luckOf(seed, knobs) < chanceOf(knobs));
}

/** A game that ends at once, with whole-numbered knobs and the metric `wins`. */
export function oneThrow(
  knobNames: readonly string[],
  isWin: (seed: number | string, knobs: Knobs) => boolean,
): Scenario {
  const knobs = z.object(Object.fromEntries(knobNames.map((name) => [name, z.int().default(6)])));
  const ruleset = defineRuleset({ name: "lottery", knobs });
  const wins: Metric<typeof ruleset> = ({ seed, state: { config } }) => isWin(seed, config.custom);
  return parseScenario({
    map: "@",
    module: { ruleset, metrics: { wins } },
    players: [{ bot: "camper" }],
    end: { afterMs: 1 },
  });
}
