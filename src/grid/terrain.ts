import * as z from "zod/mini";

/** What a tile is made of, which decides whether bodies, light and sound pass it. */
export type Terrain =
  "floor" | "litFloor" | "wall" | "closedDoor" | "openDoor" | "window" | "hidingSpot" | "lockedDoor";

// A compiled tile is one byte of these traits. They say what a tile allows, so a zeroed grid is solid wall.

/** Sight and light pass. */
export const CLEAR = 1;
/** A path may lead through: ground, or a door that opens on the way. */
export const PASSABLE = 2;
/** A body or an item can stand here. */
export const GROUND = 4;
/** Sound passes. */
export const AUDIBLE = 8;
/** Has an ambient level of its own. Other tiles that are not walls borrow one. */
export const FLOOR = 16;
/** Lit without a room or a flame. */
export const GLOWING = 32;
/** Hides a player from entities. */
const HIDING = 64;

const OPEN = CLEAR | PASSABLE | GROUND | AUDIBLE;

export const TERRAIN: Readonly<Record<Terrain, { readonly symbol: string; readonly traits: number }>> = {
  floor: { symbol: ".", traits: OPEN | FLOOR },
  litFloor: { symbol: ",", traits: OPEN | FLOOR | GLOWING },
  wall: { symbol: "#", traits: 0 },
  closedDoor: { symbol: "+", traits: PASSABLE | AUDIBLE },
  openDoor: { symbol: "'", traits: OPEN },
  window: { symbol: "=", traits: CLEAR | AUDIBLE },
  hidingSpot: { symbol: "_", traits: OPEN | HIDING },
  lockedDoor: { symbol: "*", traits: AUDIBLE },
};

export const TERRAINS = Object.keys(TERRAIN) as Terrain[];

export const terrainSchema: z.ZodMiniType<Terrain> = z.enum(TERRAINS);

export const TERRAIN_OF_SYMBOL: ReadonlyMap<string, Terrain> = new Map(
  TERRAINS.map((terrain) => [TERRAIN[terrain].symbol, terrain]),
);

/** No two terrains have the same traits, so the byte names its terrain. */
export const TERRAIN_OF_TRAITS: Terrain[] = [];
for (const terrain of TERRAINS) TERRAIN_OF_TRAITS[TERRAIN[terrain].traits] = terrain;
