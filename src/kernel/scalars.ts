import * as z from "zod";
import { show } from "./text.js";

/** JSON writes -0 as 0, so a state that held -0 would not survive a round trip. */
const dropSignOfZero = (value: number): number => value + 0;

export function numberBetween(min: number, max: number): z.ZodNumber {
  return z.number().min(min).max(max).overwrite(dropSignOfZero);
}

export function wholeBetween(min: number, max: number): z.ZodNumber {
  return numberBetween(min, max).int();
}

/** An id, or the name of a kind, marker or item. */
export const nameSchema = z.string().min(1).max(256);

/** A union whose message says in words what is allowed: zod cannot tell which form was meant. */
export function oneOf<const Forms extends readonly z.ZodType[]>(forms: Forms, allowed: string): z.ZodUnion<Forms> {
  return z.union(forms, { error: (issue) => `got ${show(issue.input)}. Use ${allowed}.` });
}
