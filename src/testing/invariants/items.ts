import type { GameState, Step, Torch } from "../../index.js";
import { show } from "../../kernel/text.js";
import { allItemsOf, trackItems } from "./item-tracking.js";

/** No item is doubled, lost, or moved without an event. */
export function* itemsAreConserved(before: GameState, step: Step): Generator<string> {
  const { remaining, suppliedHolders } = trackItems(before, step);
  const found = new Set<string>();
  for (const { item, holder } of allItemsOf(step.state)) {
    const expected = remaining.get(item.id)?.holder;
    if (found.has(item.id)) yield `the ${item.type} ${show(item.id)} is duplicated.`;
    else if (expected === undefined && !suppliedHolders.has(holder))
      yield `the ${item.type} ${show(item.id)} came from nowhere.`;
    else if (expected !== undefined && expected !== holder)
      yield `the ${item.type} ${show(item.id)} went from ${expected} to ${holder} without an event.`;
    found.add(item.id);
  }
  for (const [id, { original, holder }] of remaining) {
    if (holder !== undefined && !found.has(id))
      yield `the ${original?.type ?? "item"} ${show(id)} was lost without an event.`;
  }
}

/** The torches that were there before the step and still are. */
function lastingTorches(before: GameState, step: Step): { was: Torch; is: Torch; switched: boolean }[] {
  const { remaining } = trackItems(before, step);
  return allItemsOf(step.state).flatMap(({ item: is }) => {
    const history = remaining.get(is.id);
    const was = history?.original;
    return is.type === "torch" && was?.type === "torch" ? [{ was, is, switched: history?.events.length !== 0 }] : [];
  });
}

export function* fuelNeverRises(before: GameState, step: Step): Generator<string> {
  for (const { was, is } of lastingTorches(before, step)) {
    if (is.fuel > was.fuel) yield `the fuel of the torch ${show(is.id)} rose from ${was.fuel} to ${is.fuel}.`;
  }
}

/**
 * Unlit torches lose no fuel, and all lit torches lose the same amount, at least one for each turn. They may lose more,
 * because `tickTorches` burns fuel without ending a turn.
 */
export function* litTorchesBurnTogether(before: GameState, step: Step): Generator<string> {
  const turns = step.state.turn - before.turn;
  let burnedByOthers: number | undefined;
  for (const { was, is, switched } of lastingTorches(before, step)) {
    if (switched) continue;
    const burned = was.fuel - is.fuel;
    const torch = `the torch ${show(is.id)}`;
    if (was.lit !== is.lit) yield `${torch} was ${is.lit ? "lit" : "put out"} without an event.`;
    else if (!is.lit && burned > 0) yield `${torch} is unlit, and lost ${burned} fuel.`;
    else if (is.lit && burned < turns) yield `${torch} lost ${burned} fuel in ${turns} turn(s).`;
    else if (is.lit && burned !== (burnedByOthers ?? burned))
      yield `${torch} lost ${burned} fuel, and another ${burnedByOthers}.`;
    if (was.lit && is.lit) burnedByOthers ??= burned;
  }
}

/** Charges fall by one for each `chargeConsumed` and never otherwise. Only the last brings `protectionItemDepleted`. */
export function* chargesFallOneByOne(before: GameState, step: Step): Generator<string> {
  const { remaining, removed } = trackItems(before, step);
  const present = new Map(allItemsOf(step.state).map(({ item }) => [item.id, item]));
  for (const [id, history] of [...removed, ...remaining]) {
    let left = history.original && "charges" in history.original ? history.original.charges : undefined;
    let depleted = false;
    for (const event of history.events) {
      depleted ||= event.type === "protectionItemDepleted";
      if (event.type !== "chargeConsumed") continue;
      if (event.chargesRemaining !== (left ?? event.chargesRemaining + 1) - 1) {
        yield `${show(id)} went from ${left} charges to ${event.chargesRemaining} at one stroke.`;
      }
      left = event.chargesRemaining;
    }
    if (depleted !== (left === 0)) {
      yield depleted
        ? `${show(id)} was called depleted without spending its last charge.`
        : `${show(id)} has no charges, and was not called depleted.`;
    }
    const item = remaining.get(id) === history ? present.get(id) : undefined;
    if (item && "charges" in item && item.charges !== (left ?? item.charges)) {
      yield `${show(id)} has ${item.charges} charges, and by the events ${left}.`;
    }
  }
}
