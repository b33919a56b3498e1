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

/** An id, or the name of a kind, marker or item. */
export const nameSchema = z.string().check(z.minLength(1), z.maxLength(256));

/** A union whose message says in words what is allowed: zod cannot tell which form was meant. */
export function oneOf<const Forms extends readonly z.ZodMiniType[]>(
  forms: Forms,
  allowed: string,
): z.ZodMiniUnion<Forms> {
  return z.union(forms, { error: (issue) => `got ${show(issue.input)}. Use ${allowed}.` });
}

export function functionSchema<Signature = unknown>(): z.ZodMiniType<Signature> {
  return z.custom<Signature>((value) => typeof value === "function", {
    error: (issue) => `got ${show(issue.input)}. Use a function.`,
  });
}
