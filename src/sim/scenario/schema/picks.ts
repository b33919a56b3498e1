import * as z from "zod";
import { jsonValueSchema } from "../../../kernel/data.js";
import { show } from "../../../kernel/text.js";
import { name, quickToRefuse } from "./parts.js";

const MOST_PICKS = 16;
const MOST_VALUES = 64;

const pick = z
  .strictObject({
    of: quickToRefuse(z.array(z.unknown().pipe(jsonValueSchema)).min(1).max(MOST_VALUES)).describe(
      "The values to choose from.",
    ),
    choose: z
      .int()
      .min(1)
      .max(MOST_VALUES)
      .describe("The most values that go into a list. Without it, exactly one is chosen, and is not in a list.")
      .optional(),
    repeats: z.boolean().describe("Whether the list may hold a value more than once.").optional(),
  })
  .superRefine(({ of, choose, repeats }, context) => {
    const fault = (path: PropertyKey[], message: string): void => context.addIssue({ code: "custom", path, message });
    const texts = of.map((value) => JSON.stringify(value));
    const twice = texts.findIndex((text, index) => texts.indexOf(text) < index);
    if (twice >= 0)
      fault(["of", twice], `${show(of[twice])} is listed twice. Remove one, and set repeats to allow several.`);
    if (choose !== undefined) return;
    if (repeats) fault(["repeats"], "only a list can repeat a value. Add choose, or remove this.");
    if (of.length === 1) fault(["of"], "one value is no choice. Add another, or add choose: 1 to allow none.");
  });

export const picks = z
  .record(name, pick)
  .refine((all) => Object.keys(all).length <= MOST_PICKS, `there are more than ${MOST_PICKS}. Keep those that matter.`)
  .superRefine((all, context) => {
    const message = "a bot is no pick. Export each from the module, and the audit tries them all.";
    for (const path of Object.keys(all).filter((each) => /^players\b[^a-z]*bot(\.name)?$/.test(each)))
      context.addIssue({ code: "custom", path: [path], message });
  })
  .describe("What a player chooses before a run, by paths such as data.kit. audit and search try them.");
