import { tileOf } from "../../grid/position.js";
import type { GameEvent, GameMap, Position } from "../../index.js";
import { show, suggest } from "../../kernel/text.js";
import { scenarioFault } from "../scenario/faults.js";
import type { Rules } from "../scenario/rules.js";
import type { Scenario } from "../scenario/scenario.js";
import { EVENT_TYPES } from "../words/describe.js";

/** The names in `end.onEvent` that are no type of event, and so must be announced. */
export function awaitedAnnouncements({ end: { onEvent = [] } }: Scenario): string[] {
  return [onEvent].flat().filter((name) => !EVENT_TYPES.includes(name));
}

/** Tells the events that end a run. */
export function endingTest(scenario: Scenario, rules: Rules): (event: GameEvent) => boolean {
  const [stray] = awaitedAnnouncements(scenario);
  if (stray !== undefined && rules.name === undefined) {
    const problem = `got ${show(stray)}, which is not a type of event, and only a ruleset announces others.`;
    throw scenarioFault(["end", "onEvent"], `${problem} ${suggest(stray, EVENT_TYPES)}`);
  }
  const names = [scenario.end.onEvent ?? []].flat();
  if (names.length === 0) return () => false;
  return (event) => names.includes(event.type) || (event.type === "announced" && names.includes(event.name));
}

/** Tile numbers: y × width + x. */
const exitsByMap = new WeakMap<GameMap, ReadonlySet<number>>();

export function isOnExit(map: GameMap, position: Position): boolean {
  const numberOf = ({ x, y }: Position): number => y * map.width + x;
  let exits = exitsByMap.get(map);
  if (exits === undefined) {
    exits = new Set(map.markers.filter(({ name }) => name === "exit").map((exit) => numberOf(tileOf(exit.position))));
    exitsByMap.set(map, exits);
  }
  return exits.has(numberOf(tileOf(position)));
}
