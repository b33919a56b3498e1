import { tileNumber } from "../../grid/position.js";
import type { GameEvent } from "../../index.js";
import { nameOf } from "../../moves/index.js";
import type { Run } from "../play/run.js";

/** How far a run has come, as numbers by name. One that is absent is 0. The learner is graded by it, and its bot never sees it. */
export type Standing = Readonly<Record<string, number>>;

/** The names of those that every game has. */
export const OBJECTIVE = "objective";
export const HARM = "harmDealt";
export const ELAPSED = "timeMs";
export const HEALTH = "health";

/** A list or a record with more entries is left out, so that a row stays small. */
const MOST_ENTRIES = 32;

export function standingOf({
  state,
  events,
  actions,
  tracker,
}: Pick<Run, "state" | "actions" | "tracker"> & { readonly events: readonly GameEvent[] }): Standing {
  const numbers = new Map<string, number>();
  const add = (name: string, amount: number): void => {
    numbers.set(name, (numbers.get(name) ?? 0) + amount);
  };
  const visit = (path: string, value: unknown): void => {
    if (typeof value === "number" || typeof value === "boolean") add(path, Number(value));
    else if (typeof value === "string") add(`${path}.${value}`, 1);
    else if (typeof value === "object" && value !== null) {
      const entries = Object.entries(value);
      if (Array.isArray(value)) add(path, value.length);
      if (entries.length <= MOST_ENTRIES)
        for (const [key, inner] of entries) visit(Array.isArray(value) ? `${path}.each` : `${path}.${key}`, inner);
    }
  };
  visit("data", state.data);
  for (const { data, inventory } of state.players) {
    visit("players.data", data);
    for (const item of inventory) add(`holds.${nameOf(item)}`, 1);
  }
  for (const action of actions)
    if ("paced" in action && !["movePlayer", "updatePlayer"].includes(action.type)) add(`did.${action.type}`, 1);
  const tiles = new Set<string>();
  for (const event of events) {
    if (event.type === "playerMoved")
      tiles.add(`${numbers.get("saw.floorEntered")} ${tileNumber(event.position.x)} ${tileNumber(event.position.y)}`);
    if (event.type === "monsterDied" || event.type === "floorEntered") add(`saw.${event.type}`, 1);
    if (event.type === "monsterDamaged") add(HARM, event.amount);
    if (event.type === "announced") add(`heard.${event.name}`, 1);
  }
  add("tilesVisited", tiles.size);
  add(OBJECTIVE, tracker?.share ?? 0);
  add(ELAPSED, state.timeMs);
  add(HEALTH, healthOf(events));
  return Object.fromEntries(numbers);
}

/** 0 after a death, and otherwise from 0.5 to 1. Those who have left are no longer in the state, so it goes by the wounds that were dealt. */
function healthOf(events: readonly GameEvent[]): number {
  let health = 1;
  for (const event of events) {
    if (event.type === "playerDamaged") health *= Math.max(0, event.hp) / (Math.max(0, event.hp) + event.amount);
    if (event.type === "playerDied") return 0;
  }
  return (1 + health) / 2;
}
