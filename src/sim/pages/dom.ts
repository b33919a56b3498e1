import { printable } from "../../kernel/text.js";

/** Strings become text, never markup. */
export function element(tag: string, className: string, ...children: readonly (Node | string)[]): HTMLElement {
  const made = Object.assign(document.createElement(tag), { className });
  made.append(...children);
  return made;
}

/** A user's name, which may wrap at the dots of a knob's path. */
export function nameElement(className: string, name: string): HTMLElement {
  const parts = printable(name).split(/(?<=[.=])(?=\D)/);
  return element("span", className, ...parts.flatMap((part) => [part, document.createElement("wbr")]));
}
