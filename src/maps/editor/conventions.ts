import type { Terrain } from "../../index.js";
import type { Labels, LayerHeading, Properties } from "./model.js";

const WORDS_OF_TERRAIN: Readonly<Record<Terrain, readonly string[]>> = {
  wall: ["wall", "collision", "collide", "collider", "collidable", "solid", "obstacle", "blocked", "impassable"],
  closedDoor: ["door", "closeddoor", "doorclosed"],
  openDoor: ["opendoor", "dooropen"],
  window: ["window"],
  hidingSpot: ["hidingspot", "hidingplace"],
  litFloor: ["litfloor"],
  floor: ["floor"],
};

const WORDS_OF_MARKER = {
  player: ["player", "playerstart", "playerspawn", "playerspawnpoint", "hero"],
  exit: ["exit", "levelexit", "stairsdown", "downstair"],
};

/** These count only with no other word beside them: a "goblin" of the class "spawn" is no player. */
const VAGUE_WORDS_OF_MARKER = {
  player: ["spawn", "spawnpoint", "start", "startpoint", "startposition", "entrance"],
  exit: ["goal", "finish", "end"],
};

const TERRAIN_OF_WORD = byWord(WORDS_OF_TERRAIN);
const MARKER_OF_WORD = byWord(WORDS_OF_MARKER);
const MARKER_OF_VAGUE_WORD = byWord(VAGUE_WORDS_OF_MARKER);

const LONGEST_WORD = 64;

function byWord<Meaning extends string>(words: Readonly<Record<Meaning, readonly string[]>>): Map<string, Meaning> {
  const meanings = Object.keys(words) as Meaning[];
  return new Map(meanings.flatMap((meaning) => words[meaning].map((word) => [word, meaning] as const)));
}

/** `Player_Start 2` as `playerstart`, and `WALLS` as `wall`. */
function wordOf(label: string): string {
  return label
    .slice(0, LONGEST_WORD)
    .normalize("NFKC")
    .toLowerCase()
    .replace(/[\s_.-]/g, "")
    .replace(/s?\d*$/, "");
}

function wordsOf({ className, name }: Labels): string[] {
  return [className, name].flatMap((label) => (label ? [wordOf(label)] : []));
}

/** Older editors keep every property as text. */
function flagOf(value: unknown): boolean | undefined {
  const text = typeof value === "object" ? "" : String(value).toLowerCase();
  if (text === "true" || text === "1") return true;
  return text === "false" || text === "0" ? false : undefined;
}

/** A property by its name in any letter case. One that is empty counts as not set. */
export function propertyOf(properties: Properties, name: string): unknown {
  const value = Object.entries(properties).find(([key]) => key.toLowerCase() === name)?.[1];
  return value === null || value === "" ? undefined : value;
}

/** The class, the name, and the names of the properties that are switched on. */
function claimsOf(labels: Labels): string[] {
  const flags = Object.keys(labels.properties).filter((key) => flagOf(labels.properties[key]));
  return [...wordsOf(labels), ...flags.map(wordOf)];
}

export function terrainNamed(label: string): Terrain | undefined {
  return TERRAIN_OF_WORD.get(wordOf(label));
}

/** The terrains that a tile, object or layer claims to be. A door, for one, often claims to collide as well. */
export function terrainsOf(labels: Labels): Terrain[] {
  const { properties } = labels;
  const stated = propertyOf(properties, "terrain");
  const claims = typeof stated === "string" ? [wordOf(stated), ...claimsOf(labels)] : claimsOf(labels);
  const terrains = claims.flatMap((word) => TERRAIN_OF_WORD.get(word) ?? []);
  const barred = ["walkable", "passable"].some((name) => flagOf(propertyOf(properties, name)) === false);
  return barred ? [...terrains, "wall"] : terrains;
}

export function isOpen({ properties }: Labels): boolean {
  return flagOf(propertyOf(properties, "open")) === true;
}

/** The layer, then the groups around it from the inside out. */
export function lineageOf(layer: LayerHeading): Labels[] {
  return [...layer.groups, layer].reverse();
}

/** `player` or `exit`, if the labels are one of the usual ways to say so. */
export function markerRoleOf(labels: Labels): string | undefined {
  const words = wordsOf(labels);
  const vague = words.map((word) => MARKER_OF_VAGUE_WORD.get(word));
  return plainMarkerRoleOf(labels) ?? (vague.every((role) => role === vague[0]) ? vague[0] : undefined);
}

export function plainMarkerRoleOf(labels: Labels): string | undefined {
  return wordsOf(labels).flatMap((word) => MARKER_OF_WORD.get(word) ?? [])[0];
}

export function isRoomWord(label: string): boolean {
  return wordOf(label) === "room";
}

export function isRoom(labels: Labels): boolean {
  return claimsOf(labels).includes("room");
}
