import type { Facing } from "../grid/cone.js";
import type { Position } from "../grid/position.js";
import type { WithData } from "../kernel/data.js";
import type { RandomStream } from "../kernel/random.js";
import type { Item, LoadoutItem } from "./items.js";

/** Who moves an actor: the library, or the host's own AI and physics. */
export type Control = "auto" | "host";

/** One player, monster or entity. */
export type ActorId = { readonly playerId: string } | { readonly monsterId: string } | { readonly entityId: string };

/** A player, living or dead. */
export interface Player extends WithData {
  readonly id: string;
  readonly position: Position;
  readonly hp: number;
  readonly alive: boolean;
  /** 0 to 100. */
  readonly sanity: number;
  readonly inventory: readonly Item[];
  readonly loadout: readonly LoadoutItem[];
  readonly sneaking: boolean;
  readonly uvLight: boolean;
  readonly electronics: boolean;
  readonly speaking: boolean;
  /** The host's figure for the light where the player stands. With `null`, the map's counts. */
  readonly brightness: number | null;
  /** Only `updatePlayer` turns a player. Without it they face east, and a cone that they hold points where they walk. */
  readonly facing?: Facing;
  /** The host's word that they are in a hiding spot. */
  readonly hidden?: boolean;
  /** What their paced actions have used up. It is absent while they have it all. */
  readonly pace?: Pace;
}

/** What a player has used of their pace. Each field is absent while it counts for nothing. */
export interface Pace {
  /** The time of walking that the clock has not yet given back. */
  readonly usedMs?: number;
  /** What is left of the step that the host's last turn granted, whatever `usedMs` says. */
  readonly stepTiles?: number;
  /** The types of the once-a-turn actions that they have done in this turn. */
  readonly spent?: readonly string[];
  /** In the equipment phase: the time since the first of those. */
  readonly waitedMs?: number;
  /** They have walked on their present tile without sneaking, so their step off it is heard. */
  readonly hurried?: boolean;
}

/** One tile of a patrol, at which the monster may stop. */
export interface PatrolTile extends Position {
  /** The turns for which it stands here before it goes on, whatever its speed. */
  readonly waitTurns?: number;
  /** The way that it looks while it is here. */
  readonly facing?: Facing;
}

/** A body on a tile that acts in turns and may carry a torch. */
export interface Monster extends WithData {
  readonly id: string;
  readonly kind: string;
  readonly control: Control;
  /** Always the centre of a tile. */
  readonly position: Position;
  readonly hp: number;
  readonly alerted: boolean;
  /** The end of its trail: the tile where it last saw or heard something. */
  readonly lastKnownPosition: Position | null;
  /** The age of the trail, in the monster's own turns. */
  readonly trailTurns: number;
  /** It was hurt or spawned alerted, so it is hostile even if its kind is peaceful. */
  readonly provoked: boolean;
  readonly pocketConsumable: Item | null;
  readonly random: RandomStream;
  /** Without it, it faces east. */
  readonly facing?: Facing;
  /** The tiles that it walks round while it is calm. One tile is a post. */
  readonly patrol?: readonly PatrolTile[];
  /** The place in `patrol` of the tile that it is heading for, or waiting at. */
  readonly patrolIndex?: number;
  /** What is left of its wait at that tile. It may hold a fraction, at speeds other than 1. */
  readonly waitTurnsLeft?: number;
  /** The tile that it walks to and stands on, whatever it senses. */
  readonly goal?: Position;
  /** While it is drawn off its post: the way that it will look when it is back. */
  readonly postFacing?: Facing;
  /** The door that it opened with its last act. Nobody can shut that until it has acted again. */
  readonly openedDoor?: Position;
  /** The acts in which a body has barred the way to its goal or patrol, since it last arrived somewhere. */
  readonly blockedActs?: number;
  /** It has changed places with a comrade, which counts as the step of its next act. */
  readonly gaveWay?: boolean;
}

/** An entity goes through these in order, and from its cooldown back to idle. */
export type HuntPhase = "idle" | "warning" | "hunting" | "cooldown";

/** What an entity knows during one hunt. */
export interface Hunt {
  readonly startedAtMs: number;
  readonly searchesHidingSpots: boolean;
  /** The players that it detects now, and those that it watched go into hiding. */
  readonly trackedPlayerIds: readonly string[];
  /** The players that it has detected at any time in this hunt. */
  readonly detectedPlayerIds: readonly string[];
}

/** Where an auto entity is going, and why. */
export interface Errand {
  readonly purpose: "roam" | "chase" | "return";
  readonly destination: Position;
  /** The end of the straight stretch that it is on. */
  readonly waypoint: Position | null;
}

/** Read its status with `entityStatus`. A deadline is `null` unless its timer is running. */
export interface Entity extends WithData {
  readonly id: string;
  readonly kind: string;
  readonly control: Control;
  readonly position: Position;
  /** The centre of its roaming and searching. */
  readonly home: Position;
  /** The host's figure for the light where the entity stands. With `null`, the map's counts. */
  readonly brightness: number | null;
  readonly huntPhase: HuntPhase;
  readonly phaseUntilMs: number | null;
  readonly heldUntilMs: number | null;
  readonly blindUntilMs: number | null;
  readonly slowedUntilMs: number | null;
  readonly hunt: Hunt | null;
  readonly errand: Errand | null;
  readonly random: RandomStream;
  /** The room that it roams, in place of the range round its home. */
  readonly roomId?: string;
  /** Multiplies each of its speeds. */
  readonly speedFactor?: number;
  /** With `false`, no player sees it. */
  readonly visible?: boolean;
  /** The players whom the host judges to be in its sight and range. */
  readonly detects?: readonly string[];
  /** The door that it opened on the last tick. Nobody can shut that until the next. */
  readonly openedDoor?: Position;
}
