import type { Position } from "../grid/position.js";
import type { Terrain } from "../grid/terrain.js";
import type { ItemType } from "./items.js";

/** Who holds an item. Neither id is there when it lies on the ground. */
export interface Holder {
  readonly playerId?: string;
  readonly monsterId?: string;
}

interface At {
  readonly position: Position;
}

interface OfPlayer {
  readonly playerId: string;
}

interface OfMonster extends At {
  readonly monsterId: string;
}

interface OfEntity {
  readonly entityId: string;
}

interface OfItem extends At, Holder {
  readonly itemId: string;
}

interface OfProtection extends At {
  readonly itemId: string;
  readonly itemType: ItemType;
}

interface Lasting {
  readonly durationMs: number;
}

interface Caused {
  /** The id of the actor who did it, or the name that the host gave. */
  readonly by?: string;
}

/** An event is plain JSON, so an unknown cause leaves no key. */
export function causedBy(by: string | undefined): Caused {
  return by === undefined ? {} : { by };
}

interface Hurt extends Caused {
  readonly amount: number;
  readonly hp: number;
}

/** `"witnesses"` are the event's player, and all who see its position. */
export type Audience = "nobody" | "player" | "witnesses" | "everyone";

/** The fields of each event, besides `type` and `atMs`. The reference page is made from these comments. */
export interface EventFields {
  /** The equipment phase is over, and time runs. */
  investigationStarted: object;
  /** `setConfig` was applied. */
  configChanged: object;
  /** The players went on to a new map. All else was left behind, without events of its own. */
  floorEntered: { readonly depth: number };
  /** An event of your own, from `announce`. `audience` says which players learn of it. */
  announced: {
    readonly name: string;
    readonly data?: unknown;
    readonly position?: Position;
    readonly playerId?: string;
    readonly audience: Audience;
  };
  /** A noise spread `volume` steps from here. */
  noiseEmitted: At & { readonly volume: number };
  /** An actor walked into a closed door. */
  doorOpened: At;
  /** A player closed a door. */
  doorClosed: At;
  /** `setTile` changed a tile. */
  tileChanged: At & { readonly terrain: Terrain };
  /** A room's switch was flipped. */
  roomLightChanged: { readonly roomId: string; readonly on: boolean };
  /** The host made, moved or changed a light. */
  lightSet: At & { readonly lightId: string };
  /** The host removed a light, or its holder died or left. */
  lightRemoved: At & { readonly lightId: string };

  /** A player joined. */
  playerAdded: OfPlayer & At;
  /** A player left, with all that they carried. */
  playerRemoved: OfPlayer & At;
  /** `updatePlayer` was applied. */
  playerUpdated: OfPlayer & At;
  /** A player walked or was teleported. */
  playerMoved: OfPlayer & At & { readonly from: Position };
  /** A player struck the monster at `position`. */
  playerAttacked: OfPlayer & OfMonster;
  /** A player lost `amount` hit points and has `hp` left. */
  playerDamaged: OfPlayer & At & Hurt;
  /** A player died. What they dropped follows. */
  playerDied: OfPlayer & At & Caused;
  /** A hunter detected a player for the first time in this hunt. */
  playerDetected: OfPlayer & OfEntity;
  /** A player chose their protection items. */
  loadoutSelected: OfPlayer;

  /** A monster appeared. */
  monsterSpawned: OfMonster & { readonly kind: string };
  /** A monster that was calm has a trail. */
  monsterAlerted: OfMonster;
  /** A monster gave up its trail. */
  monsterCalmed: OfMonster;
  /** A monster walked or was teleported. */
  monsterMoved: OfMonster & { readonly from: Position };
  /** The monster at `position` struck a player. */
  monsterAttacked: OfMonster & OfPlayer;
  /** A monster lost `amount` hit points and has `hp` left. */
  monsterDamaged: OfMonster & Hurt;
  /** A monster died. What it dropped follows. */
  monsterDied: OfMonster & Caused & { readonly kind: string };
  /** The host removed a monster, and its pocket with it. */
  monsterRemoved: OfMonster;

