import type { ConfigInput, Facing, GameMap, ItemInput, ItemType, Position, WithData } from "../../index.js";
import type { ScenarioModule } from "./module.js";

/** Where actors start. With none of `position`, `marker` and `room`: anywhere that a player can walk to. */
export interface Placement extends WithData {
  readonly id?: string;
  readonly kind: string;
  /** One by default, or one on each marker of the name `marker`. */
  readonly count?: number;
  readonly position?: Position;
  readonly marker?: string;
  readonly room?: string;
  readonly minDistanceTiles?: number;
}

export interface ScenarioMonster extends Placement {
  readonly alerted?: boolean;
  readonly pocketConsumable?: ItemInput | null;
  readonly hp?: number;
  readonly facing?: Facing;
  readonly patrol?: readonly Position[];
}

export interface ScenarioPlayer extends WithData {
  readonly id?: string;
  /** The name of a built-in bot, or of one that the scenario's module exports. */
  readonly bot: string;
  readonly position?: Position;
  readonly marker?: string;
  readonly loadout?: readonly ItemType[];
  readonly inventory?: readonly ItemInput[];
  readonly hp?: number;
  readonly sanity?: number;
  readonly leaveAtMs?: number;
}

/** A checked scenario with its map read and its defaults filled in. It is itself valid input for `parseScenario`. */
export interface Scenario extends WithData {
  readonly formatVersion: 1;
  readonly name: string;
  readonly description?: string;
  readonly map: GameMap;
  readonly depth: number;
  /** As it was written, so that a change to a kind still reaches the kinds that extend it. */
  readonly config: ConfigInput;
  /** The absolute path of a module with a ruleset, bots or metrics, or the module itself. */
  readonly module?: string | ScenarioModule;
  readonly players: readonly ScenarioPlayer[];
  readonly monsters: readonly ScenarioMonster[];
  readonly entities: readonly Placement[];
  readonly pace: {
    readonly thinkMs: number;
    readonly walkMetersPerSecond: number;
    readonly sneakMetersPerSecond: number;
  };
  readonly end: {
    readonly afterMs: number;
    readonly onFirstDeath: boolean;
    readonly onFirstEscape: boolean;
    /** Types of event, or announced names, any of which ends a run. */
    readonly onEvent?: string | readonly string[];
    /** With `false`, an exit marker lets nobody out, and only a ruleset does. */
    readonly atExit?: boolean;
  };
}
