import type { EventType, GameEvent, GameState, PlayerEvent, Position } from "../../index.js";
import { isRecord } from "../../kernel/json.js";
import { printable, show } from "../../kernel/text.js";
import { nameOf } from "../../moves/move.js";
import { shortNameOf } from "../../moves/player-actions.js";

const LONGEST_DATA = 120;

const brief = (value: number): string => String(Math.round(value * 10) / 10);
const place = ({ x, y }: Position): string => `(${brief(x)}, ${brief(y)})`;
/** The position is optional, since a player may know of an event without knowing where it happened. */
const at = (position: Position | undefined): string => (position === undefined ? "" : ` at ${place(position)}`);
const seconds = (ms: number): string => `${brief(ms / 1000)} s`;
const charges = (count: number): string => `${count} ${count === 1 ? "charge" : "charges"} left`;
const cause = (words: string, by: string | undefined): string => (by === undefined ? "" : `${words} ${by}`);
const withKind = (name: string, kind: string | undefined): string =>
  kind === undefined || name.startsWith(`${kind} `) ? name : `${name} (${kind})`;
const holder = (event: { playerId?: string; monsterId?: string }): string | undefined =>
  event.playerId ?? event.monsterId;

const item = ({ itemId, itemType }: { itemId: string; itemType?: string }, states: States): string => {
  const name = itemType ?? itemNameIn(states, itemId);
  return name === undefined ? itemId : `the ${name.replace(/^(an?|the) /i, "")}`;
};

/** The states before and after an event's step. They supply what the event leaves out, such as an item's name. */
type States = readonly GameState[];

const WORDS: { readonly [Type in EventType]: (event: GameEvent<Type>, states: States) => string } = {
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
  tileChanged: ({ position, terrain }) =>
    `the tile at ${place(position)} becomes ${terrain === "floor" ? "" : terrain === "openDoor" ? "an " : "a "}${inWords(terrain)}`,
  roomLightChanged: ({ roomId, on }) => `the light in ${roomId} goes ${on ? "on" : "off"}`,
  lightSet({ lightId, position }, states) {
    const light = states.at(-1)?.lights.find(({ id }) => id === lightId);
    const status = light === undefined ? "is set" : light.on === false || light.intensity === 0 ? "is off" : "shines";
    return `the light ${show(lightId)} ${status} at ${place(position)}`;
  },
  lightRemoved: ({ lightId }) => `the light ${show(lightId)} is gone`,

  playerAdded: ({ playerId, position }) => `${playerId} joins${at(position)}`,
  playerRemoved: ({ playerId, position }, [before]) =>
    before?.players.some(({ id, alive }) => id === playerId && !alive)
      ? `the body of ${playerId} is removed`
      : `${playerId} leaves${at(position)}`,
  playerUpdated: ({ playerId }) => `the status of ${playerId} changes`,
  playerMoved: ({ playerId, position }) => `${playerId} moves to ${place(position)}`,
  playerAttacked: ({ playerId, monsterId }) => `${playerId} strikes ${monsterId}`,
  playerDamaged: ({ playerId, amount, hp, by }) =>
    `${playerId} loses ${describeValue(amount)} hp${cause(" to", by)} and has ${describeValue(hp)} left`,
  playerDied: ({ playerId, position, by }) => `${playerId} dies${at(position)}${cause(", killed by", by)}`,
  playerDetected: ({ entityId, playerId }) => `${entityId} detects ${playerId}`,
  loadoutSelected: ({ playerId }) => `${playerId} chooses a loadout`,

  monsterSpawned: ({ monsterId, kind, position }) => `${withKind(monsterId, kind)} appears at ${place(position)}`,
  monsterAlerted: ({ monsterId, position }) => `${monsterId} is alerted at ${place(position)}`,
  monsterCalmed: ({ monsterId }) => `${monsterId} gives up the search`,
  monsterMoved: ({ monsterId, position }) => `${monsterId} moves to ${place(position)}`,
  monsterAttacked: ({ monsterId, playerId }) => `${monsterId} attacks ${playerId}`,
  monsterDamaged: ({ monsterId, amount, hp, by }) =>
    `${monsterId} loses ${describeValue(amount)} hp${cause(" to", by)} and has ${describeValue(hp)} left`,
  monsterDied: ({ monsterId, position, by }) => `${monsterId} dies at ${place(position)}${cause(", killed by", by)}`,
  monsterRemoved: ({ monsterId }) => `${monsterId} is removed`,

  torchLit: (event) => `${holder(event)} lights a torch at ${place(event.position)}`,
  torchDoused: (event) => `${holder(event)} douses a torch`,
  torchBurnedOut: (event) =>
    `the torch ${holder(event) ? `of ${holder(event)}` : `at ${place(event.position)}`} burns out`,
  itemAdded: (event, states) =>
    holder(event)
      ? `${holder(event)} gets ${item(event, states)}`
      : `${item(event, states)} appears at ${place(event.position)}`,
  itemRemoved: (event, states) =>
    holder(event) ? `${holder(event)} no longer has ${item(event, states)}` : `${item(event, states)} is removed`,
  itemDropped: (event, states) => `${holder(event)} drops ${item(event, states)} at ${place(event.position)}`,
  itemMoved: (event, states) => `${item(event, states)} is pushed to ${place(event.position)}`,
  itemPickedUp: (event, states) => `${holder(event)} picks up ${item(event, states)}`,

  entitySpawned: ({ entityId, kind, position }) => `${withKind(entityId, kind)} appears at ${place(position)}`,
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

/** These events are so frequent that they would bury the others, so logs leave them out by default. */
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
  return describeEventIn([], event);
}

