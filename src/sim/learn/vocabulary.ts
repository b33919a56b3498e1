import { flatPositionOf } from "../../grid/position.js";
import type { Data } from "../../index.js";
import { isRecord } from "../../kernel/json.js";
import { nameOf } from "../../moves/index.js";
import type { Situation } from "../policy/knowledge.js";
import { type Option, positionIn, type Standpoint } from "../policy/options.js";
import { EACH, type Sense, senseNamed } from "../policy/senses.js";
import { cellsOf, entryKey, thingsNamed } from "../policy/things.js";

// The senses that a game's views offer. The learner builds its rules from these, and knows no name in advance.

/** Senses in the order in which they were found. A sense keeps its index, so that old decisions can still be read. */
export interface SenseList {
  readonly indexes: Map<string, number>;
  readonly senses: Sense[];
}

export interface Vocabulary {
  /** The names of the things that any decision has shown. */
  readonly things: Set<string>;
  /** For a rule's `when`. */
  readonly ofStandpoints: SenseList;
  /** By verb, for a rule's `per`. */
  readonly ofOptions: Map<string, SenseList>;
  /** By verb and then by their JSON, for a rule's `input`. */
  readonly inputs: Map<string, Map<string, Data>>;
}

/** Every decision that is learned from reads all of a list, so the lists' length bounds the time that learning takes. */
const MOST_SENSES = { plain: 192, obscure: 144 };
const MOST_THINGS = 40;
const MOST_INPUTS = 24;
/** Only the first entries of a list are searched for names. */
const MOST_ENTRIES = 12;
const DEEPEST = 5;
/** A text of the view that is a name, and not a message or a drawing. */
const WORD = /^[\p{L}\p{N}_-]{1,24}$/u;
/** The fields that say where a thing is or which it is, and nothing about it. */
const LABELS = ["x", "y", "z", "id"];

export function emptyVocabulary(): Vocabulary {
  return { things: new Set(), ofStandpoints: emptyList(), ofOptions: new Map(), inputs: new Map() };
}

function emptyList(): SenseList {
  return { indexes: new Map(), senses: [] };
}

/** Adds the names that one decision shows. The most general come first, since the lists may fill up. */
export function addNames(
  vocabulary: Vocabulary,
  verb: string,
  standpoint: Standpoint,
  options: readonly Option[],
): void {
  const { situation, done } = standpoint;
  const { view } = situation;
  const { numbers, ofPlaced, places } = namesInCustom(situation);
  for (const name of [...namesOfThings(situation), ...places])
    if (vocabulary.things.size < MOST_THINGS && thingsNamed(situation, name).length > 0) vocabulary.things.add(name);
  const things = [...vocabulary.things];
  const { subsets, amounts } = fieldsOf(situation, things);
  const each = (words: string[], names: readonly string[]): string[] =>
    words.flatMap((word) => names.map((name) => `${word}.${name}`));
  const hasShadows = new Set(view.tiles.map(({ brightness }) => brightness > 0)).size > 1;
  const ofTile = ["x", "y", ...(hasShadows ? ["lit"] : [])];

  addTo(vocabulary.ofStandpoints, [
    ...["hp", "seconds", "chased", "hunted", "objectiveMet", ...ofTile],
    ...(view.hunts.length > 0 ? ["sanity"] : []),
    ...each(["holds"], [...view.self.inventory, ...view.self.loadout].map(nameOf)),
    ...each(["did"], done),
    ...numbers.filter((name) => name.split(".").length <= 3),
    ...each(["distance", "count", "on", "beside"], things),
    ...each(["on", "best"], amounts),
    ...each(
      ["count"],
      subsets.filter((name) => name.endsWith("visited=false")),
    ),
    ...each(
      ["distance"],
      subsets.filter((name) => !name.endsWith("visited=false")),
    ),
    ...numbers,
  ]);

  const inputs = vocabulary.inputs.get(verb) ?? new Map<string, Data>();
  const fields = options.flatMap(({ input }) => Object.entries(kindOf(input, situation)));
  for (const [field, value] of options.length > 1 ? fields : [])
    if (inputs.size < MOST_INPUTS) inputs.set(JSON.stringify([field, value]), { [field]: value });
  vocabulary.inputs.set(verb, inputs);

  const keys = new Set(options.flatMap(({ input }) => Object.values(input).map(String)));
  const ofPlace = [
    ...["trodden", "range", ...ofTile],
    ...each(["distance", "on", "beside", "crowd"], things),
    ...each(["on", "crowd", "best"], amounts),
    ...each(["distance", "on"], subsets),
    ...each(
      ["near", "inLine"],
      things.filter((name) => /^(monsters|entities|custom)/.test(name)),
    ),
  ];
  const ofOptions = vocabulary.ofOptions.get(verb) ?? emptyList();
  addTo(ofOptions, [
    ...fields.flatMap(([field, value]) => (typeof value === "number" ? `choice.${field}` : [])),
    ...[...numbers, ...ofPlaced].flatMap((name) => {
      const path = name.split(".");
      const index = path.findLastIndex((key, depth) => depth > 0 && keys.has(key));
      return index < 0 ? [] : path.with(index, EACH).join(".");
    }),
    // A number that is one of the choices may name it, as the lane that is under attack does.
    ...numbers
      .filter((name) => keys.size > 1 && name.split(".").length <= 3 && keys.has(String(senseNamed(name)(standpoint))))
      .map((name) => `${name}.${EACH}`),
    ...(options.some(({ place }) => place) ? ofPlace : []),
  ]);
  vocabulary.ofOptions.set(verb, ofOptions);
}

