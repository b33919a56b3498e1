import { printable } from "../../kernel/text.js";

/** Text that is known to be markup. Only the `html` tag and `trusted` make one. */
export interface Markup {
  readonly markup: string;
}

type Part = string | Markup | readonly Markup[] | undefined;

/** A template in which every string is escaped, so that no name of a user's can become markup by an oversight. */
export function html(strings: TemplateStringsArray, ...parts: readonly Part[]): Markup {
  return trusted(strings.reduce((done, text, index) => done + render(parts[index - 1]) + text));
}

export function trusted(markup: string): Markup {
  return { markup };
}

/** Text that keeps its line breaks. */
export function lines(text: string): Markup {
  return trusted(text.split("\n").map(render).join("\n"));
}

function render(part: Part): string {
  if (part === undefined) return "";
  if (typeof part === "string")
    return printable(part).replace(/[&<>"']/g, (character) => `&#${character.charCodeAt(0)};`);
  return "markup" in part ? part.markup : part.map(render).join("");
}
