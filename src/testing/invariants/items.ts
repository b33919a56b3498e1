import type { GameState, Step, Torch } from "../../index.js";
import { show } from "../../kernel/text.js";
import { belongingsOf } from "../belongings.js";
import { ledgerOf } from "./ledger.js";

/** No item is doubled, lost, or moved without an event. */
export function* itemsAreConserved(before: GameState, step: Step): Generator<string> {
  const { entries, supplied } = ledgerOf(before, step);
  const found = new Set<string>();
  for (const { item, holder } of belongingsOf(step.state)) {
    const expected = entries.get(item.id)?.holder;
    if (found.has(item.id)) yield `the ${item.type} ${show(item.id)} is duplicated.`;
    else if (expected === undefined && !supplied.has(holder))
      yield `the ${item.type} ${show(item.id)} came from nowhere.`;
    else if (expected !== undefined && expected !== holder)
      yield `the ${item.type} ${show(item.id)} went from ${expected} to ${holder} without an event.`;
    found.add(item.id);
  }
  for (const [id, { original, holder }] of entries) {
    if (holder !== undefined && !found.has(id))
      yield `the ${original?.type ?? "item"} ${show(id)} was lost without an event.`;
  }
}

/** The torches that were there before the step and still are. */
function lastingTorches(before: GameState, step: Step): { was: Torch; is: Torch; switched: boolean }[] {
  const { entries } = ledgerOf(before, step);
  return belongingsOf(step.state).flatMap(({ item: is }) => {
    const entry = entries.get(is.id);
    const was = entry?.original;
    return is.type === "torch" && was?.type === "torch" ? [{ was, is, switched: entry?.events.length !== 0 }] : [];
  });
}

export function* fuelNeverRises(before: GameState, step: Step): Generator<string> {
  for (const { was, is } of lastingTorches(before, step)) {
    if (is.fuel > was.fuel) yield `the fuel of the torch ${show(is.id)} rose from ${was.fuel} to ${is.fuel}.`;
  }
}

/**
 * Unlit torches lose no fuel, and lit ones all lose the same: one for each turn. That may be more than the turns that
 * ended, since `tickTorches` leaves no other trace in a step.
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

/** Charges fall by one for each `chargeConsumed` and never otherwise, and the last one announces the item's end. */
export function* chargesFallOneByOne(before: GameState, step: Step): Generator<string> {
  const { entries, ended } = ledgerOf(before, step);
  const present = new Map(belongingsOf(step.state).map(({ item }) => [item.id, item]));
  for (const [id, entry] of [...ended, ...entries]) {
    let left = entry.original && "charges" in entry.original ? entry.original.charges : undefined;
    let depleted = false;
    for (const event of entry.events) {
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
    const item = entries.get(id) === entry ? present.get(id) : undefined;
    if (item && "charges" in item && item.charges !== (left ?? item.charges)) {
      yield `${show(id)} has ${item.charges} charges, and by the events ${left}.`;
    }
  }
}
