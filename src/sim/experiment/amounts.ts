import * as z from "zod";
import type { Fault, WardlightError } from "../../index.js";
import { tidy } from "../../kernel/json-schema.js";
import { printable, show } from "../../kernel/text.js";
import { faultsError } from "../../kernel/validate.js";
import { unitOf } from "../words/format.js";

// An amount is what a user gives as a margin, a tolerance or a target. A number that could mean two things is refused.

/** A number, or a percentage. `"5%"` means 5 percentage points of a rate, and 5% of any other metric. */
export type Amount = number | `${number}%`;

/** What an amount is measured against. */
interface Scale {
  readonly isRate: boolean;
  readonly mean: number;
}

/** Turns `"5%"` into 0.05, and leaves a number as it is. */
export function numberOf(amount: Amount): number {
  return typeof amount === "number" ? amount : tidy(Number(amount.slice(0, -1)) / 100);
}

function isAmount(value: unknown): boolean {
  if (typeof value !== "string") return Number.isFinite(value);
  return /\d%$/.test(value) && Number.isFinite(numberOf(value as Amount));
}

export const amountSchema = z.custom<Amount>(isAmount, {
  error: ({ input }) => `got ${show(input)}. Use a finite number, or a percentage such as "5%".`,
});

export const unsignedSchema = amountSchema.refine((amount) => numberOf(amount) >= 0, {
  error: ({ input }) => `got ${show(input)}. It counts in both directions, so leave out its sign.`,
});

export const positiveSchema = amountSchema.refine((amount) => numberOf(amount) > 0, {
  error: ({ input }) => `got ${show(input)}. Use more than 0.`,
});

/** The schema of an amount that is always a share of its metric. A bare number of 1 or more is ambiguous. */
export function shareSchema(amounts: z.ZodType<Amount>): z.ZodType<number> {
  return amounts
    .refine((amount) => typeof amount === "string" || amount < 1, {
      error: ({ input }) =>
        `got ${input}, which may be meant in percent, as a multiple or in the metric's unit. Give a percentage, such as "5%".`,
    })
    .transform(numberOf);
}

/** Converts a share to the metric's unit: for a rate that is the share itself, and otherwise that share of the mean. */
export function amountIn(share: number, { isRate, mean }: Scale): number {
  return isRate ? share : share * Math.abs(mean);
}

/** Converts a margin like `amountIn`, but refuses 100 points of a rate, at which no difference would count. */
export function marginIn(share: number, scale: Scale, question: string): number {
  if (!scale.isRate || share < 1) return amountIn(share, scale);
  throw amountError(
    `${question}: margin`,
    `got ${tidy(100 * share)}%, and no two rates are over 100 points apart. Use less.`,
  );
}

/** Converts a tolerance or a target error to the metric's unit. A bare number is in that unit already. */
export function distanceIn(amount: Amount, metric: string, scale: Scale, subject: string): number {
  const number = numberOf(amount);
  if (!isInPercent(metric, scale)) return typeof amount === "number" ? number : number * Math.abs(scale.mean);
  if (number < 1) return number;
  throw amountError(
    subject,
    `got ${amount}, and ${metric} lies between 0 and 1. Use less: 2 points are "2%", or 0.02.`,
  );
}

/** Whether tables show the metric in percent. */
export function isInPercent(metric: string, scale: Pick<Scale, "isRate">): boolean {
  return unitOf(metric, scale).symbol === "%";
}

export function amountError(subject: string, message: string): WardlightError {
  return inputError(printable(subject), [], printable(message));
}

/** The error for one fault in the arguments of a question. */
export function inputError(subject: string, path: Fault["path"], message: string): WardlightError {
  return faultsError("invalidInput", subject, [{ path, message }]);
}
