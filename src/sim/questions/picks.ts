import { type Fault, WardlightError } from "../../index.js";
import { isRecord } from "../../kernel/json.js";
import { printable } from "../../kernel/text.js";
import { variantOf } from "../experiment/experiment.js";
import type { Prepared } from "../play/prepare.js";
import { scenarioFault } from "../scenario/faults.js";
import type { ScenarioPick } from "../scenario/scenario.js";

/** Something that a player chooses before a run, such as a loadout or a role. The scenario or the game defines it. */
export interface PlayerPick extends ScenarioPick {
  readonly path: string;
  /** The name of each value in `of`. */
  readonly names: readonly string[];
  /** How many values a choice has if it leaves no slot empty. */
  readonly slots: number;
}

/** What a player chose in one pick, as indexes into `of`, in rising order. */
export type Choice = readonly number[];

/**
 * Lists the picks. Each value, and each list at its shortest and longest, is tried on the scenario, so that a fault
 * shows before any run.
 */
export function picksOf(prepared: Prepared): PlayerPick[] {
  return Object.entries({ ...prepared.game.picksOf(prepared), ...prepared.scenario.picks }).map(([path, given]) => {
    const { of, choose = 1, repeats } = given;
    const pick = { ...given, path, names: namesOf(of), slots: repeats ? choose : Math.min(choose, of.length) };
    for (const index of of.keys()) expectValid(prepared, pick, [index], ["of", index]);
    const [fullest] = choicesOf(pick, pick.slots);
    for (const choice of isList(pick) ? [[], fullest] : []) expectValid(prepared, pick, choice, ["choose"]);
    return pick;
  });
}

function expectValid(prepared: Prepared, pick: PlayerPick, choice: Choice, path: Fault["path"]): void {
  try {
    variantOf(prepared, { [pick.path]: chosenValue(pick, choice) });
  } catch (error) {
    if (!(error instanceof WardlightError) || error.faults.length === 0) throw error;
    const context = choice.length === 1 ? "" : `the list may hold from 0 to ${pick.slots} values, but `;
    throw scenarioFault(["picks", pick.path, ...path], context + error.message);
  }
}

/** Names an object by its `name` or `type` if that is unique among the values, and otherwise by its JSON. */
function namesOf(values: readonly unknown[]): string[] {
  const short = values.map((value) => (isRecord(value) ? (value.name ?? value.type) : value));
  return short.map((name, index) => {
    const isOwn = typeof name === "string" && name !== "" && short.indexOf(name) === short.lastIndexOf(name);
    return isOwn ? name : JSON.stringify(values[index]);
  });
}

/** Whether the pick's choices are lists, which may have empty slots, rather than single values. */
export function isList({ choose }: PlayerPick): boolean {
  return choose !== undefined;
}

/** What the pick's path is set to. */
export function chosenValue(pick: PlayerPick, choice: Choice): unknown {
  const values = choice.map((index) => pick.of[index]);
  return isList(pick) ? values : values[0];
}

/** Generates every choice of `size` values. It is lazy, since there may be billions. */
export function* choicesOf(pick: PlayerPick, size: number, from = 0): Generator<Choice> {
  if (size === 0) {
    yield [];
    return;
  }
  const last = pick.of.length - (pick.repeats ? 1 : size);
  for (let index = from; index <= last; index++) {
    for (const rest of choicesOf(pick, size - 1, pick.repeats ? index : index + 1)) yield [index, ...rest];
  }
}

/** The binomial coefficient that counts what `choicesOf` would generate. */
export function countChoices({ of, repeats }: PlayerPick, size: number): number {
  const from = repeats ? of.length + size - 1 : of.length;
  let count = 1;
  for (let taken = 0; taken < size; taken++) count = (count * (from - taken)) / (taken + 1);
  return count;
}

/** Describes a choice, such as "2 × sage + salt". The text is empty if nothing is chosen. */
export function describeChoice({ names }: PlayerPick, choice: Choice): string {
  const parts = [...new Set(choice)].map((index) => {
    const count = choice.filter((each) => each === index).length;
    return count === 1 ? names[index] : `${count} × ${names[index]}`;
  });
  return printable(parts.join(" + "));
}