/** Like `describeEvent`, but adds details from the states before and after the event. */
export function describeEventIn(states: States, event: GameEvent | PlayerEvent): string {
  return printable((WORDS[event.type] as (event: GameEvent | PlayerEvent, states: States) => string)(event, states));
}

/** An action in words, such as `Ada: set switch (room id: hall, on: yes)`. */
export function describeAction(action: { readonly type: string; readonly [key: string]: unknown }): string {
  const { type, playerId = "the host", paced, ...input } = action;
  const { position, ...others } = input;
  const details = describeFields(isPlace(position) ? others : input);
  const what = inWords(shortNameOf(type)) + at(isPlace(position) ? position : undefined);
  return printable(`${playerId}: ${what}${details && ` (${excerpt(details)})`}`);
}

/** Any JSON value in words, without quotes or braces. A small number is never rounded to 0. */
export function describeValue(value: unknown): string {
  if (typeof value === "boolean") return value ? "yes" : "no";
  if (typeof value === "number")
    return String(Math.abs(value) < 1 ? Number(value.toPrecision(2)) : Number(value.toFixed(2)));
  if (Array.isArray(value)) return value.map(describeValue).join(", ") || "none";
  if (isPlace(value)) return place(value);
  return isRecord(value) ? `(${describeFields(value)})` : String(value ?? "none");
}

export function isPlace(value: unknown): value is Position {
  return (
    isRecord(value) && Object.keys(value).length === 2 && typeof value.x === "number" && typeof value.y === "number"
  );
}

export function describeFields(fields: Readonly<Record<string, unknown>>): string {
  return Object.entries(fields)
    .map(([key, value]) => `${inWords(key)}: ${describeValue(value)}`)
    .join(", ");
}

/** Splits a camel-case name into words: `fuseBox` becomes "fuse box". */
export function inWords(name: string): string {
  return name.replace(/(?<=\p{Ll})\p{Lu}/gu, (capital) => ` ${capital.toLowerCase()}`);
}

/** Shortens long text, since a user's data may hold a whole map. It never splits a surrogate pair. */
export function excerpt(text: string): string {
  return text.length > LONGEST_DATA ? `${text.slice(0, LONGEST_DATA).replace(/\p{Cs}$/u, "")}…` : text;
}

/** Turns a generated id such as `monster-3` into "goblin 3". An id that a user chose is kept. */
export function actorName({ id, kind }: { readonly id: string; readonly kind: string }): string {
  const serial = /^(?:monster|entity)-(\d+)$/.exec(id)?.[1];
  return serial === undefined ? id : `${kind} ${serial}`;
}

function itemNameIn(states: States, itemId: string): string | undefined {
  for (const { players, monsters, groundItems } of states) {
    const found =
      groundItems.find((lying) => lying.item.id === itemId)?.item ??
      players.flatMap(({ inventory }) => inventory).find(({ id }) => id === itemId) ??
      monsters.find(({ pocketConsumable }) => pocketConsumable?.id === itemId)?.pocketConsumable;
    if (found) return nameOf(found);
  }
  return undefined;
}
