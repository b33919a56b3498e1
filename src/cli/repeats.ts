import { type Command, InvalidArgumentError } from "commander";
import { isRecord } from "../kernel/json.js";

// Commander keeps the last value of a repeated option, and so would answer another question than the one typed.

type Collector<All> = (text: string, earlier?: All) => All;

const collectors = new WeakSet<object>();

/** Marks the parser of an option that may be repeated, since it keeps every value. */
export function collecting<All>(parse: Collector<All>): Collector<All> {
  collectors.add(parse);
  return parse;
}

/** Makes a second value an error, for every option of every command that does not collect them. */
export function refuseRepeats(program: Command): void {
  for (const command of program.commands) {
    for (const option of command.options) {
      if (option.isBoolean() || (option.parseArg && collectors.has(option.parseArg))) continue;
      let first: string | undefined;
      command.on(`option:${option.name()}`, (text: string) => {
        first ??= text;
        // The values are not quoted, since a Redis URL may hold a password.
        if (text !== first)
          command.error(`error: ${command.name()} takes one ${option.long}, and got two. Remove one.`);
      });
    }
  }
}

type Change = readonly [path: string, value: unknown];

/** Refuses a change that would undo an earlier one, however either spells its path. */
export function expectAllKept(changes: readonly Change[]): void {
  for (const [index, later] of changes.entries()) {
    const lost = changes.slice(0, index).find((earlier) => undoes(later, earlier));
    if (lost !== undefined) throw new InvalidArgumentError(`${lost[0]} has been given already. Give each path once.`);
  }
}

function undoes(later: Change, earlier: Change): boolean {
  if (later[0] === earlier[0]) return !isSame(later[1], earlier[1]);
  const written = leavesOf(earlier);
  return leavesOf(later).some(([path, value]) =>
    written.some(([old, oldValue]) => (old === path ? !isSame(value, oldValue) : old.startsWith(`${path}.`))),
  );
}

function leavesOf([path, value]: Change): Change[] {
  if (isRecord(value)) return Object.entries(value).flatMap(([key, child]) => leavesOf([`${path}.${key}`, child]));
  return [[path.replace(/\[(\d+)\]/g, ".$1").replace(/^config\./, ""), value]];
}

function isSame(one: unknown, other: unknown): boolean {
  return JSON.stringify(one) === JSON.stringify(other);
}
