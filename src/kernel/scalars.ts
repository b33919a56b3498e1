import * as z from "zod/mini";
import { show } from "./text.js";

/** JSON writes -0 as 0, so a state that held -0 would not survive a round trip. */
const dropSignOfZero = (value: number): number => value + 0;

export function numberBetween(min: number, max: number): z.ZodMiniNumber {
  return z.number().check(z.gte(min), z.lte(max), z.overwrite(dropSignOfZero));
}

export function wholeBetween(min: number, max: number): z.ZodMiniNumber {
  return z.int().check(z.gte(min), z.lte(max), z.overwrite(dropSignOfZero));
}

const LONGEST_NAME = 256;

/** An id, or the name of a kind, marker or item. */
export const nameSchema = z.string().check(z.minLength(1), z.maxLength(LONGEST_NAME));

export function isName(value: unknown): value is string {
  return typeof value === "string" && value.length > 0 && value.length <= LONGEST_NAME;
}

/** The options of a schema whose every fault is worded as "got this. Use that." */
export function expecting(allowed: string): { error(issue: { readonly input?: unknown }): string } {
  return { error: ({ input }) => `got ${show(input)}. Use ${allowed}.` };
}

/** A union whose message says in words what is allowed: zod cannot tell which form was meant. */
export function oneOf<const Forms extends readonly z.ZodMiniType[]>(
  forms: Forms,
  allowed: string,
): z.ZodMiniUnion<Forms> {
  return z.union(forms, expecting(allowed));
}

export function functionSchema<Signature = unknown>(): z.ZodMiniType<Signature> {
  return z.custom<Signature>((value) => typeof value === "function", expecting("a function"));
}
