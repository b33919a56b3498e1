import type { Candidate } from "../../experiment/candidate.js";
import type { ExplorationKind } from "../../explore/explorer.js";
import { DETECTED, HURT } from "../../play/game.js";
import type { PlayerPick } from "../picks.js";
import { describeChoices, describePlay, type Play } from "./plays.js";
import type { Camping } from "./survey.js";

// For each kind of finding, this file defines the comparisons between plays that prove it, and its wording.

/** The flaws that an audit looks for, in the order in which it reports them. */
export type FindingKind =
  "tooEasy" | "tooHard" | "safeSpot" | "dominantItem" | "uselessItem" | "uselessAction" | "skillGap" | ExplorationKind;

/** A one-sided hypothesis: that a play's metric, or its lead over the play `over`, is on one side of a bound. */
export interface Claim {
  readonly play: Play;
  readonly over?: Play;
  readonly side: "above" | "below";
  readonly bound: number;
  /** A further condition on the play's runs, without which the claim is false. */
  readonly provided?: (runs: Candidate) => boolean;
  /** Words the evidence, which follows the headline in the message. */
  readonly evidence: (figure: string, isProvided: boolean) => string;
}

export type Outcome = "found" | "cleared" | "unclear";

export interface Check {
  readonly kind: FindingKind;
  readonly subject: string;
  /** The flaw is found if each of these lists has at least one claim that is proved. */
  readonly conditions: readonly (readonly Claim[])[];
  /**
   * Which run to offer as an example: one that the claim's play wins, loses or uses something in, or one that the other
   * play loses.
   */
  readonly shows: "win" | "loss" | "otherLoss" | { readonly use: string };
  readonly headlines: Readonly<Record<Outcome, string>>;
}

/** What all checks of an audit share. */
export interface Criteria {
  readonly metric: string;
  readonly margin: number;
  readonly picks: readonly PlayerPick[];
}

/** The best plays with a value of a pick and without it. */
export interface ValuePlays {
  /** The name of the value in findings. */
  readonly subject: string;
  readonly name: string;
  readonly holding: Play;
  readonly without: Play;
}

/** A game is too easy above the first rate of success, and too hard below the second. */
const EASY = 0.9;
const HARD = 0.1;
/** A bot plays badly if another beats it by more than this. */
const WIDE_GAP = 0.15;
/** A difference of this many margins is one that no player would overlook. */
export const LARGE_MARGINS = 3;

/**
 * `bare` is the best play without items. `best` is passed once the best play overall is known, with whether a player
 * was hurt in any run of the audit.
 */
export function tooEasy(
  criteria: Criteria,
  bare: Play,
  camping: Camping | undefined,
  best?: { readonly play: Play; readonly wasAnyHurt: boolean },
): Check {
  const wins = (play: Play, who = describePlay(criteria.picks, play)): Claim => ({
    play,
    side: "above",
    bound: EASY,
    evidence: (figure) => `${criteria.metric} is ${figure} for ${who}`,
  });
  const dangers = best?.wasAnyHurt ? [HURT, DETECTED] : [HURT];
  const wasSafe = ({ observations = [] }: Candidate): boolean =>
    !observations.flat().some((name) => dangers.includes(name));
  const safely = (play: Play): Claim => ({
    ...wins(play),
    provided: wasSafe,
    evidence: (figure, isSafe) =>
      `${criteria.metric} is ${figure} for the best play, ${describePlay(criteria.picks, play)}, which was ${isSafe ? "never" : "at times"} ${dangers.join(" or ")}`,
  });
  const claims = [
    wins(bare),
    ...(camping ? [wins(camping.anywhere, "a camper with no items, on a tile drawn by lot")] : []),
    ...(best ? [safely(best.play)] : []),
  ];
  return {
    kind: "tooEasy",
    subject: criteria.metric,
    conditions: [claims],
    shows: "win",
    headlines: { found: "It is too easy", cleared: "It is not too easy", unclear: "It may be too easy" },
  };
}

/** A game that camping can win is not too hard. It is reported as having a safe spot instead. */
export function tooHard({ metric, picks }: Criteria, best: Play, camping: Camping | undefined): Check {
  const loses = (play: Play, who: string): Claim[] => [
    { play, side: "below", bound: HARD, evidence: (figure) => `${metric} is ${figure} for ${who}` },
  ];
  return {
    kind: "tooHard",
    subject: metric,
    conditions: [
      loses(best, `the best play, ${describePlay(picks, best)}`),
      ...(camping ? [loses(camping.play, "camping")] : []),
    ],
    shows: "loss",
    headlines: { found: "It is too hard", cleared: "It is not too hard", unclear: "It may be too hard" },
  };
}

export function safeSpot(criteria: Criteria, { spot, play }: Camping, best: Play): Check {
  const tile = `${spot.x},${spot.y}`;
  const evidence = swapEvidence(criteria, `a camper on ${tile} and no items`, "the best play");
  return {
    kind: "safeSpot",
    subject: tile,
    conditions: [[{ play, over: best, side: "above", bound: -criteria.margin, evidence }]],
    shows: "win",
    headlines: {
      found: `The tile ${tile} is a safe spot`,
      cleared: "Camping does not pay",
      unclear: `The tile ${tile} may be a safe spot`,
    },
  };
}

