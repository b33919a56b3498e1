import type { EventType, GameEvent, PlayerEvent, Position } from "../../index.js";
import { printable, show } from "../../kernel/text.js";

const LONGEST_DATA = 120;

const brief = (value: number): string => String(Math.round(value * 10) / 10);
const place = ({ x, y }: Position): string => `(${brief(x)}, ${brief(y)})`;
/** A player may know of an event, and not of its place. */
const at = (position: Position | undefined): string => (position === undefined ? "" : ` at ${place(position)}`);
const seconds = (ms: number): string => `${brief(ms / 1000)} s`;
const charges = (count: number): string => `${count} ${count === 1 ? "charge" : "charges"} left`;
const cause = (words: string, by: string | undefined): string => (by === undefined ? "" : `${words} ${by}`);
/** An announcement may carry a whole map. It is not cut between the halves of a surrogate pair. */
const excerpt = (text: string): string =>
  text.length > LONGEST_DATA ? `${text.slice(0, LONGEST_DATA).replace(/\p{Cs}$/u, "")}…` : text;
const holder = (event: { playerId?: string; monsterId?: string }): string | undefined =>
  event.playerId ?? event.monsterId;

const WORDS: { readonly [Type in EventType]: (event: GameEvent<Type>) => string } = {
  investigationStarted: () => "the investigation starts",
  configChanged: () => "the config changes",
  floorEntered: ({ depth }) => `the players enter the floor at depth ${depth}`,
  announced: ({ name, playerId, position, data }) =>
    [
      `${show(name)} is announced`,
      playerId === undefined ? "" : ` for ${playerId}`,
      at(position),
      data === undefined ? "" : `: ${excerpt(JSON.stringify(data))}`,
    ].join(""),
  noiseEmitted: ({ volume, position }) => `a noise of volume ${volume} spreads from ${place(position)}`,
  doorOpened: ({ position }) => `the door at ${place(position)} opens`,
  doorClosed: ({ position }) => `the door at ${place(position)} closes`,
  tileChanged: ({ position, terrain }) => `the tile at ${place(position)} becomes ${terrain}`,
  roomLightChanged: ({ roomId, on }) => `the light in ${roomId} goes ${on ? "on" : "off"}`,
  lightSet: ({ lightId, position }) => `the light ${lightId} shines at ${place(position)}`,
  lightRemoved: ({ lightId }) => `the light ${lightId} is gone`,

  playerAdded: ({ playerId, position }) => `${playerId} joins${at(position)}`,
  playerRemoved: ({ playerId, position }) => `${playerId} leaves${at(position)}`,
  playerUpdated: ({ playerId }) => `the status of ${playerId} changes`,
  playerMoved: ({ playerId, position }) => `${playerId} moves to ${place(position)}`,
  playerAttacked: ({ playerId, monsterId }) => `${playerId} strikes ${monsterId}`,
  playerDamaged: ({ playerId, amount, hp, by }) =>
    `${playerId} loses ${brief(amount)} hp${cause(" to", by)} and has ${brief(hp)} left`,
  playerDied: ({ playerId, position, by }) => `${playerId} dies${at(position)}${cause(", killed by", by)}`,
  playerDetected: ({ entityId, playerId }) => `${entityId} detects ${playerId}`,
  loadoutSelected: ({ playerId }) => `${playerId} chooses a loadout`,

  monsterSpawned: ({ monsterId, kind, position }) => `${monsterId} (${kind}) appears at ${place(position)}`,
  monsterAlerted: ({ monsterId, position }) => `${monsterId} is alerted at ${place(position)}`,
  monsterCalmed: ({ monsterId }) => `${monsterId} gives up the search`,
  monsterMoved: ({ monsterId, position }) => `${monsterId} moves to ${place(position)}`,
  monsterAttacked: ({ monsterId, playerId }) => `${monsterId} attacks ${playerId}`,
  monsterDamaged: ({ monsterId, amount, hp, by }) =>
    `${monsterId} loses ${brief(amount)} hp${cause(" to", by)} and has ${brief(hp)} left`,
  monsterDied: ({ monsterId, position, by }) => `${monsterId} dies at ${place(position)}${cause(", killed by", by)}`,
  monsterRemoved: ({ monsterId }) => `${monsterId} is removed`,

  torchLit: (event) => `${holder(event)} lights a torch at ${place(event.position)}`,
  torchDoused: (event) => `${holder(event)} douses a torch`,
  torchBurnedOut: (event) =>
    `the torch ${holder(event) ? `of ${holder(event)}` : `at ${place(event.position)}`} burns out`,
  itemAdded: (event) =>
    holder(event) ? `${holder(event)} gets ${event.itemId}` : `${event.itemId} appears at ${place(event.position)}`,
  itemRemoved: ({ itemId }) => `${itemId} is removed`,
  itemDropped: (event) => `${holder(event)} drops ${event.itemId} at ${place(event.position)}`,
  itemMoved: (event) =>
    `${event.itemType ? `the ${event.itemType}` : event.itemId} is pushed to ${place(event.position)}`,
  itemPickedUp: (event) => `${holder(event)} picks up ${event.itemType ? `the ${event.itemType}` : event.itemId}`,

  entitySpawned: ({ entityId, kind, position }) =>
    `${entityId}${kind === undefined ? "" : ` (${kind})`} appears at ${place(position)}`,
  entityMoved: ({ entityId, position }) => `${entityId} moves to ${place(position)}`,
  entityRemoved: ({ entityId }) => `${entityId} is removed`,
  huntStarting: ({ entityId, position }) => `${entityId} attempts a hunt${at(position)}`,
  huntWarningStarted: ({ entityId }) => `nothing stops ${entityId}: the warning begins`,
  huntStarted: ({ entityId }) => `${entityId} hunts`,
  huntEnded: ({ entityId }) => `the hunt of ${entityId} ends`,
  huntPrevented: ({ entityId, by }) => `${by === "sage" ? "sage" : "a crucifix"} stops the hunt of ${entityId}`,
  cooldownEnded: ({ entityId }) => `${entityId} has rested`,

  protectionItemPlaced: ({ playerId, itemType, position }) =>
    `${playerId} ${itemType === "salt" ? "pours salt" : `places a ${itemType}`} at ${place(position)}`,
  chargeConsumed: ({ itemType, chargesRemaining }) => `the ${itemType} spends a charge: ${charges(chargesRemaining)}`,
  protectionItemDepleted: ({ itemType }) => `the ${itemType} is used up`,
  smokeReleased: ({ position, durationMs }) => `sage smokes at ${place(position)} for ${seconds(durationMs)}`,
  smokeCleared: ({ position }) => `the smoke at ${place(position)} clears`,
  entityBlinded: ({ entityId, durationMs }) => `sage blinds ${entityId} for ${seconds(durationMs)}`,
  entityBlindnessEnded: ({ entityId }) => `${entityId} sees again`,
  huntPreventionStarted: ({ entityId, durationMs }) => `sage holds ${entityId} for ${seconds(durationMs)}`,
  huntPreventionEnded: ({ entityId }) => `sage holds ${entityId} no longer`,
  saltTriggered: ({ entityId, position }) => `${entityId} leaves a footprint in the salt at ${place(position)}`,
  saltIgnored: ({ entityId, position }) => `${entityId} crosses the salt at ${place(position)} without a trace`,
  entitySlowed: ({ entityId, durationMs }) => `salt slows ${entityId} for ${seconds(durationMs)}`,
  entitySlowingEnded: ({ entityId }) => `${entityId} is back at full speed`,
  footprintFaded: ({ position }) => `the footprint at ${place(position)} fades`,
};

/** These come by the hundred, and would bury the story. */
export const ROUTINE_EVENTS: readonly EventType[] = [
  "playerMoved",
  "monsterMoved",
  "entityMoved",
  "noiseEmitted",
  "playerUpdated",
];

export const EVENT_TYPES: readonly string[] = Object.keys(WORDS);

/**
 * One event as a line of English, without its time. Control characters in ids, names and data are escaped, so the
 * line is safe to print. The wording is for people, and may change.
 *
 * @example
 * for (const event of step.events) console.log(describeEvent(event)); // monster-1 lights a torch at (9, 1)
 */
export function describeEvent(event: GameEvent | PlayerEvent): string {
  return printable((WORDS[event.type] as (event: GameEvent | PlayerEvent) => string)(event));
}
