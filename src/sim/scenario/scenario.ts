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

/** Each run draws one of these, all with the same chance. */
export interface OneOf<Value> {
  readonly oneOf: readonly Value[];
}

/** How many of a thing there are, and where. With none of `position`, `marker` and `room`: anywhere that a player can walk to. */
export interface Scatter {
  /** One by default, or one on each marker of the name `marker`. */
  readonly count?: number;
  readonly position?: Position;
  readonly marker?: string;
  readonly room?: string;
  readonly minDistanceTiles?: number;
}

/** Monsters or entities of one kind. */
export interface Placement extends Scatter, WithData {
  readonly id?: string;
  /** With `oneOf`, all of the entry's actors have the kind that the run draws. */
  readonly kind: string | OneOf<string>;
}

/** Lights, as for `setLight`. One that has a `holder` needs no place. */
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
  /** What a run's `draws` call it: its file, its generator, or its path in the scenario. */
  readonly name: string;
  /** Of a generator, a sample. */
  readonly map: GameMap;
  /** The name of one of the module's `maps`, which makes each run's. */
  readonly generate?: string;
  /** Those to add to each generated map. */
  readonly markers?: readonly Marker[];
}

/** An entry of a scenario's `monsters`. */
export interface ScenarioMonster extends Placement {
  readonly alerted?: boolean;
  readonly pocketConsumable?: ItemInput | null;
  readonly hp?: number;
  readonly facing?: Facing;
  /** Its tiles, or the name of a marker with a `path`. */
  readonly patrol?: string | readonly PatrolTile[];
}

/** An entry of a scenario's `players`. */
export interface ScenarioPlayer extends WithData {
  readonly id?: string;
  /** A built-in bot, or one that the scenario's module exports. Only `explore`, `learn` and `audit` can do without. */
  readonly bot?: string | BotChoice;
  /** Types of action that are refused to this player, whatever their bot. */
  readonly forbid?: readonly string[];
  /** Whether their bot gets the floor's plan, as `context.map`. */
  readonly knowsMap?: boolean;
  readonly position?: Position;
  readonly marker?: string;
  readonly loadout?: readonly ItemType[];
  readonly inventory?: readonly ItemInput[];
  readonly hp?: number;
  readonly sanity?: number;
  readonly leaveAtMs?: number;
}

/** What a player chooses before a run. */
export interface ScenarioPick {
  readonly of: readonly unknown[];
  /** The most values that go into a list. Without it, exactly one is chosen, and is not in a list. */
  readonly choose?: number;
  /** Whether the list may hold a value more than once. */
  readonly repeats?: boolean;
}

/** A checked scenario with its map read and its defaults filled in. It is itself valid input for `parseScenario`. */
export interface Scenario extends WithData {
  readonly formatVersion: 1;
  readonly name: string;
  readonly description?: string;
  /** Where runs draw their map, that of the first of the `mapChoices`. */
  readonly map: GameMap;
  /** Only for a map with `oneOf` or `generate`. They count for as long as `map` is the first one's. */
  readonly mapChoices?: readonly MapChoice[];
  readonly depth: number;
  /** As it was written, so that a change to a kind still reaches the kinds that extend it. */
  readonly config: ConfigInput;
  /** The absolute path of a module with a ruleset, bots, metrics or maps, or the module itself. */
  readonly module?: string | ScenarioModule;
  readonly players: readonly ScenarioPlayer[];
  readonly monsters: readonly ScenarioMonster[];
  readonly entities: readonly Placement[];
  readonly lights?: readonly ScenarioLight[];
  readonly groundItems?: readonly ScenarioItem[];
  /** By path, as for `changeScenario`. `audit` and `search` try them. */
  readonly picks?: Readonly<Record<string, ScenarioPick>>;
  /** A list means all of them. */
  readonly objective?: Objective | readonly Objective[];
  readonly pace: {
    readonly thinkMs: number;
    /** These two set the knobs of the same name. */
    readonly walkMetersPerSecond?: number;
    readonly sneakMetersPerSecond?: number;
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

/** The start of a path that changes every player. */
export function everyPlayer({ players }: Scenario): string {
  return players.length === 1 ? "players.0" : "players.*";
}

/** The config of a scenario's games. Bots are always paced, and each thought's time is all that they have in hand. */
export function playedConfig({ config, pace: { thinkMs, ...speeds } }: Scenario): ConfigInput {
  return { ...config, pace: { ...config.pace, ...speeds, enabled: true, burstMs: thinkMs } };
}
