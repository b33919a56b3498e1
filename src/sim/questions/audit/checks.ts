import type { ItemType, Position } from "../../../index.js";
import type { Play } from "./plays.js";

// What each kind of finding claims, as comparisons between plays, and how it is told.

/** The flaws that an audit looks for, in the order in which it reports them. */
export type FindingKind = "tooEasy" | "tooHard" | "safeSpot" | "dominantItem" | "uselessItem" | "skillGap";

/** That a play's metric, or its lead over another play, is on one side of a bound. */
export interface Claim {
  readonly play: Play;
  readonly over?: Play;
  readonly side: "above" | "below";
  readonly bound: number;
}

export type Outcome = "found" | "cleared" | "unclear";

export interface Check {
  readonly kind: FindingKind;
  readonly subject: string;
  /** It is found if each of these lists has a claim that surely holds. The first list's gives its effect. */
  readonly conditions: readonly (readonly Claim[])[];
  /** A run that shows it: one that this play wins or loses, and where possible the other does not. */
  readonly watch: { readonly play: Play; readonly wins: boolean; readonly unlike?: Play };
  readonly headlines: Readonly<Record<Outcome, string>>;
  /** The rest of its sentence. */
  readonly fact: (figure: string, claim: Claim) => string;
}

const EASY = 0.9;
const HARD = 0.1;
const WIDE_GAP = 0.15;

export function describePlay({ botName, loadout, options }: Play): string {
  const tactics = new Set(Object.entries(options).map(([path, value]) => `${path.split(".").at(-1)} ${String(value)}`));
  const items = loadout === undefined ? "" : ` with ${describeLoadout(loadout)}`;
  return `${botName}${tactics.size === 0 ? "" : ` (${[...tactics].join(", ")})`}${items}`;
}

function describeLoadout(loadout: readonly ItemType[] = []): string {
  const counts = [...new Set(loadout)].map((item) => [item, loadout.filter((each) => each === item).length] as const);
  return counts.map(([item, count]) => (count === 1 ? item : `${count} × ${item}`)).join(" + ") || "no items";
}

export function tooEasy(metric: string, bare: Play): Check {
  return {
    kind: "tooEasy",
    subject: metric,
    conditions: [[{ play: bare, side: "above", bound: EASY }]],
    watch: { play: bare, wins: true },
    headlines: { found: "It is too easy", cleared: "It is not too easy", unclear: "It may be too easy" },
    fact: (figure) => `${metric} is ${figure} for ${describePlay(bare)}`,
  };
}

/** A game that can be won by camping is not too hard, and has a better finding. */
export function tooHard(metric: string, best: Play, camping: Play | undefined): Check {
  return {
    kind: "tooHard",
    subject: metric,
    conditions: [best, ...(camping ? [camping] : [])].map((play) => [{ play, side: "below", bound: HARD }]),
    watch: { play: best, wins: false },
    headlines: { found: "It is too hard", cleared: "It is not too hard", unclear: "It may be too hard" },
    fact: (figure, { play }) =>
      `${metric} is ${figure} for ${play === best ? `the best play, ${describePlay(best)}` : "camping"}`,
  };
}

export function safeSpot(metric: string, { x, y }: Position, camping: Play, best: Play, margin: number): Check {
  return {
    kind: "safeSpot",
    subject: `${x},${y}`,
    conditions: [[{ play: camping, over: best, side: "above", bound: -margin }]],
    watch: { play: camping, wins: true },
    headlines: {
      found: `The tile ${x},${y} is a safe spot`,
      cleared: "Camping does not pay",
      unclear: `The tile ${x},${y} may be a safe spot`,
    },
    fact: (figure) => swap(`a camper on ${x},${y} and no items`, "the best play", metric, figure),
  };
}

export function dominantItem(metric: string, item: ItemType, pure: Play, mixed: Play, margin: number): Check {
  const name = capital(item);
  return {
    kind: "dominantItem",
    subject: item,
    conditions: [[{ play: pure, over: mixed, side: "above", bound: margin }]],
    watch: { play: pure, wins: true, unlike: mixed },
    headlines: {
      found: `${name} crowds out the other items`,
      cleared: `${name} does not dominate`,
      unclear: `${name} may dominate`,
    },
    fact: (figure) =>
      swap(describeLoadout(pure.loadout), `the best mix, ${describeLoadout(mixed.loadout)}`, metric, figure),
  };
}

/** The best plays of an item's two tests: with it and without it, and with nothing else and with nothing at all. */
export interface ItemPlays {
  readonly including: Play;
  readonly excluding: Play;
  readonly pure: Play;
  readonly bare: Play;
}

/**
 * The best play without an item is at least as good as any other play with the item taken out, so either may bound its
 * gain. The second has the tighter interval where the item does nothing, since then the runs are the same.
 */
export function uselessItem(
  metric: string,
  item: ItemType,
  plays: ItemPlays,
  margin: number,
  identifies: boolean,
): Check {
  const { including, excluding, pure, bare } = plays;
  const gains = (play: Play, other: Play): Claim[] =>
    [{ ...play, loadout: play.loadout?.filter((each) => each !== item) }, other].map((over) => ({
      play,
      over,
      side: "below",
      bound: margin,
    }));
  const name = capital(item);
  const purpose =
    item === "salt" && !identifies
      ? " here, since it is for telling an entity's kind and the objective is not to identify"
      : "";
  return {
    kind: "uselessItem",
    subject: item,
    conditions: [gains(including, excluding), gains(pure, bare)],
    watch: { play: pure, wins: false },
    headlines: {
      found: `${name} is useless${purpose}`,
      cleared: `${name} has a use`,
      unclear: `${name} may be useless`,
    },
    fact: (figure, { play, over }) =>
      swap(describeLoadout(play.loadout), describeLoadout(over?.loadout), metric, figure),
  };
}

export function skillGap(metric: string, own: Play, best: Play): Check {
  const bot = `The bot ${own.botName}`;
  const isBest = best.bot === undefined && Object.keys(best.options).length === 0;
  return {
    kind: "skillGap",
    subject: own.botName,
    conditions: [[{ play: best, over: own, side: "above", bound: WIDE_GAP }]],
    watch: { play: own, wins: false, unlike: best },
    headlines: {
      found: `${bot} plays badly, so its figures mislead`,
      cleared: `${bot} plays well enough`,
      unclear: `${bot} may play badly`,
    },
    fact: (figure) =>
      isBest
        ? "no better play was found for its loadout"
        : `with the same loadout and ${describePlay(best)} in its place, ${metric} moves by ${figure}`,
  };
}

function swap(play: string, other: string, metric: string, figure: string): string {
  return `with ${play} in place of ${other}, ${metric} moves by ${figure}`;
}

function capital(word: string): string {
  return word[0].toUpperCase() + word.slice(1);
}
