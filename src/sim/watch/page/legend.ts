import type { GameState, Terrain } from "../../../index.js";
import { printable } from "../../../kernel/text.js";
import { type Context2D, element } from "../../pages/dom.js";
import * as icons from "./icons.js";
import { paintMarker, paintTile } from "./paint.js";
import type { Badge, Playback } from "./playback.js";

type Entry = readonly [name: string, isIn: (state: GameState) => boolean, paint: (ctx: Context2D) => void];

const PIXELS = 60;
const MOST_NAMES_OF_A_SORT = 16;

function terrainEntry(name: string, symbols: string, terrain: Terrain): Entry {
  return [name, ({ map }) => map !== null && hasSymbol(map.rows, symbols), (ctx) => paintTile(ctx, terrain, 0, 0)];
}

function hasSymbol(rows: readonly string[], symbols: string): boolean {
  return rows.some((row) => [...symbols].some((symbol) => row.includes(symbol)));
}

const OF_FLOORS: readonly Entry[] = [
  ["exit", ({ map }) => map?.markers.some(({ name }) => name === "exit") === true, icons.exit],
  terrainEntry("door", "+'", "closedDoor"),
  terrainEntry("locked door", "*", "lockedDoor"),
  terrainEntry("window", "=", "window"),
  terrainEntry("hiding spot", "_", "hidingSpot"),
];

const OF_FRAMES: readonly Entry[] = [
  [
    "body",
    ({ players }) => players.some(({ alive }) => !alive),
    (ctx) => icons.player(ctx, { label: "", color: "" }, false),
  ],
  ["alerted", ({ monsters }) => monsters.some(({ alerted }) => alerted), (ctx) => icons.monster(ctx, "", true)],
  ["entity", ({ entities }) => entities.length > 0, (ctx) => icons.entity(ctx, "idle")],
  [
    "warning",
    ({ entities }) => entities.some(({ huntPhase }) => huntPhase === "warning"),
    (ctx) => icons.entity(ctx, "warning"),
  ],
  [
    "hunting",
    ({ entities }) => entities.some(({ huntPhase }) => huntPhase === "hunting"),
    (ctx) => icons.entity(ctx, "hunting"),
  ],
  ["crucifix", ({ placedItems }) => placedItems.some(({ type }) => type === "crucifix"), icons.crucifix],
  ["salt", ({ placedItems }) => placedItems.some(({ type }) => type === "salt"), icons.salt],
  [
    "torch",
    ({ groundItems }) => groundItems.some(({ item }) => item.type === "torch"),
    (ctx) => icons.torch(ctx, true),
  ],
];

/** The legend under the floor, with only the icons that appear in this run. */
export function legendOf({ frames, badges }: Playback): HTMLElement {
  const floors = [...new Map(frames.map((frame) => [frame.map, frame])).values()];
  const entry = (name: string, paint: (ctx: Context2D) => void): HTMLElement =>
    element("span", "", swatch(paint), printable(name));
  const present = (entries: readonly Entry[], states: readonly GameState[]): HTMLElement[] =>
    entries.filter(([, isIn]) => states.some(isIn)).map(([name, , paint]) => entry(name, paint));
  const named = (
    byName: ReadonlyMap<string, Badge>,
    paint: (ctx: Context2D, badge: Badge, name: string) => void,
  ): HTMLElement[] =>
    [...byName].slice(0, MOST_NAMES_OF_A_SORT).map(([name, badge]) => entry(name, (ctx) => paint(ctx, badge, name)));
  return element(
    "div",
    "key",
    ...named(badges.players, (ctx, badge) => icons.player(ctx, badge)),
    ...named(badges.kinds, (ctx, { label }) => icons.monster(ctx, label, false)),
    ...present(OF_FRAMES, frames),
    ...named(badges.items, icons.item),
    ...named(badges.markers, (ctx, _, name) => paintMarker(ctx, badges, name)),
    ...present(OF_FLOORS, floors),
  );
}

function swatch(paint: (ctx: Context2D) => void): HTMLCanvasElement {
  const canvas = Object.assign(document.createElement("canvas"), { width: PIXELS, height: PIXELS });
  const ctx = canvas.getContext("2d") as Context2D;
  ctx.setTransform(PIXELS, 0, 0, PIXELS, PIXELS / 2, PIXELS / 2);
  paint(ctx);
  return canvas;
}
