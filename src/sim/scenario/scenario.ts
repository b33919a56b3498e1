import type {
  ConfigInput,
  Facing,
  GameMap,
  ItemInput,
  ItemType,
  Marker,
  PatrolTile,
  Position,
  SetLightInput,
  WithData,
} from "../../index.js";
import type { BotOptions } from "../bots/bot.js";
import type { Objective } from "../bots/objective.js";
import type { ScenarioModule } from "./module.js";

/** A field that varies: each run draws one of the values, all with the same chance. */
export interface OneOf<Value> {
  readonly oneOf: readonly Value[];
}

/**
 * How many of a thing there are, and where they start. Without `position`, `marker` or `room`, they are scattered over
 * all tiles that a player can walk to.
 */
export interface Scatter {
  /** By default 1, or with `marker` one for each marker of that name. */
  readonly count?: number;
  readonly position?: Position;
  readonly marker?: string;
  readonly room?: string;
  /** The least straight distance from every player's start. */
  readonly minDistanceTiles?: number;
}

/** Monsters or entities of one kind. */
export interface Placement extends Scatter, WithData {
  readonly id?: string;
  /** With `oneOf`, all of the entry's actors have the kind that the run draws. */
  readonly kind: string | OneOf<string>;
}

/** Lights, with the fields of `setLight`. A light that has a `holder` needs no position. */
export interface ScenarioLight extends Scatter, Omit<SetLightInput, "id" | "position"> {
  readonly id?: string;
}

/** Items that lie on the ground at the start. */
export interface ScenarioItem extends Scatter {
  readonly item: ItemInput;
}

/** A bot with the options that differ from its defaults. */
export interface BotChoice {
  readonly name: string;
  readonly options?: BotOptions;
}

/** One of the maps that a run may draw. */
export interface MapChoice {
  /** The map's name in a run's `draws`: its file, its generator, or its path in the scenario. */
  readonly name: string;
  /** The map itself, or one sample of a generator's maps. */
  readonly map: GameMap;
  /** The generator, among the module's `maps`, that makes a new map for each run. */
  readonly generate?: string;
  /** The markers to add to each generated map. */
  readonly markers?: readonly Marker[];
}

/** An entry of a scenario's `monsters`. */
export interface ScenarioMonster extends Placement {
  readonly alerted?: boolean;
  readonly pocketConsumable?: ItemInput | null;
  readonly hp?: number;
  readonly facing?: Facing;
  /** The tiles of the monster's patrol, or the name of a marker with a `path`. */
  readonly patrol?: string | readonly PatrolTile[];
}

/** An entry of a scenario's `players`. */
export interface ScenarioPlayer extends WithData {
  readonly id?: string;
  /** A built-in bot, or one that the module exports. Only `explore` and `audit` work without a bot. */
  readonly bot?: string | BotChoice;
  /** Types of action that are refused to this player, whatever their bot. */
  readonly forbid?: readonly string[];
  /** Whether the player's bot gets the floor's map, as `context.map`. */
  readonly knowsMap?: boolean;
  readonly position?: Position;
  readonly marker?: string;
  readonly loadout?: readonly ItemType[];
  readonly inventory?: readonly ItemInput[];
  readonly hp?: number;
  readonly sanity?: number;
  readonly leaveAtMs?: number;
}

/** A choice that a player makes before a run, such as a loadout or a role. */
export interface ScenarioPick {
  readonly of: readonly unknown[];
  /** Makes the pick a list of up to this many values. Without `choose`, the pick is a single value. */
  readonly choose?: number;
  /** Whether the list may hold a value more than once. */
  readonly repeats?: boolean;
}

/** A checked scenario with its map read and its defaults filled in. It is itself valid input for `parseScenario`. */
export interface Scenario extends WithData {
  readonly formatVersion: 1;
  readonly name: string;
  readonly description?: string;
  /** The map. If each run draws its map, this is the first of the `mapChoices`. */
  readonly map: GameMap;
  /** The maps that a run draws from, with `oneOf` or `generate`. They are dropped if `map` is replaced. */
  readonly mapChoices?: readonly MapChoice[];
  readonly depth: number;
  /** The config without defaults filled in, so that a change to a kind still reaches the kinds that extend it. */
  readonly config: ConfigInput;
  /** The absolute path of a module with a ruleset, bots, metrics or maps, or the module itself. */
  readonly module?: string | ScenarioModule;
  readonly players: readonly ScenarioPlayer[];
  readonly monsters: readonly ScenarioMonster[];
  readonly entities: readonly Placement[];
  readonly lights?: readonly ScenarioLight[];
  readonly groundItems?: readonly ScenarioItem[];
  /** The picks that `audit` and `search` try, by their paths as in `changeScenario`. */
  readonly picks?: Readonly<Record<string, ScenarioPick>>;
  /** With a list, every objective in it must be met. */
  readonly objective?: Objective | readonly Objective[];
  readonly pace: {
    readonly thinkMs: number;
    /** The two speeds set the config's `pace` knobs of the same names. */
    readonly walkMetersPerSecond?: number;
    readonly sneakMetersPerSecond?: number;
  };
  readonly end: {
    readonly afterMs: number;
    readonly onFirstDeath: boolean;
    readonly onFirstEscape: boolean;
    /** Types of event, or announced names, any of which ends a run. */
    readonly onEvent?: string | readonly string[];
    /** With `false`, reaching an exit marker does nothing, and only a ruleset can let a player escape. */
    readonly atExit?: boolean;
  };
}

export function botOf({ bot = "nobody" }: ScenarioPlayer): BotChoice {
  return typeof bot === "string" ? { name: bot } : bot;
}

export function objectivesOf({ objective = [] }: Scenario): Objective[] {
  return [objective].flat();
}

/** The kinds that an entry may have. */
export function kindsOf({ kind }: Placement): readonly string[] {
  return typeof kind === "string" ? [kind] : kind.oneOf;
}

/** The prefix of a path that changes every player, for `changeScenario`. */
export function everyPlayer({ players }: Scenario): string {
  return players.length === 1 ? "players.0" : "players.*";
}

/** The config of a run. Pace is always enforced, and a bot can save up no more than one thought's time. */
export function playedConfig({ config, pace: { thinkMs, ...speeds } }: Scenario): ConfigInput {
  return { ...config, pace: { ...config.pace, ...speeds, enabled: true, burstMs: thinkMs } };
}