/** The fields of an input that say what to do. Ids and positions would mean nothing in another run. */
export function kindOf(input: Data, { view }: Pick<Situation, "view">): Data {
  const items = [...view.self.inventory, ...view.groundItems.map(({ item }) => item)];
  const isId = (value: unknown): boolean => [...view.monsters, ...items].some(({ id }) => id === value);
  return Object.fromEntries(
    Object.entries(input).filter(([field, value]) => !LABELS.includes(field) && !isRecord(value) && !isId(value)),
  );
}

/** 0 for the senses that a player would think of first, and more for those that are likelier to fit by chance. */
export function obscurityOf(sense: string): number {
  const isIndirect = /^(near|inLine|crowd|best)\.|^(range|trodden|seconds)$|^(?!distance)\w+\.unseen|:(?!visited)\w+=/;
  return (
    Number(!/^(distance|on|holds|count|custom|choice|did)\.|^(hp|objectiveMet|hunted|lit)$/.test(sense)) +
    Number(isIndirect.test(sense))
  );
}

function addTo({ indexes, senses }: SenseList, names: readonly string[]): void {
  for (const name of names) {
    if (indexes.has(name) || senses.length >= (obscurityOf(name) === 0 ? MOST_SENSES.plain : MOST_SENSES.obscure))
      continue;
    indexes.set(name, senses.push(senseNamed(name)) - 1);
  }
}

function namesOfThings(situation: Situation): string[] {
  const { view, known, mapSize = { width: 0, height: 0 } } = situation;
  const kinds = new Set(view.monsters.map(({ kind }) => `monsters.${kind}`));
  const landmarks = known.landmarks.map(({ name }) => name).filter((name) => name !== "markers.player");
  const isPartlyUnseen = thingsNamed(situation, "unseen").some(({ x, y }) => x < mapSize.width && y < mapSize.height);
  const actors = [...(kinds.size > 1 ? ["monsters"] : []), ...kinds, "entities", "players"];
  return [...new Set([...landmarks, ...actors, ...(isPartlyUnseen ? ["unseen"] : [])])].filter(
    (name) => !/[:=]/.test(name),
  );
}

/** The names of the things' subsets, such as those that are lit, and of the things counted by one of their numbers. */
function fieldsOf(situation: Situation, things: readonly string[]): { subsets: string[]; amounts: string[] } {
  const [subsets, amounts] = [new Set<string>(), new Set<string>()];
  for (const name of things) {
    const all = thingsNamed(situation, name);
    for (const [field, value] of all.flatMap(({ fields }) => Object.entries(fields))) {
      if (LABELS.includes(field) || !WORD.test(field) || typeof value === "object") continue;
      if (name.startsWith("monsters") && field !== "hp" && field !== "alerted") continue;
      if (typeof value === "number") amounts.add(`${name}:${field}`);
      const isCategory =
        typeof value === "number"
          ? Number.isInteger(value) && value <= 5 && field !== "hp"
          : /^[^:=]{1,24}$/.test(value);
      const tellsApart = all.some(({ fields }) => Reflect.get(fields, field) !== value);
      if (isCategory && (tellsApart || field === "visited") && !(field === "visited" && value))
        subsets.add(`${name}:${field}=${value}`);
    }
  }
  return { subsets: [...subsets], amounts: [...amounts] };
}

/** The paths of the numbers in `view.custom`, which name each entry of a list, and of its places, which pass through lists. */
function namesInCustom(situation: Situation): Record<"numbers" | "ofPlaced" | "places", string[]> {
  const [numbers, ofPlaced, places] = [new Set<string>(), new Set<string>(), new Set<string>()];
  const visit = (value: unknown, number: string, place: string, depth: number, into: Set<string>): void => {
    const name = typeof value === "string" ? WORD.test(value) && `${number}.${value}` : !isRecord(value) && number;
    if (name && depth > 0) into.add(name);
    if (depth >= DEEPEST) return;
    const isGrid = cellsOf(situation, value) !== undefined;
    if (isGrid || (flatPositionOf(value) && !/facing|direction|heading|velocity/i.test(place))) places.add(place);
    if (Array.isArray(value) && !(isGrid && typeof value[0] !== "number" && value[0]?.length > 1)) {
      for (const [index, entry] of value.slice(0, MOST_ENTRIES).entries()) {
        // A condition tells a thing that has a place by where it is, and not by its index.
        const isPlaced = isRecord(entry) && positionIn(entry) !== undefined;
        if (typeof entry !== "number" && !isPlaced) visit(entry, number, place, depth + 1, into);
        visit(entry, `${number}.${entryKey(entry, index)}`, place, depth + 1, isPlaced ? ofPlaced : into);
      }
    } else if (isRecord(value)) {
      for (const [key, inner] of Object.entries(value))
        if (WORD.test(key) && !(into === ofPlaced && LABELS.includes(key)))
          visit(inner, `${number}.${key}`, `${place}.${key}`, depth + 1, into);
    }
  };
  visit(situation.view.custom, "custom", "custom", 0, numbers);
  return { numbers: [...numbers], ofPlaced: [...ofPlaced], places: [...places] };
}
