import { printable } from "../../kernel/text.js";
import { html, type Markup } from "../pages/html.js";
import type { Chart } from "./chart-data.js";

// The HTML building blocks of a report.

/** `note` is the text under the title. An entry that is `false` is skipped, so a sentence can be conditional. */
export function section(title: string, note: readonly (string | false)[], body?: Markup): Markup {
  const sentences = note.filter((sentence) => sentence !== false).join(" ");
  return html`<section><h2>${breakable(title)}</h2><p class="note">${sentences}</p>${body}</section>`;
}

/** A section that lists findings or runs, or no section if `items` is empty. */
export function listSection(title: string, note: string, items: readonly Markup[]): Markup[] {
  return items.length === 0 ? [] : [section(title, [note], html`<ul class="findings">${items}</ul>`)];
}

/** A list for the terminal. */
export function numbered(lines: readonly string[]): string[] {
  return lines.map((line, index) => `${String(index + 1).padStart(4)}. ${printable(line)}`);
}

interface Card {
  readonly label: string;
  readonly value: string;
  readonly detail: string;
  /** Small print under the label. */
  readonly aside?: string;
  readonly tone?: string;
}

export function cards(list: readonly Card[]): Markup {
  const items = list.map(
    ({ label, aside = "", value, detail, tone }) =>
      html`<div class="card ${tone}"><span>${breakable(label)}<em>${breakable(aside)}</em></span><strong>${value}</strong><small>${detail}</small></div>`,
  );
  return html`<div class="cards">${items}</div>`;
}

export function figure(chart: Chart, caption?: string): Markup {
  const heading = caption === undefined ? undefined : html`<figcaption>${caption}</figcaption>`;
  return html`<figure>${heading}<div data-chart="${JSON.stringify(chart)}"></div></figure>`;
}

/** A chart's legend, or nothing if there is only one series. */
export function legend(names: readonly string[], title?: string): Markup | undefined {
  return names.length < 2 ? undefined : figure({ type: "legend", title, names });
}

/** Lets a knob's long path wrap at its dots. */
export function breakable(text: string): Markup[] {
  return text.split(/(?<=[.=])(?=\D)/).map((part, index) => (index === 0 ? html`${part}` : html`<wbr>${part}`));
}
