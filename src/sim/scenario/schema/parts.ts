import * as z from "zod";
import { upToFirstFaults } from "../../../kernel/collections.js";
import { dataSchema } from "../../../kernel/data.js";

// What several fields of a scenario are made of.

export const MOST_CHOICES = 256;

/** Stops at a list's first faults. A long list of wrong members would take seconds to refuse, or overflow the stack. */
export function quickToRefuse<Member extends z.ZodType>(list: z.ZodArray<Member>) {
  return z.preprocess((input) => (Array.isArray(input) ? upToFirstFaults(input, list.element) : input), list);
}

export const name = z.string().min(1).max(256);
export const position = z.strictObject({ x: z.number(), y: z.number() }).describe("In tiles, from 0 at the top left.");
export const id = name.describe("Its name in events.").optional();
export const data = z
  .record(z.string(), z.unknown())
  .pipe(dataSchema)
  .describe("Keys of your own, each with any JSON.")
  .optional();
export const facing = z
  .strictObject({ x: z.number(), y: z.number() })
  .refine(({ x, y }) => x !== 0 || y !== 0, "(0, 0) is no direction. Use one such as { x: 1, y: 0 }.")
  .describe("A direction, such as { x: 0, y: 1 } for south.");

/** Allows at most one of `keys`, since each of them says where a thing starts. */
export function onePlace(...keys: string[]): (thing: Record<string, unknown>, context: z.RefinementCtx) => void {
  return (thing, context) => {
    const [first, second] = keys.filter((key) => thing[key] !== undefined);
    const message = `${first} already says where. Keep only one of the two.`;
    if (second !== undefined) context.addIssue({ code: "custom", path: [second], message });
  };
}
