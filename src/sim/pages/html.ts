import { printable } from "../../kernel/text.js";

/** HTML that needs no further escaping. Only the `html` tag and `trusted` create it. */
export interface Markup {
  readonly markup: string;
}

type Part = string | Markup | readonly Markup[] | undefined;

/** A template tag that escapes every interpolated string, so that a user's text cannot become markup by mistake. */
export function html(strings: TemplateStringsArray, ...parts: readonly Part[]): Markup {
  return trusted(strings.reduce((done, text, index) => done + render(parts[index - 1]) + text));
}

export function trusted(markup: string): Markup {
  return { markup };
}

/** Escapes text but keeps its line breaks, which the `html` tag would escape as control characters. */
export function multiline(text: string): Markup {
  return trusted(text.split("\n").map(render).join("\n"));
}

function render(part: Part): string {
  if (part === undefined) return "";
  if (typeof part === "string")
    return printable(part).replace(/[&<>"']/g, (character) => `&#${character.charCodeAt(0)};`);
  return "markup" in part ? part.markup : part.map(render).join("");
}
