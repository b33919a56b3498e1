import type { Candidate } from "../../experiment/candidate.js";
import type { ExplorationKind } from "../../explore/explorer.js";
import { DETECTED, HURT } from "../../play/game.js";
import type { PlayerPick } from "../picks.js";
import { describeChoices, describePlay, type Play } from "./plays.js";
import type { Camping } from "./survey.js";

// What each kind of finding claims, as comparisons between plays, and how it is told.

/** The flaws that an audit looks for, in the order in which it reports them. */
export type FindingKind =
  "tooEasy" | "tooHard" | "safeSpot" | "dominantItem" | "uselessItem" | "uselessAction" | "skillGap" | ExplorationKind;

/** That a play's metric, or its lead over another play, is on one side of a bound. */
export interface Claim {
  readonly play: Play;
  readonly over?: Play;
  readonly side: "above" | "below";
  readonly bound: number;
  /** What else must be so of the play's runs. */
  readonly provided?: (runs: Candidate) => boolean;
  /** The sentence after the headline. */
  readonly fact: (figure: string, isProvided: boolean) => string;
}

export type Outcome = "found" | "cleared" | "unclear";

export interface Check {
  readonly kind: FindingKind;
  readonly subject: string;
  /** It is found if each of these lists has a claim that surely holds. */
  readonly conditions: readonly (readonly Claim[])[];
  /** The run that shows it: one that the claim's play wins, loses, or uses something in, or that the other play loses. */
  readonly shows: "win" | "loss" | "otherLoss" | { readonly use: string };
  readonly headlines: Readonly<Record<Outcome, string>>;
}

/** What all checks of an audit share. */
export interface Terms {
  readonly metric: string;
  readonly margin: number;
  readonly picks: readonly PlayerPick[];
}

/** The best plays with a value of a pick and without it. */
export interface ValuePlays {
  /** What findings call it. */
  readonly subject: string;
  readonly name: string;
  readonly holding: Play;
  readonly without: Play;
}

const EASY = 0.9;
const HARD = 0.1;
const WIDE_GAP = 0.15;
/** A difference of this many margins is one that no player would overlook. */
export const LARGE_MARGINS = 3;

/** `bare` is the best play without items. `best` comes once it is known, with whether any play at all was ever hurt. */
export function tooEasy(
  terms: Terms,
  bare: Play,
  camping: Camping | undefined,
  best?: { readonly play: Play; readonly wasAnyHurt: boolean },
): Check {
  const wins = (play: Play, who = describePlay(terms.picks, play)): Claim => ({
    play,
    side: "above",
    bound: EASY,
    fact: (figure) => `${terms.metric} is ${figure} for ${who}`,
  });
  const dangers = best?.wasAnyHurt ? [HURT, DETECTED] : [HURT];
  const wasSafe = ({ facts = [] }: Candidate): boolean => !facts.flat().some((fact) => dangers.includes(fact));
  const safely = (play: Play): Claim => ({
    ...wins(play),
    provided: wasSafe,
    fact: (figure, isSafe) =>
      `${terms.metric} is ${figure} for the best play, ${describePlay(terms.picks, play)}, which was ${isSafe ? "never" : "at times"} ${dangers.join(" or ")}`,
  });
  const claims = [
    wins(bare),
    ...(camping ? [wins(camping.anywhere, "a camper with no items, on a tile drawn by lot")] : []),
    ...(best ? [safely(best.play)] : []),
  ];
  return {
    kind: "tooEasy",
    subject: terms.metric,
    conditions: [claims],
    shows: "win",
    headlines: { found: "It is too easy", cleared: "It is not too easy", unclear: "It may be too easy" },
  };
}

