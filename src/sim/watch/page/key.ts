import type { GameState, Terrain } from "../../../index.js";
import { printable } from "../../../kernel/text.js";
import { element } from "../../pages/dom.js";
import type { Badge } from "./cast.js";
import * as figures from "./figures.js";
import type { Film } from "./film.js";
import { paintTile } from "./ground.js";
import { paintMarker } from "./screen.js";

type Pen = CanvasRenderingContext2D;
type Entry = readonly [name: string, isIn: (state: GameState) => boolean, paint: (pen: Pen) => void];

const PIXELS = 60;
const MOST_NAMES_OF_A_SORT = 16;

function terrainEntry(name: string, symbols: string, terrain: Terrain): Entry {
  return [name, ({ map }) => map !== null && hasSymbol(map.rows, symbols), (pen) => paintTile(pen, terrain, 0, 0)];
}

function hasSymbol(rows: readonly string[], symbols: string): boolean {
  return rows.some((row) => [...symbols].some((symbol) => row.includes(symbol)));
}

const OF_FLOORS: readonly Entry[] = [
  ["exit", ({ map }) => map?.markers.some(({ name }) => name === "exit") === true, figures.exit],
  terrainEntry("door", "+'", "closedDoor"),
  terrainEntry("locked door", "*", "lockedDoor"),
  terrainEntry("window", "=", "window"),
  terrainEntry("hiding spot", "_", "hidingSpot"),
];

const OF_FRAMES: readonly Entry[] = [
  [
    "body",
    ({ players }) => players.some(({ alive }) => !alive),
    (pen) => figures.player(pen, { label: "", color: "" }, false),
  ],
  ["alerted", ({ monsters }) => monsters.some(({ alerted }) => alerted), (pen) => figures.monster(pen, "", true)],
  ["entity", ({ entities }) => entities.length > 0, (pen) => figures.entity(pen, "idle")],
  [
    "warning",
    ({ entities }) => entities.some(({ huntPhase }) => huntPhase === "warning"),
    (pen) => figures.entity(pen, "warning"),
  ],
  [
    "hunting",
    ({ entities }) => entities.some(({ huntPhase }) => huntPhase === "hunting"),
    (pen) => figures.entity(pen, "hunting"),
  ],
  ["crucifix", ({ placedItems }) => placedItems.some(({ type }) => type === "crucifix"), figures.crucifix],
  ["salt", ({ placedItems }) => placedItems.some(({ type }) => type === "salt"), figures.salt],
  [
    "torch",
    ({ groundItems }) => groundItems.some(({ item }) => item.type === "torch"),
    (pen) => figures.torch(pen, true),
  ],
];

/** What each figure means, for those that the film has. */
export function keyOf({ frames, cast }: Film): HTMLElement {
  const floors = [...new Map(frames.map((frame) => [frame.map, frame])).values()];
  const entry = (name: string, paint: (pen: Pen) => void): HTMLElement =>
    element("span", "", swatch(paint), printable(name));
  const present = (entries: readonly Entry[], states: readonly GameState[]): HTMLElement[] =>
    entries.filter(([, isIn]) => states.some(isIn)).map(([name, , paint]) => entry(name, paint));
  const named = (
    badges: ReadonlyMap<string, Badge>,
    paint: (pen: Pen, badge: Badge, name: string) => void,
  ): HTMLElement[] =>
    [...badges].slice(0, MOST_NAMES_OF_A_SORT).map(([name, badge]) => entry(name, (pen) => paint(pen, badge, name)));
  return element(
    "div",
    "key",
    ...named(cast.players, (pen, badge) => figures.player(pen, badge)),
    ...named(cast.kinds, (pen, { label }) => figures.monster(pen, label, false)),
    ...present(OF_FRAMES, frames),
    ...named(cast.items, figures.item),
    ...named(cast.markers, (pen, _, name) => paintMarker(pen, cast, name)),
    ...present(OF_FLOORS, floors),
  );
}

function swatch(paint: (pen: Pen) => void): HTMLCanvasElement {
  const canvas = Object.assign(document.createElement("canvas"), { width: PIXELS, height: PIXELS });
  const pen = canvas.getContext("2d") as Pen;
  pen.setTransform(PIXELS, 0, 0, PIXELS, PIXELS / 2, PIXELS / 2);
  paint(pen);
  return canvas;
}
