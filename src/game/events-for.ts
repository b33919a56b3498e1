import { copyOf } from "../kernel/copy.js";
import { WardlightError } from "../kernel/errors.js";
import { show } from "../kernel/text.js";
import type { PlayerEvent } from "../model/events.js";
import { expectState, type GameState } from "../model/state.js";
import type { Step } from "../model/step.js";
import { requirePlayer } from "../world/ids.js";
import { checkViewOptions, type ViewOptions } from "./vision.js";
import { asKnownTo } from "./who-knows.js";
import { type Witness, witnessOf } from "./witness.js";

/**
 * The events of a step that one player may know of. Hunts and spent charges are known to all; most else only to
 * those who see the place, before the step or after it. Call it for each frame or turn: over a long step, what a
 * player saw only in the middle is left out.
 */
export function eventsFor(before: GameState, step: Step, playerId?: string, options?: ViewOptions): PlayerEvent[] {
  const id = playerOfStep(before, step, playerId, "eventsFor");
  const checked = checkViewOptions(options, "eventsFor");
  const witnessIn = (...states: GameState[]): Witness => witnessOf(id, states, step.events, checked);
  // What a player sees on one floor says nothing of the same tiles on another.
  let floorsLeft = step.events.filter(({ type }) => type === "floorEntered").length;
  let witness = floorsLeft === 0 ? witnessIn(before, step.state) : witnessIn(before);
  return step.events.flatMap((event) => {
    if (event.type === "floorEntered") witness = --floorsLeft === 0 ? witnessIn(step.state) : witnessIn();
    const known = asKnownTo(witness, event);
    return known === null ? [] : copyOf(withoutUnknownCause(witness, known));
  });
}

/** Checks the arguments of a question about a step, and gives the id of the player whom it is about. */
export function playerOfStep(before: GameState, step: Step, playerId: string | undefined, subject: string): string {
  expectState(before, `${subject}: before`);
  if (!Array.isArray(step?.events)) {
    throw new WardlightError("invalidInput", `${subject}: step: got ${show(step)}. Pass what the reducer returned.`);
  }
  expectState(step.state, `${subject}: step.state`);
  // A player may have just left, or just joined.
  const home = before.players.some(({ id }) => (playerId ?? id) === id) ? before : step.state;
  return home.players[requirePlayer(home, playerId, subject)].id;
}

function withoutUnknownCause(witness: Witness, event: PlayerEvent): PlayerEvent {
  if (event.type === "huntPrevented" || !("by" in event) || event.by === undefined || witness.mayKnowOf(event.by))
    return event;
  const { by: _unseen, ...causeless } = event;
  return causeless;
}
