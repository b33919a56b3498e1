import { type Refusal, WardlightError } from "wardlight";

// The library words its errors and refusals for programmers. These are for players.

/** A number without the noise of binary fractions. */
export function figureText(value: number): string {
  return String(Number(value.toFixed(3)));
}

/** What is wrong, without the name of the function that found it. */
export function errorText(error: unknown): string {
  if (!(error instanceof WardlightError)) return error instanceof Error ? error.message : String(error);
  const [fault] = error.faults;
  if (fault?.path.length) return `${fault.path.join(".")}: ${fault.message}`;
  const text = fault?.message ?? error.message.replace(/^\w+: /, "");
  return capitalized(text);
}

export function refusalText({ code, message }: Refusal): string {
  switch (code) {
    // The rules name coordinates, and take a table for a window.
    case "blocked":
    case "outsideMap":
      return "Something solid is in the way.";
    case "tooSoon":
      return "Not so fast.";
    case "noFreeSlot":
      return "Your bag is full.";
    default:
      return message;
  }
}

export function capitalized(text: string): string {
  return text.charAt(0).toUpperCase() + text.slice(1);
}
