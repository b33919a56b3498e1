import type { Config } from "wardlight";
import type { Scene } from "../scenes/scene.js";

/** The values of knobs by their dotted names, such as `players.damage`. */
export type Settings = Readonly<Record<string, number>>;

/** The library reads these only as it makes a floor, a player, a monster or an item, and a game begins with that. */
const STOCK_READ_AT_START = [
  /^(players|monsters\.\w+)\.hp$/,
  /^monsters\.\w+\.torch\.(spawnChance|spawnChancePerDepth|startLitChance|bonusFuel)$/,
  /^torches\.(monsterFuel|playerFuel|maxSpawnDepth|calmRoomFactor)/,
  /^protection\.(slots|\w+\.charges)$/,
  /^sanity\.start$/,
];

export function needsRestart({ knobs: { readAtStart = [] } }: Scene, name: string): boolean {
  return readAtStart.includes(name) || STOCK_READ_AT_START.some((pattern) => pattern.test(name));
}

export function isInGroup(name: string, group: string): boolean {
  return name === group || name.startsWith(`${group}.`);
}

/** The knobs that the scene offers, as they stand in `config`. */
export function settingsOf({ knobs: { groups, unused } }: Scene, config: Config): Settings {
  const isIn = (name: string, list: readonly string[]): boolean => list.some((group) => isInGroup(name, group));
  return Object.fromEntries(numbersIn(config, []).filter(([name]) => isIn(name, groups) && !isIn(name, unused)));
}

/** Nothing where the knob is switched off, such as the torch of a wolf. */
export function settingOf(config: Config, name: string): number | undefined {
  const value = name.split(".").reduce<unknown>((group, key) => (isGroup(group) ? group[key] : undefined), config);
  return typeof value === "number" ? value : undefined;
}

/** Those of the settings that `config` has otherwise. */
export function changesFrom(config: Config, settings: Settings): [name: string, value: number][] {
  return Object.entries(settings).filter(([name, value]) => (settingOf(config, name) ?? value) !== value);
}

/** Throws a `WardlightError` for a value that is out of range, or in conflict with another. */
export function configWith(scene: Scene, settings: Settings, config = scene.config): Config {
  const changes = changesFrom(config, settings);
  return scene.rules.parseConfig(
    changes.reduce<unknown>((sum, [name, value]) => put(sum, name.split("."), value), config),
  );
}

function put(group: unknown, [key, ...rest]: readonly string[], value: number): unknown {
  return isGroup(group) ? { ...group, [key]: put(group[key], rest, value) } : value;
}

function numbersIn(value: unknown, path: readonly string[]): [name: string, value: number][] {
  if (typeof value === "number") return [[path.join("."), value]];
  return isGroup(value) ? Object.entries(value).flatMap(([key, inner]) => numbersIn(inner, [...path, key])) : [];
}

function isGroup(value: unknown): value is Readonly<Record<string, unknown>> {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}
