import type * as z from "zod/mini";
import { WardlightError } from "../index.js";
import { printable, show } from "../kernel/text.js";
import { check } from "../kernel/validate.js";

export const MOST_NAMES_LISTED = 50;

/** The place of a fault: the call, then each file, layer or object on the way to it. */
export type Place = string;

export const MAP_FILE: Place = "readMap";

export function within(place: Place, what: string, name: string | number): Place {
  return `${place}: ${what} ${show(name)}`;
}

export function invalidMap(place: Place, message: string): WardlightError {
  return new WardlightError("invalidMap", `${place}: ${message}`);
}

export function checkPart<Part>(schema: z.ZodMiniType<Part>, input: unknown, place: Place): Part {
  return check(schema, input, place, "invalidMap");
}

/** Runs a callback or a dependency, and words whatever it throws as a fault of ours, with the original as its cause. */
export function attempt<Result>(action: () => Result, place: Place, describe: (reason: string) => string): Result {
  try {
    return action();
  } catch (cause) {
    if (cause instanceof WardlightError) throw cause;
    const reason = cause instanceof Error ? printable(cause.message.split("\n", 1)[0].slice(0, 300)) : show(cause);
    throw Object.assign(invalidMap(place, describe(reason)), { cause });
  }
}

/** Such as `The layers are "Ground", "Props".` */
export function listNames(what: string, names: readonly (string | number)[]): string {
  if (names.length === 0) return `There are no ${what}.`;
  const more = names.length > MOST_NAMES_LISTED ? ` and ${names.length - MOST_NAMES_LISTED} more` : "";
  return `The ${what} are ${names.slice(0, MOST_NAMES_LISTED).map(show).join(", ")}${more}.`;
}
