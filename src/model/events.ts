import type { Position } from "../grid/position.js";
import type { Terrain } from "../grid/terrain.js";
import type { ItemType } from "./items.js";

/** Who holds an item. Neither id is there when it lies on the ground. */
export interface Holder {
  readonly playerId?: string;
  readonly monsterId?: string;
}

/** An event is plain JSON, so an unknown cause leaves no key. */
export function causedBy(by: string | undefined): { readonly by?: string } {
  return by === undefined ? {} : { by };
}

/** `"witnesses"` are the event's player, and all who see its position. */
export type Audience = "nobody" | "player" | "witnesses" | "everyone";

// The reference page is made from the comments below.

/**
 * The fields of each event, besides `type` and `atMs`. An item's event names its holder, unless it lies on the ground.
 * The `by` of a wound or a death is the id of the actor who did it, or the name that the host gave.
 */
export interface EventFields {
  /** The equipment phase is over, and time runs. */
  investigationStarted: object;
  /** `setConfig` was applied. */
  configChanged: object;
  /** The players went on to a new map. All else was left behind, without events of its own. */
  floorEntered: { depth: number };
  /** An event of your own, from `announce`. `audience` says which players learn of it. */
  announced: { name: string; data?: unknown; position?: Position; playerId?: string; audience: Audience };
  /** A noise spread `volume` steps from here. */
  noiseEmitted: { position: Position; volume: number };
  /** An actor walked into a closed door, or a player opened one with `openDoor`. */
  doorOpened: { position: Position };
  /** A player closed a door. */
  doorClosed: { position: Position };
  /** `setTile` changed a tile. */
  tileChanged: { position: Position; terrain: Terrain };
  /** A room's switch was flipped. */
  roomLightChanged: { roomId: string; on: boolean };
  /** The host made, moved or changed a light. */
  lightSet: { position: Position; lightId: string };
  /** The host removed a light, or its holder died or left. */
  lightRemoved: { position: Position; lightId: string };

  /** A player joined. */
  playerAdded: { playerId: string; position: Position };
  /** A player left, with all that they carried. */
  playerRemoved: { playerId: string; position: Position };
  /** `updatePlayer` was applied. */
  playerUpdated: { playerId: string; position: Position };
  /** A player walked or was teleported. */
  playerMoved: { playerId: string; position: Position; from: Position };
  /** A player struck the monster at `position`. */
  playerAttacked: { playerId: string; monsterId: string; position: Position };
  /** A player lost `amount` hit points and has `hp` left. */
  playerDamaged: { playerId: string; position: Position; amount: number; hp: number; by?: string };
  /** A player died. What they dropped follows. */
  playerDied: { playerId: string; position: Position; by?: string };
  /** A hunter detected a player for the first time in this hunt. */
  playerDetected: { playerId: string; entityId: string };
  /** A player chose their protection items. */
  loadoutSelected: { playerId: string };

  /** A monster appeared. */
  monsterSpawned: { monsterId: string; position: Position; kind: string };
  /** A monster that was calm has a trail. */
  monsterAlerted: { monsterId: string; position: Position };
  /** A monster gave up its trail. */
  monsterCalmed: { monsterId: string; position: Position };
  /** A monster walked or was teleported. */
  monsterMoved: { monsterId: string; position: Position; from: Position };
  /** The monster at `position` struck a player. */
  monsterAttacked: { monsterId: string; position: Position; playerId: string };
  /** A monster lost `amount` hit points and has `hp` left. */
  monsterDamaged: { monsterId: string; position: Position; amount: number; hp: number; by?: string };
  /** A monster died. What it dropped follows. */
  monsterDied: { monsterId: string; position: Position; by?: string; kind: string };
  /** The host removed a monster, and its pocket with it. */
  monsterRemoved: { monsterId: string; position: Position };

  /** A player or a monster lit a torch. */
  torchLit: { itemId: string; position: Position; playerId?: string; monsterId?: string };
  /** A player put out a torch. */
  torchDoused: { itemId: string; position: Position; playerId?: string; monsterId?: string };
  /** A torch used the last of its fuel and is gone. */
  torchBurnedOut: { itemId: string; position: Position; playerId?: string; monsterId?: string };
  /** The host made an item. */
  itemAdded: { itemId: string; position: Position; playerId?: string; monsterId?: string };
  /** The host removed an item. `itemType` is there for a protection item. */
  itemRemoved: { itemId: string; position: Position; playerId?: string; monsterId?: string; itemType?: ItemType };
  /** An item fell to the ground from its holder. */
  itemDropped: { itemId: string; position: Position; playerId?: string; monsterId?: string };
  /** An item was pushed out of a wall, window or closed door. `itemType` is there for a protection item. */
  itemMoved: { position: Position; itemId: string; from: Position; itemType?: ItemType };
  /** A player took an item from `position`. `itemType` is there for a protection item. */
  itemPickedUp: { itemId: string; position: Position; playerId?: string; monsterId?: string; itemType?: ItemType };

