export type { EditorTile, ReadMapOptions, TileLegendEntry } from "./options.js";
export { readMap } from "./read.js";
