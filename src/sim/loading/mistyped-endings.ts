import { show, suggest } from "../../kernel/text.js";
import { awaitedAnnouncements } from "../play/endings.js";
import type { Scenario } from "../scenario/scenario.js";
import { sourcesOf } from "../scenario/sources.js";
import { EVENT_TYPES } from "../words/describe.js";

const WRITTEN_NAME = /\bname:\s*["'`]([^"'`\n]+)["'`]/g;
/** A name that is put together, or handed in, need not be written anywhere. */
const COMPUTED_NAME = /\bname:\s*(?:`[^`]*\$\{|["'][^"'\n]*["']\s*\+)/;

/** Warnings of names in `end.onEvent` that look mistyped. Only running a ruleset can prove what it announces. */
export function mistypedEndings(scenario: Scenario): string[] {
  const awaited = awaitedAnnouncements(scenario);
  if (awaited.length === 0 || typeof scenario.module !== "string") return [];
  const { files, packages } = sourcesOf(scenario.module);
  // The scenario itself may give the ruleset a name to announce.
  const text = [...files, JSON.stringify([scenario.config, scenario.data])].join("\n");
  if (packages.length > 0 || COMPUTED_NAME.test(text)) return [];
  const names = new Set([...[...text.matchAll(WRITTEN_NAME)].map(([, name]) => name), ...EVENT_TYPES]);
  return awaited
    .filter((name) => !isWordIn(text, name))
    .map(
      (name) =>
        `end.onEvent: ${show(name)} is not a type of event, and is written nowhere in the module's files. ${suggest(name, [...names])}`,
    );
}

function isWordIn(text: string, word: string): boolean {
  return new RegExp(`(?<!\\w)${word.replace(/[$()*+.?[\\\]^{|}]/g, "\\$&")}(?!\\w)`).test(text);
}
