import type { Position } from "../grid/position.js";
import type {
  EventType,
  GameEvent,
  MoveEventType,
  PlayerEvent,
  PublicEventType,
  SecretEventType,
} from "../model/events.js";
import type { Witness } from "./witness.js";

/**
 * Gives `true` if the witness knows the whole event, `false` if none of it, or else the part that they know. `isOwn`
 * says that the event names the witness as its player.
 */
type Disclosure<Event> = (event: Event, witness: Witness, isOwn: boolean) => PlayerEvent | boolean;

type EventWithPosition = Extract<GameEvent, { readonly position: Position }>;

const nobody = (): false => false;
const everyone = (): true => true;
const witnesses: Disclosure<EventWithPosition> = (event, witness) => witness.sees(event, event.position);
const playerAndWitnesses: Disclosure<EventWithPosition> = (event, witness, isOwn) =>
  isOwn || witness.sees(event, event.position);

const everyoneWithPlaceIfSeen: Disclosure<GameEvent<PublicEventType>> = (event, witness, isOwn) => {
  const { position, ...placeless } = event;
  return isOwn || witness.sees(event, position) || placeless;
};

const witnessesOfMove: Disclosure<GameEvent<MoveEventType>> = (event, witness, isOwn) => {
  const { from, ...arrival } = event;
  if (isOwn || "itemType" in event) return true;
  return witness.sees(event, event.position) && (witness.sees(event, from) || arrival);
};

const witnessesOfCrossing: Disclosure<Parameters<Witness["seesCrossing"]>[0]> = (event, witness) =>
  witness.seesCrossing(event);

/** Who may know of each event. The compiler asks for a line for each new type, and checks it against `PlayerEvent`. */
const WHO_KNOWS: {
  readonly [Type in EventType]: Type extends SecretEventType ? typeof nobody : Disclosure<GameEvent<Type>>;
} = {
  huntPreventionStarted: nobody,
  huntPreventionEnded: nobody,
  cooldownEnded: nobody,

  investigationStarted: everyone,
  configChanged: everyone,
  floorEntered: everyone,
  roomLightChanged: everyone,
  loadoutSelected: everyone,
  huntPrevented: everyone,
  entityBlinded: everyone,
  entityBlindnessEnded: everyone,
  protectionItemPlaced: everyone,
  chargeConsumed: everyone,
  protectionItemDepleted: everyone,
  smokeReleased: everyone,
  smokeCleared: everyone,

  huntStarting: everyoneWithPlaceIfSeen,
  huntWarningStarted: everyoneWithPlaceIfSeen,
  huntStarted: everyoneWithPlaceIfSeen,
  huntEnded: everyoneWithPlaceIfSeen,
  entityRemoved: everyoneWithPlaceIfSeen,
  playerAdded: everyoneWithPlaceIfSeen,
  playerRemoved: everyoneWithPlaceIfSeen,
  playerDied: everyoneWithPlaceIfSeen,

  playerMoved: witnessesOfMove,
  monsterMoved: witnessesOfMove,
  entityMoved: witnessesOfMove,
  itemMoved: witnessesOfMove,

  entitySpawned(event, witness) {
    const { kind: _secret, ...kindless } = event;
    return witness.sees(event, event.position) && kindless;
  },
  saltTriggered: witnessesOfCrossing,
  saltIgnored: witnessesOfCrossing,
  entitySlowed: witnessesOfCrossing,
  playerDetected: (_event, _witness, isOwn) => isOwn,
  footprintFaded: ({ position }, witness) => witness.seesByUv(position),

  // Placed items are known to all, and so is their going.
  itemPickedUp: (event, witness, isOwn) => event.itemType !== undefined || playerAndWitnesses(event, witness, isOwn),
  itemRemoved: (event, witness, isOwn) =>
    (event.itemType !== undefined && event.playerId === undefined) || playerAndWitnesses(event, witness, isOwn),

  playerUpdated: playerAndWitnesses,
  playerAttacked: playerAndWitnesses,
  playerDamaged: playerAndWitnesses,
  torchLit: playerAndWitnesses,
  torchDoused: playerAndWitnesses,
  torchBurnedOut: playerAndWitnesses,
  itemAdded: playerAndWitnesses,
  itemDropped: playerAndWitnesses,

  // Being hit from the dark does not show the attacker.
  monsterAttacked: witnesses,
  monsterSpawned: witnesses,
  monsterAlerted: witnesses,
  monsterCalmed: witnesses,
  monsterDamaged: witnesses,
  monsterDied: witnesses,
  monsterRemoved: witnesses,
  entitySlowingEnded: witnesses,
  noiseEmitted: witnesses,
  doorOpened: witnesses,
  doorClosed: witnesses,
  tileChanged: witnesses,
  lightSet: witnesses,
  lightRemoved: witnesses,

  announced(event, witness, isOwn) {
    const { audience, position } = event;
    if (audience === "witnesses") return isOwn || (position !== undefined && witness.sees(event, position));
    return audience === "everyone" || (audience === "player" && isOwn);
  },
};

export function eventTypes(): string[] {
  return Object.keys(WHO_KNOWS);
}

export function asKnownTo(witness: Witness, event: GameEvent): PlayerEvent | null {
  const disclose = WHO_KNOWS[event.type] as Disclosure<GameEvent>;
  const known = disclose(event, witness, "playerId" in event && event.playerId === witness.id);
  if (known === false) return null;
  return known === true ? (event as PlayerEvent) : known;
}
