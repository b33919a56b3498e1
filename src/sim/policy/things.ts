import { flatPositionOf, tileKey, tileOf } from "../../grid/position.js";
import type { Position } from "../../index.js";
import { isRecord, own } from "../../kernel/json.js";
import { type Atlas, cellAt, SOLID, UNKNOWN } from "../bots/atlas.js";
import { atlasOf } from "../bots/tile-memory.js";
import type { Situation } from "./knowledge.js";

// A policy refers to whatever has a place by a name: "monsters", "markers.exit", or "custom.fires" for the positions at
// that path in `view.custom`. After a colon, "FIELD=VALUE" keeps only the things that have that value, and a bare
// "FIELD" makes each thing count for as much as that field says.

export interface Thing extends Position {
  /** What else the view says of it. A cell of a grid has only `value`. */
  readonly fields: object;
  /** How much it counts for in a sum. */
  readonly amount: number;
}

export const THING_GROUPS = [
  "markers",
  "items",
  "tiles",
  "rooms",
  "monsters",
  "entities",
  "players",
  "unseen",
  "custom",
];

const MOST_THINGS = 1024;
const NO_FIELDS = {};

const found = new WeakMap<Situation, Map<string, readonly Thing[]>>();
const frontiers = new WeakMap<Atlas, readonly Thing[]>();

export function thingsNamed(situation: Situation, name: string): readonly Thing[] {
  let byName = found.get(situation);
  if (byName === undefined) {
    byName = new Map();
    found.set(situation, byName);
  }
  let things = byName.get(name);
  if (things === undefined) {
    const [path, field, value] = name.split(/[:=]/);
    things = field === undefined ? thingsAt(situation, path) : byField(thingsNamed(situation, path), field, value);
    byName.set(name, things);
  }
  return things;
}

function byField(things: readonly Thing[], field: string, value: string | undefined): Thing[] {
  if (value !== undefined) return things.filter(({ fields }) => String(Reflect.get(fields, field)) === value);
  return things
    .map(({ x, y, fields }) => ({ x, y, fields, amount: Number(Reflect.get(fields, field)) }))
    .filter(({ amount }) => Number.isFinite(amount) && amount !== 0);
}

function thingsAt(situation: Situation, name: string): readonly Thing[] {
  const { view, known } = situation;
  const [group, ...path] = name.split(".");
  switch (group) {
    case "custom":
      return thingsIn(situation, view.custom, path, NO_FIELDS).slice(0, MOST_THINGS);
    case "monsters":
      return view.monsters
        .filter(({ kind }) => name === group || name === `monsters.${kind}`)
        .map((monster) => thingAt(monster.position, monster));
    case "entities":
    case "players":
      return view[group].filter(({ id }) => id !== view.self.id).map((actor) => thingAt(actor.position, actor));
    case "unseen":
      return frontierOf(atlasOf(known.seen));
    default:
      return known.landmarks
        .filter((landmark) => landmark.name === name || landmark.name.startsWith(`${name}.`))
        .map(({ position }) => thingAt(position, { visited: known.visited.includes(tileKey(tileOf(position))) }));
  }
}

function thingAt({ x, y }: Position, fields: object): Thing {
  return { x, y, fields, amount: 1 };
}

/** The path leads through every entry of a list. A position with no fields of its own has those of its `holder`. */
function thingsIn(situation: Situation, value: unknown, path: readonly string[], holder: object): Thing[] {
  const cells = path.length === 0 ? cellsOf(situation, value) : undefined;
  if (cells) return cells;
  if (Array.isArray(value)) return value.flatMap((entry) => thingsIn(situation, entry, path, NO_FIELDS));
  if (!isRecord(value)) return [];
  if (path.length > 0) return thingsIn(situation, own(value, path[0]), path.slice(1), value);
  const position = flatPositionOf(value);
  return position ? [thingAt(position, Object.keys(value).length > 2 ? value : holder)] : [];
}

/** The cells of a value that has one for each tile, other than those that are 0, false or empty. */
export function cellsOf(situation: Situation, value: unknown): Thing[] | undefined {
  const rows = Array.isArray(value) ? rowsOf(situation, value) : undefined;
  if (rows === undefined) return undefined;
  // A single row or column is taken to run through the player's own tile.
  const here = tileOf(situation.view.self.position);
  const cells: Thing[] = [];
  for (const [y, row] of rows.entries()) {
    for (let x = 0; x < row.length; x++) {
      const position = { x: row.length === 1 ? here.x : x, y: rows.length === 1 ? here.y : y };
      if (row[x]) cells.push(thingAt(position, { value: row[x] }));
    }
  }
  return cells;
}

function rowsOf({ mapSize }: Situation, list: readonly unknown[]): readonly ArrayLike<unknown>[] | undefined {
  const { width = 0, height = 0 } = mapSize ?? {};
  const [first] = list;
  if (Array.isArray(first)) return isRecord(first[0]) || !list.every(Array.isArray) ? undefined : list;
  if (list.length < 2 || isRecord(first)) return undefined;
  if (list.length === height && list.every((row) => typeof row === "string" && row.length === width))
    return list as string[];
  if (list.length === width) return [list];
  if (list.length === height) return list.map((cell) => [cell]);
  if (list.length !== width * height) return undefined;
  return Array.from({ length: height }, (_, y) => list.slice(y * width, (y + 1) * width));
}

/** The tiles that have not been seen, and lie beside one that has. */
function frontierOf(atlas: Atlas): readonly Thing[] {
  const kept = frontiers.get(atlas);
  if (kept) return kept;
  const isSeen = (x: number, y: number): boolean => cellAt(atlas, x, y) !== UNKNOWN;
  const tiles: Thing[] = [];
  for (let y = 0; y <= atlas.height; y++) {
    for (let x = 0; x <= atlas.width; x++) {
      if (!isSeen(x, y) && (isOpen(x - 1, y) || isOpen(x + 1, y) || isOpen(x, y - 1) || isOpen(x, y + 1)))
        tiles.push(thingAt({ x, y }, NO_FIELDS));
    }
  }
  frontiers.set(atlas, tiles);
  return tiles;

  function isOpen(x: number, y: number): boolean {
    return cellAt(atlas, x, y) > SOLID;
  }
}

/** An entry of a list is known by its id or its name if it has one, since its index changes when others go. */
export function entryKey(entry: unknown, index: number): string {
  const label = isRecord(entry) ? (entry.id ?? entry.name) : undefined;
  return String(typeof label === "string" || typeof label === "number" ? label : index);
}
