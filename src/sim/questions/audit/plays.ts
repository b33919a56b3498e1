import { openStream, rollBetween } from "../../../kernel/random.js";
import type { Changes } from "../../loading/changes.js";
import { cartesianProduct } from "../grid.js";
import {
  type Choice,
  choicesOf,
  chosenValue,
  countChoices,
  describeChoice,
  isList,
  type PlayerPick,
} from "../picks.js";
import type { Strategy } from "./strategies.js";

// A play is one way to play a scenario: a bot with its options, and a choice for each pick. An audit searches among
// plays.

export interface Play {
  readonly strategy: Strategy;
  /** One choice for each pick. Where it is undefined, the scenario's own value stands. */
  readonly choices: readonly (Choice | undefined)[];
  /** Changes that take something out of the game, such as an action or a kind of monster. */
  readonly restriction?: Changes;
}

export interface PlaySpace {
  readonly picks: readonly PlayerPick[];
  readonly strategies: readonly Strategy[];
}

/** A search begins with every play if there are no more than this, and otherwise with a random sample. */
const MOST_PLAYS = 96;
const PLAYS_DRAWN = 64;

export function changesOf(picks: readonly PlayerPick[], { strategy, choices, restriction }: Play): Changes {
  const chosen = picks.flatMap((pick, index) => {
    const choice = choices[index];
    // An option of the scenario's bot means nothing to another.
    const isIrrelevant = strategy.replacesBot && pick.path.includes(".bot.options.");
    return choice === undefined || isIrrelevant ? [] : [[pick.path, chosenValue(pick, choice)]];
  });
  return { ...strategy.changes, ...Object.fromEntries(chosen), ...restriction };
}

/** The plays that a search begins with. They fill every slot, or with `isBare` they leave every list empty. */
export function firstPlays({ picks, strategies }: PlaySpace, isBare: boolean): Play[] {
  const sizes = picks.map((pick) => (isBare && isList(pick) ? 0 : pick.slots));
  const count = picks.reduce((product, pick, index) => product * countChoices(pick, sizes[index]), strategies.length);
  if (count <= MOST_PLAYS) {
    const combinations = cartesianProduct(picks.map((pick, index) => [...choicesOf(pick, sizes[index])]));
    return combinations.flatMap((choices) => strategies.map((strategy) => ({ strategy, choices })));
  }
  const roller = { random: openStream("audit", "plays", 0) };
  const drawChoice = ({ of, repeats }: PlayerPick, index: number): Choice => {
    const left = [...of.keys()];
    const draw = (): number => {
      const at = rollBetween(roller, 0, left.length - 1);
      return repeats ? left[at] : left.splice(at, 1)[0];
    };
    return sorted(Array.from({ length: sizes[index] }, draw));
  };
  return Array.from({ length: Math.max(PLAYS_DRAWN, strategies.length) }, (_, turn) => ({
    strategy: strategies[turn % strategies.length],
    choices: picks.map(drawChoice),
  }));
}

/** The plays that differ from this one in one slot or in the strategy, and those that fill a list with one value. */
export function neighboursOf({ picks, strategies }: PlaySpace, play: Play): Play[] {
  const otherChoices = picks.flatMap((pick, index) => {
    const choice = play.choices[index] ?? [];
    const shorter = [...new Set(choice)].map((valueIndex) => choice.toSpliced(choice.indexOf(valueIndex), 1));
    const withRoom = choice.length < pick.slots ? [choice, ...shorter] : shorter;
    const refilled = withRoom.flatMap((rest) =>
      [...pick.of.keys()]
        .filter((valueIndex) => pick.repeats || !rest.includes(valueIndex))
        .map((valueIndex) => sorted([...rest, valueIndex])),
    );
    const pure = pick.repeats ? pick.of.map((_, valueIndex) => Array<number>(pick.slots).fill(valueIndex)) : [];
    return [...refilled, ...pure, ...(isList(pick) ? shorter : [])].map((other) => withChoice(play, index, other));
  });
  return [...otherChoices, ...strategies.map((strategy) => ({ ...play, strategy }))];
}

export function withChoice(play: Play, pickIndex: number, choice: Choice): Play {
  return { ...play, choices: play.choices.with(pickIndex, choice) };
}

function sorted(indexes: number[]): Choice {
  return indexes.sort((a, b) => a - b);
}

/** Describes a play, such as "warden (flee hide) with crucifix + sage". */
export function describePlay(picks: readonly PlayerPick[], play: Play): string {
  const { botName, tactics } = play.strategy;
  const who = tactics.length === 0 ? botName : `${botName} (${tactics.join(", ")})`;
  return play.choices.some((choice) => choice !== undefined) ? `${who} with ${describeChoices(picks, play)}` : who;
}

export function describeChoices(picks: readonly PlayerPick[], { choices }: Play): string {
  const parts = picks.map((pick, index) => describeChoice(pick, choices[index] ?? []));
  return parts.filter((part) => part !== "").join(" and ") || "no items";
}