  /** A player or a monster lit a torch. */
  torchLit: OfItem;
  /** A player put out a torch. */
  torchDoused: OfItem;
  /** A torch used the last of its fuel and is gone. */
  torchBurnedOut: OfItem;
  /** The host made an item. */
  itemAdded: OfItem;
  /** The host removed an item. `itemType` is there for a protection item. */
  itemRemoved: OfItem & { readonly itemType?: ItemType };
  /** An item fell to the ground from its holder. */
  itemDropped: OfItem;
  /** An item was pushed out of a wall, window or closed door. `itemType` is there for a protection item. */
  itemMoved: At & { readonly itemId: string; readonly from: Position; readonly itemType?: ItemType };
  /** A player took an item from `position`. `itemType` is there for a protection item. */
  itemPickedUp: OfItem & { readonly itemType?: ItemType };

  /** An entity appeared. */
  entitySpawned: OfEntity & At & { readonly kind: string };
  /** An entity moved along a straight line or was teleported. */
  entityMoved: OfEntity & At & { readonly from: Position };
  /** The host removed an entity. */
  entityRemoved: OfEntity & At;
  /** An entity attempts a hunt. `huntPrevented` or `huntWarningStarted` follows. */
  huntStarting: OfEntity & At;
  /** Nothing stopped the attempt, and the entity stands still before it hunts. */
  huntWarningStarted: OfEntity & At;
  /** The warning is over, and the entity hunts. */
  huntStarted: OfEntity & At;
  /** A hunt ran out or ended in a kill, or the host ended it or its warning. The cooldown begins. */
  huntEnded: OfEntity & At;
  /** An attempt or a warning was stopped. For a crucifix, the item, its position and its charges are there. */
  huntPrevented: OfEntity & {
    readonly by: "crucifix" | "sage";
    readonly itemId?: string;
    readonly position?: Position;
    readonly chargesRemaining?: number;
  };
  /** An entity has rested and is idle. */
  cooldownEnded: OfEntity;

  /** A player placed a crucifix or salt. */
  protectionItemPlaced: OfProtection & OfPlayer;
  /** An item spent one charge. */
  chargeConsumed: OfProtection & { readonly chargesRemaining: number };
  /** An item spent its last charge and is gone. */
  protectionItemDepleted: OfProtection;
  /** Sage was used here. */
  smokeReleased: At & Lasting;
  /** The smoke is gone. */
  smokeCleared: At;
  /** Sage blinded a hunter. */
  entityBlinded: OfEntity & Lasting;
  /** An entity sees again. */
  entityBlindnessEnded: OfEntity;
  /** Sage holds an entity from starting a hunt. */
  huntPreventionStarted: OfEntity & Lasting;
  /** Sage holds an entity no longer. */
  huntPreventionEnded: OfEntity;
  /** An entity entered salt, and left a footprint at `position`. */
  saltTriggered: OfEntity & At & { readonly itemId: string };
  /** An entity entered salt and left it untouched. */
  saltIgnored: OfEntity & At & { readonly itemId: string };
  /** The salt at `position` slowed an entity. */
  entitySlowed: OfEntity & At & Lasting;
  /** An entity is back at full speed. */
  entitySlowingEnded: OfEntity & At;
  /** A footprint is gone. */
  footprintFaded: At;
}

export type EventType = keyof EventFields;

/** Something that happened. `GameEvent<"torchLit">` is the event of one type. Later versions may add types. */
export type GameEvent<Type extends EventType = EventType> = {
  [Each in Type]: { readonly type: Each; readonly atMs: number } & EventFields[Each];
}[Type];

type Optional<Event, Keys extends PropertyKey> = Event extends unknown
  ? Omit<Event, Keys> & Partial<Pick<Event, Keys & keyof Event>>
  : never;

/** These would give an entity's kind away. */
export type SecretEventType = "huntPreventionStarted" | "huntPreventionEnded" | "cooldownEnded";

/** Known to all, but their place only to those who see it. */
export type PublicEventType =
  | "huntStarting"
  | "huntWarningStarted"
  | "huntStarted"
  | "huntEnded"
  | "entityRemoved"
  | "playerAdded"
  | "playerRemoved"
  | "playerDied";

type MoveEventType = "playerMoved" | "monsterMoved" | "entityMoved" | "itemMoved";

/** An event less what one player cannot know. */
export type PlayerEvent =
  | GameEvent<Exclude<EventType, SecretEventType | PublicEventType | MoveEventType | "entitySpawned">>
  | Optional<GameEvent<PublicEventType>, "position">
  | Optional<GameEvent<MoveEventType>, "from">
  | Omit<GameEvent<"entitySpawned">, "kind">;
