import { show } from "../../../kernel/text.js";
import { unlessItFails } from "../../experiment/experiment.js";
import { isList, type PlayerPick } from "../picks.js";
import {
  addsNothing,
  type Check,
  type Criteria,
  crowdsOut,
  LARGE_MARGINS,
  outweighs,
  trailsFar,
  type ValuePlays,
} from "./checks.js";
import { type Play, withChoice } from "./plays.js";
import { bestWhere, type Candidates, type Survey } from "./survey.js";
import { unusedAction } from "./usage.js";
import type { Worth } from "./worth.js";

// An audit's checks of each value of each pick: whether it dominates, and whether it is useless.

interface PickValue {
  readonly pickIndex: number;
  readonly valueIndex: number;
  readonly name: string;
  /** The value's name, or `path=name` if another pick also has a value of that name. */
  readonly subject: string;
}

export interface SurveyedValue extends PickValue, ValuePlays {
  /** In a pick with repeats: the best play that fills every slot with this value, and the best mix of values. */
  readonly purity?: readonly [pure: Play, mixed: Play];
}

const MOST_STRATEGIES_REPLAYED = 8;

export function valuesOf(picks: readonly PlayerPick[]): PickValue[] {
  return picks.flatMap(({ path, names }, pickIndex) =>
    names.map((name, valueIndex) => {
      const isShared = picks.some((other, index) => index !== pickIndex && other.names.includes(name));
      return { pickIndex, valueIndex, name, subject: isShared ? `${path}=${name}` : name };
    }),
  );
}

export async function surveyValues(survey: Survey, best: Play): Promise<SurveyedValue[]> {
  const values = valuesOf(survey.picks);
  const tests = values.map(({ pickIndex, valueIndex }) => {
    const { repeats, slots, of } = survey.picks[pickIndex];
    const copies = ({ choices }: Play): number => choices[pickIndex]?.filter((each) => each === valueIndex).length ?? 0;
    const isMixed = ({ choices }: Play): boolean => new Set(choices[pickIndex]).size > 1;
    const purity = repeats && slots > 1 && of.length > 1 ? [(play: Play) => copies(play) === slots, isMixed] : [];
    return [(play: Play) => copies(play) > 0, (play: Play) => copies(play) === 0, ...purity];
  });
  const plays = await bestWhere(survey, best, tests.flat());
  return values.map((value, index) => {
    const [holding, without, pure, mixed] = plays.splice(0, tests[index].length);
    return { ...value, holding, without, ...(mixed && { purity: [pure, mixed] as const }) };
  });
}

/** A value with no other in its pick has nothing to dominate. */
export function mayDominate(picks: readonly PlayerPick[], { pickIndex }: PickValue): boolean {
  return picks[pickIndex].of.length > 1;
}

export function dominanceCheck(
  criteria: Criteria,
  value: SurveyedValue,
  values: readonly PickValue[],
  worth: readonly Worth[],
): Check {
  if (value.purity) return crowdsOut(criteria, value.subject, ...value.purity);
  const worthOf = (of: PickValue): number =>
    worth.find(({ kind, subject }) => kind === "pick" && subject === of.subject)?.effect.mean ?? 0;
  const isLarge = worthOf(value) > LARGE_MARGINS * criteria.margin;
  const rival = values.find(
    (other) => other !== value && other.pickIndex === value.pickIndex && 2 * worthOf(other) > worthOf(value),
  );
  return outweighs(criteria, value, isLarge ? rival?.name : undefined);
}

export function uselessnessCheck({ experiment: { base } }: Survey, criteria: Criteria, value: SurveyedValue): Check {
  if (!isList(criteria.picks[value.pickIndex])) return trailsFar(criteria, value);
  const pairs = playsHolding(criteria.picks, value).map((play) => [play, twinOf(criteria.picks, value, play)] as const);
  return addsNothing(criteria, value, pairs, base.game.missedPurposeOf(base, value.name));
}

/** The best play that holds the value. For a list, also the same play with this value alone. */
function playsHolding(picks: readonly PlayerPick[], { holding, pickIndex, valueIndex }: SurveyedValue): Play[] {
  return isList(picks[pickIndex]) ? [holding, withChoice(holding, pickIndex, [valueIndex])] : [holding];
}

/** The play with the value's slots empty, or in a pick of exactly one with the best other value. */
function twinOf(picks: readonly PlayerPick[], { pickIndex, valueIndex, without }: SurveyedValue, play: Play): Play {
  const choice = (isList(picks[pickIndex]) ? play : without).choices[pickIndex] ?? [];
  return withChoice(
    play,
    pickIndex,
    choice.filter((each) => each !== valueIndex),
  );
}

/** Explains why the runs say nothing of a value's worth. Returns `undefined` if they are a fair test of it. */
export function whyUntested(
  { experiment, picks, strategies }: Survey,
  candidates: Candidates,
  value: SurveyedValue,
): string | undefined {
  const others = strategies.slice(0, MOST_STRATEGIES_REPLAYED).map((strategy) => ({ ...value.holding, strategy }));
  const plays = [...playsHolding(picks, value), ...others].map((play) => ({
    holding: candidates(play),
    lacking: candidates(twinOf(picks, value, play)),
  }));
  const type = unlessItFails(experiment, () => unusedAction(value.name, plays, experiment.plan.timeoutMs));
  return type && `No bot used it. It allows ${show(type)}: teach a bot to do that.`;
}
