import * as z from "zod/mini";
import { $ZodDiscriminatedUnion, $ZodObject } from "zod/v4/core";
import { type ErrorCode, type Fault, WardlightError } from "./errors.js";
import { isRecord } from "./json.js";
import { show, suggest } from "./text.js";

/** An error reports this many faults. Whatever looks for them may stop once it has found more. */
export const MOST_FAULTS = 100;

type FastPath<Output> = (input: unknown) => Output | undefined;

const fastPaths = new WeakMap<object, FastPath<unknown>>();

/**
 * Gives a schema a hand-written check, for input that comes on every frame, where zod would take longer than the rule.
 * `accept` returns what the schema would, or `undefined` to let the schema decide.
 */
export function withFastPath<Schema extends z.core.$ZodType>(
  schema: Schema,
  accept: FastPath<z.output<Schema>>,
): Schema {
  fastPaths.set(schema, accept);
  return schema;
}

/** Whether a value is an object with no key but these. */
export function hasOnlyKeys(input: unknown, keys: readonly string[]): input is Readonly<Record<string, unknown>> {
  if (!isRecord(input)) return false;
  for (const key in input) if (!keys.includes(key)) return false;
  return true;
}

/** Parses `input`, or throws an error that lists its faults under the name `subject`. */
export function check<Output>(
  schema: z.core.$ZodType<Output>,
  input: unknown,
  subject: string,
  code: ErrorCode = "invalidInput",
): Output {
  const accepted = fastPaths.get(schema)?.(input);
  if (accepted !== undefined) return accepted as Output;
  const result = z.safeParse(schema, input);
  if (result.success) return result.data;
  throw faultsError(code, subject, findFaults(schema, input));
}

/** Parses again with our own wording: a per-call error map would slow down the inputs that are fine. */
export function findFaults(schema: z.core.$ZodType, input: unknown): Fault[] {
  return z.safeParse(schema, input, { error: describeIssue }).error?.issues.flatMap(issueToFaults) ?? [];
}

export function faultsError(code: ErrorCode, subject: string, found: readonly Fault[]): WardlightError {
  const faults = found.slice(0, MOST_FAULTS);
  const lines = faults.map(describeFault);
  const heading = found.length > MOST_FAULTS ? `the first ${MOST_FAULTS} faults` : `${faults.length} faults`;
  const body = faults.length === 1 ? lines[0] : `${heading}\n  - ${lines.join("\n  - ")}`;
  return new WardlightError(code, `${subject}: ${body}`, faults);
}

/** Takes enough from a lazy search for an error to report, and to know whether there are more. */
export function firstFaults<Found>(search: Iterable<Found>): Found[] {
  const faults: Found[] = [];
  for (const fault of search) if (faults.push(fault) > MOST_FAULTS) break;
  return faults;
}

/** Turns a search for faults into a zod check. It runs once the value is known to have the right shape. */
export function withoutFaults<Value>(search: (value: Value) => Iterable<Fault>): z.core.CheckFn<Value> {
  return ({ value, issues }) => {
    for (const { path, message } of firstFaults(search(value))) {
      issues.push({ code: "custom", input: value, path: [...path], message, continue: true });
    }
  };
}

/** `["players", 0, "hp"]` as `players[0].hp`. */
export function formatPath(path: Fault["path"]): string {
  const parts = path.map((key) =>
    typeof key === "string" && /^[\w$-]{1,60}$/.test(key) ? `.${key}` : `[${show(key)}]`,
  );
  return parts.join("").replace(/^\./, "");
}

function describeFault({ path, message }: Fault): string {
  return path.length > 0 ? `${formatPath(path)}: ${message}` : message;
}

function issueToFaults(issue: z.core.$ZodIssue): Fault[] {
  const path = issue.path.map((key) => (typeof key === "number" ? key : String(key)));
  if (issue.code !== "unrecognized_keys") return [{ path, message: issue.message }];
  const messages = issue.message.split("\n");
  return firstFaults(issue.keys).map((key, index) => ({ path: [...path, key], message: messages[index] }));
}

const TYPE_NAMES: Readonly<Record<string, string>> = {
  number: "a finite number",
  int: "a whole number",
  string: "a string",
  boolean: "true or false",
  array: "a list",
  tuple: "a list",
  object: "an object",
  record: "an object",
};

function describeIssue(issue: z.core.$ZodRawIssue): string {
  const found = `got ${show(issue.input)}`;
  switch (issue.code) {
    case "invalid_type":
      return `${found}. Use ${TYPE_NAMES[issue.expected] ?? `a ${issue.expected}`}.`;
    case "too_small":
      return `${found}. Use ${issue.inclusive ? "at least" : "more than"} ${issue.minimum}${unitOf(issue.origin)}.`;
    case "too_big":
      return `${found}. Use ${issue.inclusive ? "at most" : "less than"} ${issue.maximum}${unitOf(issue.origin)}.`;
    case "invalid_value":
      return wrongChoice(issue.input, issue.values);
    case "invalid_union":
      return describeUnion(issue);
    case "unrecognized_keys":
      return describeUnknownKeys(issue);
    case "invalid_key":
      return `this key is not allowed: ${issue.issues[0].message}`;
    default:
      return `${found}, which is not allowed here.`;
  }
}

function unitOf(origin: string): string {
  if (origin === "string") return " character(s)";
  return origin === "array" ? " item(s)" : "";
}

function wrongChoice(found: unknown, choices: readonly unknown[]): string {
  const words = choices.filter((choice) => typeof choice === "string");
  const fix = words.length > 0 ? suggest(found, words) : `Use ${choices.join(" or ")}.`;
  return `got ${show(found)}. ${fix}`;
}

function describeUnion(issue: z.core.$ZodRawIssue<z.core.$ZodIssueInvalidUnion>): string {
  const { discriminator, inst, input } = issue;
  if (discriminator === undefined || !(inst instanceof $ZodDiscriminatedUnion)) {
    // The form that at least has the input's type is the one that was meant, so its faults are the helpful ones.
    const hasOtherType = ({ code, path }: z.core.$ZodIssue): boolean =>
      path.length === 0 && (code === "invalid_type" || (code === "invalid_value" && typeof input === "object"));
    const meant = issue.errors.find((issues) => !issues.some(hasOtherType)) ?? issue.errors[0] ?? [];
    return meant.flatMap(issueToFaults).map(describeFault).join(" ");
  }
  const choices = [...(inst._zod.propValues[discriminator] ?? [])];
  return wrongChoice((input as Record<string, unknown>)[discriminator], choices);
}

/** One line for each key, as zod reports all unknown keys of an object in a single issue. */
function describeUnknownKeys(issue: z.core.$ZodRawIssue<z.core.$ZodIssueUnrecognizedKeys>): string {
  const known = keysOf(issue.inst);
  return firstFaults(issue.keys)
    .map((key) => unknownKey(key, issue.input?.[key], known))
    .join("\n");
}

export function unknownKey(key: string, value: unknown, known: readonly string[]): string {
  return `unknown key, set to ${show(value)}. ${known.length > 0 ? suggest(key, known) : "Remove it."}`;
}

/** The keys that an object's schema knows. */
export function keysOf(schema: unknown): string[] {
  return schema instanceof $ZodObject ? Object.keys(schema._zod.def.shape) : [];
}
