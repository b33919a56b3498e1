import type { Terrain } from "../../index.js";
import { editDistance, show } from "../../kernel/text.js";
import { invalidMap, type Place } from "../fault.js";
import { flagOf, type Labels, type LayerHeading, type Property, propertyOf, withMembers } from "./model.js";

const WORDS_OF_COLLISION = ["collision", "collide", "collider", "collidable"];

/** These say what a thing does to a body, where `wall` may only say what it looks like. */
const WORDS_OF_BLOCKING = [...WORDS_OF_COLLISION, "solid", "obstacle", "blocked", "impassable"];

const WORDS_OF_TERRAIN: Readonly<Record<Terrain, readonly string[]>> = {
  wall: ["wall", ...WORDS_OF_BLOCKING],
  closedDoor: ["door", "closeddoor", "doorclosed"],
  openDoor: ["opendoor", "dooropen"],
  lockedDoor: ["lockeddoor", "doorlocked"],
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
  player: [
    "spawn",
    "spawnpoint",
    "start",
    "startpoint",
    "startposition",
    "startingpoint",
    "startingposition",
    "entrance",
  ],
  exit: ["goal", "finish", "end"],
};

/** Parts of a name that add nothing to its meaning: "Level End" and "Finish Line" are both an exit. */
const FILLER = /^(?:the|level|map|main)|(?:ing)?(?:point|position|location|spot|area|zone|line|here)?$/g;

/**
 * These are one typo away from a word for terrain,
 * but are real words that a designer may mean, so they are no error.
 */
const WORDS_OF_THEIR_OWN = new Set(
  "blocker collided doom flood flour slid sold solide solido wail wald wale walk well widow will".split(" "),
);

/** Things that stand on less ground than their pictures cover, even where those touch. */
const UPRIGHT_ART = /(?:(?<!s)tree|bush|bushe|plant|pillar|column|statue|lamp)$|^tree/;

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

/** The class, the name, and the names of those of its properties that are switched on. */
function claimsOf(labels: Labels, properties: readonly Property[]): string[] {
  const flags = properties.filter(([, value]) => flagOf(value, labels));
  return [...wordsOf(labels), ...flags.map(([name]) => wordOf(name))];
}

export function terrainNamed(label: string): Terrain | undefined {
  return TERRAIN_OF_WORD.get(wordOf(label));
}

/** The terrains that a tile, object or layer claims to be. A door, for one, often claims to collide as well. */
export function terrainsOf(labels: Labels, place: Place): Terrain[] {
  const properties = withMembers(labels.properties);
  const claimed = claimsOf(labels, properties).flatMap((word) => TERRAIN_OF_WORD.get(word) ?? []);
  const barred = passageFlagsOf(labels, properties).includes(false);
  return [...statedTerrain(propertyOf(properties, "terrain"), place), ...claimed, ...(barred ? ["wall" as const] : [])];
}

function passageFlagsOf(labels: Labels, properties: readonly Property[]): (boolean | undefined)[] {
  return ["walkable", "passable"].map((name) => flagOf(propertyOf(properties, name), labels));
}

/** Whether the labels say that a thing stops a body, or that it does not, as `collides: false` does. */
export function blocksOf(labels: Labels): boolean | undefined {
  const properties = withMembers(labels.properties);
  const passage = passageFlagsOf(labels, properties);
  const isBlocking = (word: string): boolean => WORDS_OF_BLOCKING.includes(word);
  if (passage.includes(false) || claimsOf(labels, properties).some(isBlocking)) return true;
  const isDenied = properties.some(([name, value]) => flagOf(value, labels) === false && isBlocking(wordOf(name)));
  return isDenied || passage.includes(true) ? false : undefined;
}

export function namesCollisions(labels: Labels): boolean {
  return wordsOf(labels).some((word) => WORDS_OF_COLLISION.includes(word));
}

export function namesUprightArt(label: string): boolean {
  return UPRIGHT_ART.test(wordOf(label));
}

/** The same word for layers that do one job on different floors, such as `Cellar walls` and `Walls_2F`. */
export function purposeOf(layerName: string): string {
  const word = wordOf(layerName);
  return /colli|wall/.exec(word)?.[0] ?? word;
}

/** The property `terrain` is often the game's own, as in `grass`, so only a near miss is a fault. */
function statedTerrain(stated: unknown, place: Place): Terrain[] {
  if (typeof stated !== "string") return [];
  const typed = wordOf(stated);
  const terrain = TERRAIN_OF_WORD.get(typed);
  if (terrain !== undefined) return [terrain];
  const meant = [...TERRAIN_OF_WORD].find(([word]) => isMisspelling(typed, word))?.[1];
  if (meant === undefined) return [];
  const fix = `Did you mean ${show(meant)}? If the word is your game's own, rename it or the property.`;
  throw invalidMap(place, `the property terrain is ${show(stated)}. ${fix}`);
}

/** A typo is seldom in the first letter, so `hall` and `moor` do not count as misspellings of `wall` and `door`. */
function isMisspelling(typed: string, word: string): boolean {
  return typed[0] === word[0] && !WORDS_OF_THEIR_OWN.has(typed) && editDistance(typed, word) === 1;
}

export function hasFlag(labels: Labels, name: "open" | "locked"): boolean {
  return flagOf(propertyOf(withMembers(labels.properties), name), labels) === true;
}

/** The layer, then the groups around it from the inside out. */
export function lineageOf(layer: LayerHeading): Labels[] {
  return [...layer.groups, layer].reverse();
}

/** `player` or `exit`, if the labels are one of the usual ways to say so. */
export function markerRoleOf(labels: Labels): string | undefined {
  const words = wordsOf(labels);
  const vague = words.flatMap((word) => MARKER_OF_VAGUE_WORD.get(word) ?? []).at(0);
  const agrees = (word: string): boolean =>
    [word, word.replace(FILLER, "")].some(
      (form) => (MARKER_OF_VAGUE_WORD.get(form) ?? MARKER_OF_WORD.get(form)) === vague,
    );
  return plainMarkerRoleOf(labels) ?? (words.every(agrees) ? vague : undefined);
}

/** `player` or `exit`, if an object of this name may have become that marker. */
export function markerRoleOfName(name: string): string | undefined {
  return (
    markerRoleOf({ name, properties: {} }) ?? markerRoleOf({ name: wordOf(name).replace(FILLER, ""), properties: {} })
  );
}

export function plainMarkerRoleOf(labels: Labels): string | undefined {
  return wordsOf(labels).flatMap((word) => MARKER_OF_WORD.get(word) ?? [])[0];
}

export function isRoomWord(label: string): boolean {
  return wordOf(label) === "room";
}

export function isRoom(labels: Labels): boolean {
  return claimsOf(labels, Object.entries(labels.properties)).includes("room");
}
