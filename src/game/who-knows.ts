import type { EventType, GameEvent, PlayerEvent } from "../model/events.js";
import type { Witness } from "./witness.js";

/** The event less what the witness cannot know, or whether they know all of it. `isOwn` says that it names them. */
type Disclosure<Type extends EventType> = (
  event: GameEvent<Type>,
  witness: Witness,
  isOwn: boolean,
) => object | boolean;

function each<Type extends EventType>(
  types: readonly Type[],
  rule: Disclosure<Type>,
): Record<Type, Disclosure<EventType>> {
  return Object.fromEntries(types.map((type) => [type, rule])) as Record<Type, Disclosure<EventType>>;
}

/** The compiler makes each new event decide who may know of it. */
const WHO_KNOWS: Record<EventType, Disclosure<EventType>> = {
  // The length of a hold or a cooldown would give a demon away.
  ...each(["huntPreventionStarted", "huntPreventionEnded", "cooldownEnded"], () => false),

  ...each(
    [
      "investigationStarted",
      "configChanged",
      "floorEntered",
      "roomLightChanged",
      "loadoutSelected",
      "huntPrevented",
      "entityBlinded",
      "entityBlindnessEnded",
      "protectionItemPlaced",
      "chargeConsumed",
      "protectionItemDepleted",
      "smokeReleased",
      "smokeCleared",
    ],
    () => true,
  ),

  ...each(
    [
      "huntStarting",
      "huntWarningStarted",
      "huntStarted",
      "huntEnded",
      "entityRemoved",
      "playerAdded",
      "playerRemoved",
      "playerDied",
    ],
    (event, witness, isOwn) => {
      const { position, ...placeless } = event;
      return isOwn || witness.sees(event, position) || placeless;
    },
  ),

  ...each(["playerMoved", "monsterMoved", "entityMoved", "itemMoved"], (event, witness, isOwn) => {
    const { from, ...arrival } = event;
    if (isOwn || "itemType" in event) return true;
    return witness.sees(event, event.position) && (witness.sees(event, from) || arrival);
  }),

  ...each(["entitySpawned"], (event, witness) => {
    const { kind: _secret, ...kindless } = event;
    return witness.sees(event, event.position) && kindless;
  }),

  ...each(["saltTriggered", "saltIgnored", "entitySlowed"], (event, witness) => witness.seesCrossing(event)),

  ...each(["playerDetected"], (_event, _witness, isOwn) => isOwn),

  ...each(["footprintFaded"], ({ position }, witness) => witness.seesByUv(position)),

  // Placed items are known to all, and so is their going.
  ...each(
    ["itemPickedUp"],
    (event, witness, isOwn) => isOwn || event.itemType !== undefined || witness.sees(event, event.position),
  ),
  ...each(
    ["itemRemoved"],
    (event, witness, isOwn) =>
      isOwn || (event.itemType !== undefined && event.playerId === undefined) || witness.sees(event, event.position),
  ),

  ...each(
    [
      "playerUpdated",
      "playerAttacked",
      "playerDamaged",
      "torchLit",
      "torchDoused",
      "torchBurnedOut",
      "itemAdded",
      "itemDropped",
    ],
    (event, witness, isOwn) => isOwn || witness.sees(event, event.position),
  ),

  // Being hit from the dark does not show the attacker.
  ...each(
    [
      "monsterAttacked",
      "monsterSpawned",
      "monsterAlerted",
      "monsterCalmed",
      "monsterDamaged",
      "monsterDied",
      "monsterRemoved",
      "entitySlowingEnded",
      "noiseEmitted",
      "doorOpened",
      "doorClosed",
      "tileChanged",
      "lightSet",
      "lightRemoved",
    ],
    (event, witness) => witness.sees(event, event.position),
  ),

  ...each(["announced"], (event, witness, isOwn) => {
    const { audience, position } = event;
    if (audience === "witnesses") return isOwn || (position !== undefined && witness.sees(event, position));
    return audience === "everyone" || (audience === "player" && isOwn);
  }),
};

export function eventTypes(): string[] {
  return Object.keys(WHO_KNOWS);
}

export function asKnownTo(witness: Witness, event: GameEvent): PlayerEvent | null {
  const known = WHO_KNOWS[event.type](event, witness, "playerId" in event && event.playerId === witness.id);
  return known === false ? null : ((known === true ? event : known) as PlayerEvent);
}