/** A game that can be won by camping is not too hard, and has a better finding. */
export function tooHard({ metric, picks }: Terms, best: Play, camping: Camping | undefined): Check {
  const loses = (play: Play, who: string): Claim[] => [
    { play, side: "below", bound: HARD, fact: (figure) => `${metric} is ${figure} for ${who}` },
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

export function safeSpot(terms: Terms, { spot, play }: Camping, best: Play): Check {
  const tile = `${spot.x},${spot.y}`;
  const fact = swap(terms, `a camper on ${tile} and no items`, "the best play");
  return {
    kind: "safeSpot",
    subject: tile,
    conditions: [[{ play, over: best, side: "above", bound: -terms.margin, fact }]],
    shows: "win",
    headlines: {
      found: `The tile ${tile} is a safe spot`,
      cleared: "Camping does not pay",
      unclear: `The tile ${tile} may be a safe spot`,
    },
  };
}

/** Of a pick with repeats: to fill every slot with the value beats every mix. */
export function crowdsOut(terms: Terms, subject: string, pure: Play, mixed: Play): Check {
  const [one, other] = contrast(terms, pure, mixed);
  const fact = swap(terms, one, `the best mix, ${other}`);
  return dominantItem(subject, "crowds out the other items", {
    play: pure,
    over: mixed,
    side: "above",
    bound: terms.margin,
    fact,
  });
}

/** Of any other pick. `rival` names another value that is worth over half as much, if there is one. */
export function outweighs(terms: Terms, { subject, holding, without }: ValuePlays, rival: string | undefined): Check {
  const [one, other] = contrast(terms, holding, without);
  const fact = swap(terms, one, `the best play without it, ${other}`);
  return dominantItem(subject, "outweighs every other choice", {
    play: holding,
    over: without,
    side: "above",
    bound: LARGE_MARGINS * terms.margin,
    provided: () => rival === undefined,
    fact: (figure) => fact(figure) + (rival === undefined ? "" : `, and ${rival} is worth over half of that`),
  });
}

function dominantItem(subject: string, verdict: string, claim: Claim): Check {
  const name = capital(subject);
  return {
    kind: "dominantItem",
    subject,
    conditions: [[claim]],
    shows: "win",
    headlines: { found: `${name} ${verdict}`, cleared: `${name} does not dominate`, unclear: `${name} may dominate` },
  };
}

/** Of a list: the value gains nothing in any of these pairs, each a play with it and the same with its slot empty. */
export function addsNothing(
  terms: Terms,
  { subject, name }: ValuePlays,
  pairs: readonly (readonly [Play, Play])[],
  reason?: string,
): Check {
  const called = capital(subject);
  return {
    kind: "uselessItem",
    subject,
    conditions: pairs.map(([play, over]) => [leadsByLess(terms, play, over, terms.margin)]),
    shows: { use: name },
    headlines: {
      found: `${called} is useless${reason === undefined ? "" : ` here, since ${reason}`}`,
      cleared: `${called} has a use`,
      unclear: `${called} may be useless`,
    },
  };
}

/** Of a pick of exactly one. */
export function trailsFar(terms: Terms, { subject, holding, without }: ValuePlays): Check {
  const called = capital(subject);
  return {
    kind: "uselessItem",
    subject,
    conditions: [[leadsByLess(terms, holding, without, -LARGE_MARGINS * terms.margin)]],
    shows: "loss",
    headlines: {
      found: `${called} is not worth choosing`,
      cleared: `${called} holds its own`,
      unclear: `${called} may not be worth choosing`,
    },
  };
}

export function uselessAction({ metric, margin }: Terms, type: string, best: Play, forbidden: Play): Check {
  const fact = (figure: string): string => `where the best play may use it, ${metric} moves by ${figure}`;
  const action = `The action ${type}`;
  return {
    kind: "uselessAction",
    subject: type,
    conditions: [[{ play: best, over: forbidden, side: "below", bound: margin, fact }]],
    shows: { use: type },
    headlines: { found: `${action} is useless`, cleared: `${action} has a use`, unclear: `${action} may be useless` },
  };
}

export function skillGap(terms: Terms, own: Play, rival: Play): Check {
  const { botName } = own.strategy;
  const bot = `The bot ${botName}`;
  const fact = (figure: string): string =>
    `with its best rival, ${describePlay(terms.picks, rival)}, in its place, ${terms.metric} moves by ${figure}`;
  return {
    kind: "skillGap",
    subject: botName,
    conditions: [[{ play: rival, over: own, side: "above", bound: WIDE_GAP, fact }]],
    shows: "otherLoss",
    headlines: {
      found: `${bot} plays badly, so its figures mislead`,
      cleared: `${bot} plays well enough`,
      unclear: `${bot} may play badly`,
    },
  };
}

function leadsByLess(terms: Terms, play: Play, over: Play, bound: number): Claim {
  return { play, over, side: "below", bound, fact: swap(terms, ...contrast(terms, play, over)) };
}

/** The picks of two plays in words, each with what sets its strategy apart. */
function contrast({ picks }: Terms, play: Play, other: Play): [string, string] {
  const describe = (one: Play, { strategy }: Play): string => {
    const { botName, tactics } = one.strategy;
    const marks = one.strategy === strategy ? [] : [...(botName === strategy.botName ? [] : [botName]), ...tactics];
    return describeChoices(picks, one) + (marks.length === 0 ? "" : ` (${marks.join(", ")})`);
  };
  return [describe(play, other), describe(other, play)];
}

function swap({ metric }: Terms, play: string, other: string): (figure: string) => string {
  return (figure) => `with ${play} in place of ${other}, ${metric} moves by ${figure}`;
}

/** A path is left as it is typed. */
function capital(subject: string): string {
  return subject.includes("=") ? subject : subject[0].toUpperCase() + subject.slice(1);
}