/** Checks dominance in a pick with repeats: filling every slot with the value beats every mix. */
export function crowdsOut(criteria: Criteria, subject: string, pure: Play, mixed: Play): Check {
  const [one, other] = describePair(criteria, pure, mixed);
  const evidence = swapEvidence(criteria, one, `the best mix, ${other}`);
  return dominantItem(subject, "crowds out the other items", {
    play: pure,
    over: mixed,
    side: "above",
    bound: criteria.margin,
    evidence,
  });
}

/**
 * Checks dominance in any other pick. `rival` names another value that is worth over half as much, which rules
 * dominance out.
 */
export function outweighs(
  criteria: Criteria,
  { subject, holding, without }: ValuePlays,
  rival: string | undefined,
): Check {
  const [one, other] = describePair(criteria, holding, without);
  const evidence = swapEvidence(criteria, one, `the best play without it, ${other}`);
  return dominantItem(subject, "outweighs every other choice", {
    play: holding,
    over: without,
    side: "above",
    bound: LARGE_MARGINS * criteria.margin,
    provided: () => rival === undefined,
    evidence: (figure) => evidence(figure) + (rival === undefined ? "" : `, and ${rival} is worth over half of that`),
  });
}

function dominantItem(subject: string, verdict: string, claim: Claim): Check {
  const name = capitalized(subject);
  return {
    kind: "dominantItem",
    subject,
    conditions: [[claim]],
    shows: "win",
    headlines: { found: `${name} ${verdict}`, cleared: `${name} does not dominate`, unclear: `${name} may dominate` },
  };
}

/**
 * Checks uselessness in a list: the value gains nothing in any of the pairs. A pair is a play with the value, and the
 * same play with its slot empty.
 */
export function addsNothing(
  criteria: Criteria,
  { subject, name }: ValuePlays,
  pairs: readonly (readonly [Play, Play])[],
  reason?: string,
): Check {
  const called = capitalized(subject);
  return {
    kind: "uselessItem",
    subject,
    conditions: pairs.map(([play, over]) => [leadsByLess(criteria, play, over, criteria.margin)]),
    shows: { use: name },
    headlines: {
      found: `${called} is useless${reason === undefined ? "" : ` here, since ${reason}`}`,
      cleared: `${called} has a use`,
      unclear: `${called} may be useless`,
    },
  };
}

/** Checks uselessness in a pick of exactly one: the best play with the value is far behind the best without. */
export function trailsFar(criteria: Criteria, { subject, holding, without }: ValuePlays): Check {
  const called = capitalized(subject);
  return {
    kind: "uselessItem",
    subject,
    conditions: [[leadsByLess(criteria, holding, without, -LARGE_MARGINS * criteria.margin)]],
    shows: "loss",
    headlines: {
      found: `${called} is not worth choosing`,
      cleared: `${called} holds its own`,
      unclear: `${called} may not be worth choosing`,
    },
  };
}

export function uselessAction({ metric, margin }: Criteria, type: string, best: Play, forbidden: Play): Check {
  const evidence = (figure: string): string => `where the best play may use it, ${metric} moves by ${figure}`;
  const action = `The action ${type}`;
  return {
    kind: "uselessAction",
    subject: type,
    conditions: [[{ play: best, over: forbidden, side: "below", bound: margin, evidence }]],
    shows: { use: type },
    headlines: { found: `${action} is useless`, cleared: `${action} has a use`, unclear: `${action} may be useless` },
  };
}

export function skillGap(criteria: Criteria, own: Play, rival: Play): Check {
  const { botName } = own.strategy;
  const bot = `The bot ${botName}`;
  const evidence = (figure: string): string =>
    `with its best rival, ${describePlay(criteria.picks, rival)}, in its place, ${criteria.metric} moves by ${figure}`;
  return {
    kind: "skillGap",
    subject: botName,
    conditions: [[{ play: rival, over: own, side: "above", bound: WIDE_GAP, evidence }]],
    shows: "otherLoss",
    headlines: {
      found: `${bot} plays badly, so its figures mislead`,
      cleared: `${bot} plays well enough`,
      unclear: `${bot} may play badly`,
    },
  };
}

function leadsByLess(criteria: Criteria, play: Play, over: Play, bound: number): Claim {
  return { play, over, side: "below", bound, evidence: swapEvidence(criteria, ...describePair(criteria, play, over)) };
}

/** Describes the picks of two plays, each with the bot and the tactics in which it differs from the other. */
function describePair({ picks }: Criteria, play: Play, other: Play): [string, string] {
  const describe = (one: Play, { strategy }: Play): string => {
    const { botName, tactics } = one.strategy;
    const differences =
      one.strategy === strategy ? [] : [...(botName === strategy.botName ? [] : [botName]), ...tactics];
    return describeChoices(picks, one) + (differences.length === 0 ? "" : ` (${differences.join(", ")})`);
  };
  return [describe(play, other), describe(other, play)];
}

function swapEvidence({ metric }: Criteria, play: string, other: string): (figure: string) => string {
  return (figure) => `with ${play} in place of ${other}, ${metric} moves by ${figure}`;
}

/** Capitalizes a subject, unless it has the form `path=name`, which must stay as the user would type it. */
function capitalized(subject: string): string {
  return subject.includes("=") ? subject : subject[0].toUpperCase() + subject.slice(1);
}
