import * as z from "zod/mini";
import { isRecord } from "./json.js";
import { MOST_FAULTS } from "./validate.js";

// zod collects every fault of a collection. For a long one that takes seconds, and past about 120,000 faults it
// overflows the stack. So a collection is cut off after its first faults before zod reads it.

/** A collection this short is not worth the extra pass: it cannot have very many faults. */
const FEW_MEMBERS = 32;

/** A list, whose length is checked before its members. Use it in place of `z.array` wherever a member can be wrong. */
export function listOf<Member extends z.core.$ZodType>(
  member: Member,
  most = Number.POSITIVE_INFINITY,
): z.ZodMiniType<z.output<Member>[]> {
  const cut = z.transform((input: unknown, context) => {
    if (!Array.isArray(input)) return input;
    if (input.length <= most) return upToFirstFaults(input, member);
    context.issues.push({ code: "too_big", origin: "array", maximum: most, inclusive: true, input });
    return input;
  });
  return z.pipe(cut, z.array(member));
}

/** The same for `record`, an object with keys of the user's choice, whose values all fit `value`. */
export function keyedBy<Output>(record: z.ZodMiniType<Output>, value: z.core.$ZodType): z.ZodMiniType<Output> {
  const cut = z.transform((input: unknown) => {
    if (!isRecord(input)) return input;
    const values = Object.values(input);
    const { length } = upToFirstFaults(values, value);
    return length === values.length ? input : Object.fromEntries(Object.entries(input).slice(0, length));
  });
  return z.pipe(cut, record);
}

/** The members up to the one at which there are too many faults. It is for a list that `listOf` cannot describe. */
export function upToFirstFaults(members: readonly unknown[], member: z.core.$ZodType): readonly unknown[] {
  if (members.length <= FEW_MEMBERS) return members;
  let faults = 0;
  for (let index = 0; index < members.length; index++) {
    faults += z.safeParse(member, members[index]).error?.issues.length ?? 0;
    if (faults > MOST_FAULTS) return members.slice(0, index + 1);
  }
  return members;
}
