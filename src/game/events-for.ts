import { WardlightError } from "../kernel/errors.js";
import { show } from "../kernel/text.js";
import type { GameEvent, PlayerEvent } from "../model/events.js";
import { expectState, type GameState } from "../model/state.js";
import type { Step } from "../model/step.js";
import { requirePlayer } from "../world/lookup.js";
import { checkViewOptions, type ViewOptions } from "./vision.js";
import { type Witness, witnessOf } from "./witness.js";

/**
 * The events of a step that one player may know of. Hunts and spent charges are known to all; most else only to
 * those who see the place, before the step or after it. Call it for each frame or turn: over a long step, what a
 * player saw only in the middle is left out.
 */
export function eventsFor(before: GameState, step: Step, playerId?: string, options?: ViewOptions): PlayerEvent[] {
  expectState(before, "eventsFor: before");
  if (!Array.isArray(step?.events)) {
    throw new WardlightError("invalidInput", `eventsFor: step: got ${show(step)}. Pass what the reducer returned.`);
  }
  expectState(step.state, "eventsFor: step.state");
  // A player may have just left, or just joined.
  const home = before.players.some(({ id }) => (playerId ?? id) === id) ? before : step.state;
  const { id } = home.players[requirePlayer(home, playerId, "eventsFor")];
  const checked = checkViewOptions(options, "eventsFor");
  const witnessIn = (...states: GameState[]): Witness => witnessOf(id, states, step.events, checked);
  // What a player sees on one floor says nothing of the same tiles on another.
  let floorsLeft = step.events.filter(({ type }) => type === "floorEntered").length;
  let witness = floorsLeft === 0 ? witnessIn(before, step.state) : witnessIn(before);
  return step.events.flatMap((event) => {
    if (event.type === "floorEntered") witness = --floorsLeft === 0 ? witnessIn(step.state) : witnessIn();
    const known = asKnownTo(witness, event);
    return known === null ? [] : withoutUnknownCause(witness, known);
  });
}

function withoutUnknownCause(witness: Witness, event: PlayerEvent): PlayerEvent {
  if (event.type === "huntPrevented" || !("by" in event) || event.by === undefined || witness.mayKnowOf(event.by))
    return event;
  const { by: _unseen, ...causeless } = event;
  return causeless;
}

/** No default case: the compiler makes each new event decide who may know of it. */
function asKnownTo(witness: Witness, event: GameEvent): PlayerEvent | null {
  const isOwn = "playerId" in event && event.playerId === witness.id;
  const when = (known: boolean): PlayerEvent | null => (known ? (event as PlayerEvent) : null);
  switch (event.type) {
    // The length of a hold or a cooldown would give a demon away.
    case "huntPreventionStarted":
    case "huntPreventionEnded":
    case "cooldownEnded":
      return null;

    case "investigationStarted":
    case "configChanged":
    case "floorEntered":
    case "roomLightChanged":
    case "loadoutSelected":
    case "huntPrevented":
    case "entityBlinded":
    case "entityBlindnessEnded":
    case "protectionItemPlaced":
    case "chargeConsumed":
    case "protectionItemDepleted":
    case "smokeReleased":
    case "smokeCleared":
      return event;

    case "huntStarting":
    case "huntWarningStarted":
    case "huntStarted":
    case "huntEnded":
    case "entityRemoved":
    case "playerAdded":
    case "playerRemoved":
    case "playerDied": {
      const { position, ...placeless } = event;
      return isOwn || witness.sees(event, position) ? event : placeless;
    }

    case "playerMoved":
    case "monsterMoved":
    case "entityMoved":
    case "itemMoved": {
      const { from, ...arrival } = event;
      if (isOwn || "itemType" in event) return event;
      if (!witness.sees(event, event.position)) return null;
      return witness.sees(event, from) ? event : arrival;
    }

    case "entitySpawned": {
      const { kind: _secret, ...kindless } = event;
      return witness.sees(event, event.position) ? kindless : null;
    }

    case "saltTriggered":
    case "saltIgnored":
    case "entitySlowed":
      return when(witness.seesCrossing(event));

    case "playerDetected":
      return when(isOwn);

    case "footprintFaded":
      return when(witness.seesByUv(event.position));

    // Placed items are known to all, and so is their going.
    case "itemPickedUp":
      return when(isOwn || event.itemType !== undefined || witness.sees(event, event.position));
    case "itemRemoved":
      return when(
        isOwn || (event.itemType !== undefined && event.playerId === undefined) || witness.sees(event, event.position),
      );

    case "playerUpdated":
    case "playerAttacked":
    case "playerDamaged":
    case "torchLit":
    case "torchDoused":
    case "torchBurnedOut":
    case "itemAdded":
    case "itemDropped":
      return when(isOwn || witness.sees(event, event.position));

    // Being hit from the dark does not show the attacker.
    case "monsterAttacked":
    case "monsterSpawned":
    case "monsterAlerted":
    case "monsterCalmed":
    case "monsterDamaged":
    case "monsterDied":
    case "monsterRemoved":
    case "entitySlowingEnded":
    case "noiseEmitted":
    case "doorOpened":
    case "doorClosed":
    case "tileChanged":
    case "lightSet":
    case "lightRemoved":
      return when(witness.sees(event, event.position));
  }
}
