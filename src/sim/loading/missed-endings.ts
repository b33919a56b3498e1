import type { GameEvent } from "../../index.js";
import { show, suggest } from "../../kernel/text.js";
import { awaitedAnnouncements } from "../play/endings.js";
import type { RunRecord } from "../scenario/metrics.js";
import type { Scenario } from "../scenario/scenario.js";
import { EVENT_TYPES } from "../words/describe.js";

// Only playing a ruleset shows what it announces, so a mistyped name in `end.onEvent` is found after the runs.

/** The most names to keep besides the awaited ones. They are used only to suggest a spelling. */
const MOST_OTHER_NAMES = 32;

/** Removes repeats, and keeps the awaited names and the first few others, since a ruleset may make up any number. */
export function fewNames(names: Iterable<string>, awaited: readonly string[]): string[] {
  return [...new Set(names)].filter((name, index) => index < MOST_OTHER_NAMES || awaited.includes(name));
}

export function namesAnnounced(events: readonly GameEvent[], awaited: readonly string[]): string[] {
  return fewNames(
    events.filter((event) => event.type === "announced").map(({ name }) => name),
    awaited,
  );
}

/** A warning for each awaited name that no run announced. */
export function missedEndings(awaited: readonly string[], announced: readonly string[]): string[] {
  const others = announced.filter((name) => !awaited.includes(name));
  return awaited
    .filter((name) => !announced.includes(name))
    .map((name) => {
      const guess = suggest(name, [...others, ...EVENT_TYPES]);
      const fix = guess.startsWith("Did you mean") ? guess : "Check its spelling, and that a run can get that far.";
      return `end.onEvent: ${show(name)} never came: it is no type of event, and no run announced it. ${fix}`;
    });
}

/** The same warnings for a single run. A run has only one ending, so it is warned about only if it timed out. */
export function missedEndingsOfRun(scenario: Scenario, { events, endedBy, state }: RunRecord): string[] {
  const awaited = awaitedAnnouncements(scenario);
  const hasTimedOut = endedBy === undefined && state.timeMs >= scenario.end.afterMs;
  return hasTimedOut ? missedEndings(awaited, namesAnnounced(events, awaited)) : [];
}
