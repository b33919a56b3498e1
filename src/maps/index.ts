export type { EditorTile, ReadMapOptions } from "./options.js";
export { readMap } from "./read.js";
