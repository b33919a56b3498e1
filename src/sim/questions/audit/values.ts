import { show } from "../../../kernel/text.js";
import { unlessItFails } from "../../experiment/experiment.js";
import { isList, type PlayerPick } from "../picks.js";
import {
  addsNothing,
  type Check,
  crowdsOut,
  LARGE_MARGINS,
  outweighs,
  type Terms,
  trailsFar,
  type ValuePlays,
} from "./checks.js";
import { type Play, withChoice } from "./plays.js";
import { bestWhere, type Candidates, type Survey } from "./survey.js";
import { onlyShowsMore, unusedAction } from "./usage.js";
import type { Worth } from "./worth.js";

// What an audit asks of each value of each pick.

export interface PickValue {
  readonly pickIndex: number;
  readonly place: number;
  readonly name: string;
  /** Its name, or `path=name` if another pick has a value of that name too. */
  readonly subject: string;
}

export interface SurveyedValue extends PickValue, ValuePlays {
  /** Only in a pick with repeats: the best play that fills every slot with it, and the best that mixes values. */
  readonly purity?: readonly [pure: Play, mixed: Play];
}

const MOST_STRATEGIES_WATCHED = 8;

export function valuesOf(picks: readonly PlayerPick[]): PickValue[] {
  return picks.flatMap(({ path, names }, pickIndex) =>
    names.map((name, place) => {
      const isShared = picks.some((other, index) => index !== pickIndex && other.names.includes(name));
      return { pickIndex, place, name, subject: isShared ? `${path}=${name}` : name };
    }),
  );
}

export async function surveyValues(survey: Survey, best: Play): Promise<SurveyedValue[]> {
  const values = valuesOf(survey.picks);
  const tests = values.map(({ pickIndex, place }) => {
    const { repeats, slots, of } = survey.picks[pickIndex];
    const copies = ({ choices }: Play): number => choices[pickIndex]?.filter((each) => each === place).length ?? 0;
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
  terms: Terms,
  value: SurveyedValue,
  values: readonly PickValue[],
  worth: readonly Worth[],
): Check {
  if (value.purity) return crowdsOut(terms, value.subject, ...value.purity);
  const worthOf = (of: PickValue): number =>
    worth.find(({ kind, subject }) => kind === "pick" && subject === of.subject)?.effect.mean ?? 0;
  const isLarge = worthOf(value) > LARGE_MARGINS * terms.margin;
  const rival = values.find(
    (other) => other !== value && other.pickIndex === value.pickIndex && 2 * worthOf(other) > worthOf(value),
  );
  return outweighs(terms, value, isLarge ? rival?.name : undefined);
}

export function uselessnessCheck({ experiment: { base } }: Survey, terms: Terms, value: SurveyedValue): Check {
  if (!isList(terms.picks[value.pickIndex])) return trailsFar(terms, value);
  const pairs = playsHolding(terms.picks, value).map((play) => [play, twinOf(terms.picks, value, play)] as const);
  return addsNothing(terms, value, pairs, base.game.missedPurposeOf(base, value.name));
}

/** The best play that holds the value, and in a list the same with the value alone. */
function playsHolding(picks: readonly PlayerPick[], { holding, pickIndex, place }: SurveyedValue): Play[] {
  return isList(picks[pickIndex]) ? [holding, withChoice(holding, pickIndex, [place])] : [holding];
}

/** The play with the value's slots empty, or in a pick of exactly one with the best other value. */
function twinOf(picks: readonly PlayerPick[], { pickIndex, place, without }: SurveyedValue, play: Play): Play {
  const choice = (isList(picks[pickIndex]) ? play : without).choices[pickIndex] ?? [];
  return withChoice(
    play,
    pickIndex,
    choice.filter((each) => each !== place),
  );
}

/** Why the runs say nothing of a value, if that is so. */
export function whyUntested(
  { experiment, picks, strategies }: Survey,
  candidates: Candidates,
  value: SurveyedValue,
): string | undefined {
  const others = strategies.slice(0, MOST_STRATEGIES_WATCHED).map((strategy) => ({ ...value.holding, strategy }));
  const plays = [...playsHolding(picks, value), ...others].map((play) => ({
    holding: candidates(play),
    lacking: candidates(twinOf(picks, value, play)),
  }));
  const type = unlessItFails(experiment, () => unusedAction(value.name, plays, experiment.plan.timeoutMs));
  if (type) return `No bot used it. It allows ${show(type)}: teach a bot to do that.`;
  const mayBeOverlooked =
    value.holding.strategy.policy !== undefined &&
    unlessItFails(experiment, () => onlyShowsMore(value.name, plays[0], experiment.plan.timeoutMs));
  return mayBeOverlooked ? "It changes what a player sees, and the learned bot made no use of that." : undefined;
}
