import { computeLightMap, type GameState, type Position, type Region, type Terrain, terrainAt } from "wardlight";

/** False on a pipe and under NO_COLOR. */
const IN_COLOUR = process.stdout.isTTY === true && process.stdout.hasColors();

/** Two characters a tile make tiles square, and 38 of them fit 80 columns. */
const VIEW_WIDTH = 38;
const VIEW_HEIGHT = 15;

const TERRAIN_GLYPHS: Partial<Record<Terrain, string>> = {
  wall: "##",
  closedDoor: "++",
  openDoor: "''",
  lockedDoor: "**",
  window: "==",
  hidingSpot: "__",
};
const SHADES = ["  ", "░░", "▒▒", "▓▓"];

export const LEGEND = '@ player   g goblin   ! torch   & entity   † crucifix   : salt   " footprint   ~ smoke';

/** The light map around `centre`, with everything on it, whether the player sees it or not. */
export function draw(state: GameState, centre: Position): string {
  const light = computeLightMap(state, { region: viewport(state, centre) });
  const things = thingsByTile(state);
  const rows: string[] = [];
  for (let row = 0; row < light.height; row++) {
    let text = "";
    for (let column = 0; column < light.width; column++) {
      const tile = { x: light.x + column, y: light.y + row };
      const index = row * light.width + column;
      const terrain = terrainAt(state, tile);
      const thing = things.get(keyOf(tile))?.padEnd(2);
      text += IN_COLOUR
        ? colourCell(thing, terrain, light.rgba.subarray(4 * index, 4 * index + 3))
        : (thing ??
          TERRAIN_GLYPHS[terrain] ??
          SHADES[Math.ceil((light.brightness[index] / 255) * (SHADES.length - 1))]);
    }
    rows.push(`  ${text}${IN_COLOUR ? "\x1b[0m" : ""}`);
  }
  return `\n${rows.join("\n")}\n`;
}

export function heading(text: string): string {
  return IN_COLOUR ? `\n\x1b[1m${text}\x1b[0m\n` : `\n${text}\n${"=".repeat(text.length)}\n`;
}

function colourCell(thing: string | undefined, terrain: Terrain, color: Uint8ClampedArray): string {
  // Unlit walls stay just visible, so that the reader can follow the floor plan.
  const [floor, gain] = terrain === "wall" ? [38, 0.45] : [8, 0.85];
  const background = Array.from(color, (channel) => Math.round(floor + channel * gain));
  const contrast = background[0] > 130 ? [20, 10, 0] : [255, 255, 255];
  const ink = terrain === "wall" && thing === undefined ? background.map((channel) => channel + 30) : contrast;
  return `\x1b[1;48;2;${background.join(";")};38;2;${ink.join(";")}m${thing ?? TERRAIN_GLYPHS[terrain] ?? "  "}`;
}

function viewport({ map }: GameState, centre: Position): Region {
  const width = Math.min(VIEW_WIDTH, map?.width ?? 0);
  const height = Math.min(VIEW_HEIGHT, map?.height ?? 0);
  const start = (middle: number, span: number, extent = 0): number =>
    Math.max(0, Math.min(Math.round(middle - span / 2), extent - span));
  return { x: start(centre.x, width, map?.width), y: start(centre.y, height, map?.height), width, height };
}

function thingsByTile(state: GameState): Map<string, string> {
  const things = new Map<string, string>();
  const put = (position: Position, glyph: string): void => {
    things.set(keyOf(position), `${things.get(keyOf(position)) ?? ""}${glyph}`.slice(0, 2));
  };
  for (const { position } of state.players) put(position, "@");
  for (const { position, kind } of state.monsters) put(position, kind[0]);
  for (const { position } of state.entities) put(position, "&");
  for (const { position } of state.groundItems) put(position, "!");
  for (const { position, type } of state.placedItems) put(position, type === "salt" ? ":" : "†");
  for (const { position } of state.footprints) put(position, '"');
  for (const { position } of state.smoke) put(position, "~");
  return things;
}

function keyOf({ x, y }: Position): string {
  return `${Math.round(x)},${Math.round(y)}`;
}
