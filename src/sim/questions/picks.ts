import { type Fault, WardlightError } from "../../index.js";
import { isRecord } from "../../kernel/json.js";
import { printable } from "../../kernel/text.js";
import { variantOf } from "../experiment/experiment.js";
import type { Prepared } from "../play/prepare.js";
import { scenarioFault } from "../scenario/faults.js";
import type { ScenarioPick } from "../scenario/scenario.js";

/** One of the things that a player chooses before a run: the scenario's, or the game's own. */
export interface PlayerPick extends ScenarioPick {
  readonly path: string;
  /** One for each value. */
  readonly names: readonly string[];
  /** How many values a choice has if it leaves no slot empty. */
  readonly slots: number;
}

/** What is chosen of one pick: the places of its values, in rising order. */
export type Choice = readonly number[];

/** Each value, and each list at its shortest and longest, is tried on the scenario, so that a fault shows before any run. */
export function picksOf(prepared: Prepared): PlayerPick[] {
  return Object.entries({ ...prepared.game.picksOf(prepared), ...prepared.scenario.picks }).map(([path, given]) => {
    const { of, choose = 1, repeats } = given;
    const pick = { ...given, path, names: namesOf(of), slots: repeats ? choose : Math.min(choose, of.length) };
    for (const place of of.keys()) expectValid(prepared, pick, [place], ["of", place]);
    const [fullest] = choicesOf(pick, pick.slots);
    for (const choice of isList(pick) ? [[], fullest] : []) expectValid(prepared, pick, choice, ["choose"]);
    return pick;
  });
}

function expectValid(prepared: Prepared, pick: PlayerPick, choice: Choice, place: Fault["path"]): void {
  try {
    variantOf(prepared, { [pick.path]: chosenValue(pick, choice) });
  } catch (error) {
    if (!(error instanceof WardlightError) || error.faults.length === 0) throw error;
    const reach = choice.length === 1 ? "" : `the list may hold from 0 to ${pick.slots} values, but `;
    throw scenarioFault(["picks", pick.path, ...place], reach + error.message);
  }
}

/** An object goes by its `name` or its `type`, if no other value has that too. */
function namesOf(values: readonly unknown[]): string[] {
  const short = values.map((value) => (isRecord(value) ? (value.name ?? value.type) : value));
  return short.map((name, place) => {
    const isOwn = typeof name === "string" && name !== "" && short.indexOf(name) === short.lastIndexOf(name);
    return isOwn ? name : JSON.stringify(values[place]);
  });
}

/** Whether its choices are lists, which may have empty slots. */
export function isList({ choose }: PlayerPick): boolean {
  return choose !== undefined;
}

/** What the pick's path is set to. */
export function chosenValue(pick: PlayerPick, choice: Choice): unknown {
  const values = choice.map((place) => pick.of[place]);
  return isList(pick) ? values : values[0];
}

/** Each choice of so many values. There may be billions, so they are made as they are read. */
export function* choicesOf(pick: PlayerPick, size: number, from = 0): Generator<Choice> {
  if (size === 0) {
    yield [];
    return;
  }
  const last = pick.of.length - (pick.repeats ? 1 : size);
  for (let place = from; place <= last; place++) {
    for (const rest of choicesOf(pick, size - 1, pick.repeats ? place : place + 1)) yield [place, ...rest];
  }
}

export function countChoices({ of, repeats }: PlayerPick, size: number): number {
  const from = repeats ? of.length + size - 1 : of.length;
  let count = 1;
  for (let taken = 0; taken < size; taken++) count = (count * (from - taken)) / (taken + 1);
  return count;
}

/** Such as "2 × sage + salt". It is empty if nothing is chosen. */
export function describeChoice({ names }: PlayerPick, choice: Choice): string {
  const parts = [...new Set(choice)].map((place) => {
    const count = choice.filter((each) => each === place).length;
    return count === 1 ? names[place] : `${count} × ${names[place]}`;
  });
  return printable(parts.join(" + "));
}
