import { printable } from "../../kernel/text.js";

export type Context2D = CanvasRenderingContext2D;

/** Creates an element. A child that is a string becomes text, and is never parsed as markup. */
export function element(tag: string, className: string, ...children: readonly (Node | string)[]): HTMLElement {
  const made = Object.assign(document.createElement(tag), { className });
  made.append(...children);
  return made;
}

/** A name that a user chose, such as a knob's path. It may wrap after a dot or an equals sign. */
export function nameElement(className: string, name: string): HTMLElement {
  const parts = printable(name).split(/(?<=[.=])(?=\D)/);
  return element("span", className, ...parts.flatMap((part) => [part, document.createElement("wbr")]));
}
