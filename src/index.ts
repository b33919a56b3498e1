export { type LegendEntry, type ParseMapOptions, parseMap } from "./grid/ascii.js";
export { type CreateMapOptions, createMap, type GameMap, type Marker, type Room } from "./grid/map.js";
export type { Position } from "./grid/position.js";
export type { Region } from "./grid/region.js";
export type { Terrain } from "./grid/terrain.js";
export { type ErrorCode, type Fault, WardlightError } from "./kernel/errors.js";
export { limits } from "./kernel/limits.js";
