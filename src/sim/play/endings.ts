import type { GameEvent } from "../../index.js";
import { show, suggest } from "../../kernel/text.js";
import { scenarioFault } from "../scenario/faults.js";
import { isStock, type Rules } from "../scenario/rules.js";
import type { Scenario } from "../scenario/scenario.js";
import { EVENT_TYPES } from "../words/describe.js";

/** The names in `end.onEvent` that are not types of event, and that a ruleset must therefore announce. */
export function awaitedAnnouncements({ end: { onEvent = [] } }: Scenario): string[] {
  return [onEvent].flat().filter((name) => !EVENT_TYPES.includes(name));
}

/** Makes the test for events that end a run. Throws if `end.onEvent` names something that can never happen. */
export function endingTest(scenario: Scenario, rules: Rules): (event: GameEvent) => boolean {
  const [stray] = awaitedAnnouncements(scenario);
  if (stray !== undefined && isStock(rules)) {
    const problem = `got ${show(stray)}, which is not a type of event, and only a ruleset announces others.`;
    throw scenarioFault(["end", "onEvent"], `${problem} ${suggest(stray, EVENT_TYPES)}`);
  }
  const names = [scenario.end.onEvent ?? []].flat();
  if (names.length === 0) return () => false;
  return (event) => names.includes(event.type) || (event.type === "announced" && names.includes(event.name));
}