  /** An entity appeared. */
  entitySpawned: { entityId: string; position: Position; kind: string };
  /** An entity moved along a straight line or was teleported. */
  entityMoved: { entityId: string; position: Position; from: Position };
  /** The host removed an entity. */
  entityRemoved: { entityId: string; position: Position };
  /** An entity attempts a hunt. `huntPrevented` or `huntWarningStarted` follows. */
  huntStarting: { entityId: string; position: Position };
  /** Nothing stopped the attempt, and the entity stands still before it hunts. */
  huntWarningStarted: { entityId: string; position: Position };
  /** The warning is over, and the entity hunts. */
  huntStarted: { entityId: string; position: Position };
  /** A hunt ran out or ended in a kill, or the host ended it or its warning. The cooldown begins. */
  huntEnded: { entityId: string; position: Position };
  /** An attempt or a warning was stopped. For a crucifix, the item, its position and its charges are there. */
  huntPrevented: {
    entityId: string;
    by: "crucifix" | "sage";
    itemId?: string;
    position?: Position;
    chargesRemaining?: number;
  };
  /** An entity has rested and is idle. */
  cooldownEnded: { entityId: string };

  /** A player placed a crucifix or salt. */
  protectionItemPlaced: { itemId: string; itemType: ItemType; position: Position; playerId: string };
  /** An item spent one charge. */
  chargeConsumed: { itemId: string; itemType: ItemType; position: Position; chargesRemaining: number };
  /** An item spent its last charge and is gone. */
  protectionItemDepleted: { itemId: string; itemType: ItemType; position: Position };
  /** Sage was used here. */
  smokeReleased: { position: Position; durationMs: number };
  /** The smoke is gone. */
  smokeCleared: { position: Position };
  /** Sage blinded a hunter. */
  entityBlinded: { entityId: string; durationMs: number };
  /** An entity sees again. */
  entityBlindnessEnded: { entityId: string };
  /** Sage holds an entity from starting a hunt. */
  huntPreventionStarted: { entityId: string; durationMs: number };
  /** Sage holds an entity no longer. */
  huntPreventionEnded: { entityId: string };
  /** An entity entered salt, and left a footprint at `position`. */
  saltTriggered: { entityId: string; position: Position; itemId: string };
  /** An entity entered salt and left it untouched. */
  saltIgnored: { entityId: string; position: Position; itemId: string };
  /** The salt at `position` slowed an entity. */
  entitySlowed: { entityId: string; position: Position; durationMs: number };
  /** An entity is back at full speed. */
  entitySlowingEnded: { entityId: string; position: Position };
  /** A footprint is gone. */
  footprintFaded: { position: Position };
}

/** The `type` of an event. */
export type EventType = keyof EventFields;

/** Something that happened. `GameEvent<"torchLit">` is the event of one type. Later versions may add types. */
export type GameEvent<Type extends EventType = EventType> = {
  [Each in Type]: { readonly type: Each; readonly atMs: number } & Readonly<EventFields[Each]>;
}[Type];

/** Each member of the union `Event`, with these keys made optional. */
export type WithOptional<Event, Keys extends PropertyKey> = Event extends unknown
  ? Omit<Event, Keys> & Partial<Pick<Event, Keys & keyof Event>>
  : never;

/** The events that no player learns of, since their times would give an entity's kind away. */
export type SecretEventType = "huntPreventionStarted" | "huntPreventionEnded" | "cooldownEnded";

/** The events that every player learns of, with a `position` only for those who see it. */
export type PublicEventType =
  | "huntStarting"
  | "huntWarningStarted"
  | "huntStarted"
  | "huntEnded"
  | "entityRemoved"
  | "playerAdded"
  | "playerRemoved"
  | "playerDied";

/** The events whose `from` is only for the players who see that place too. */
export type MoveEventType = "playerMoved" | "monsterMoved" | "entityMoved" | "itemMoved";

/** An event less what one player cannot know. */
export type PlayerEvent =
  | GameEvent<Exclude<EventType, SecretEventType | PublicEventType | MoveEventType | "entitySpawned">>
  | WithOptional<GameEvent<PublicEventType>, "position">
  | WithOptional<GameEvent<MoveEventType>, "from">
  | Omit<GameEvent<"entitySpawned">, "kind">;
