import { show } from "../../kernel/text.js";
import { RECORD_BYTES } from "../budget.js";
import type { Reading } from "../external.js";
import { invalidMap, MOST_NAMES_LISTED } from "../fault.js";
import { type Canvas, rankOf } from "./canvas.js";
import { type Meaning, meaningOfTile } from "./meaning.js";
import type { SurveyedLayer } from "./tiles.js";

type Entry = readonly [value: number, meaning: Meaning];

const isNamedByLayer = ([, { source }]: Entry): boolean => source === "layer";

/**
 * Throws if a layer's name would give one terrain to values that the designer meant to differ. On a layer of art, all
 * tiles may well be walls. But a designer defines a second IntGrid value, or gives classes to the tiles of a collision
 * layer, in order to tell things apart, so `ladder` on a layer called "Walls" need not be a wall.
 */
export function checkValuesAreClear(surveyed: SurveyedLayer, reading: Reading): void {
  const { layer, rule, meanings } = surveyed;
  const isIntGrid = layer.definedValues !== undefined;
  if (!(isIntGrid || rule.holdsCollisions) || ![...meanings].some(isNamedByLayer)) return;
  // Values that only other levels use count too, so that one tileLegend reads the whole project.
  const unused = (layer.definedValues?.() ?? []).filter((value) => !meanings.has(value));
  reading.spend(unused.length * RECORD_BYTES, layer.place);
  const entries = [...meanings, ...unused.map((value): Entry => [value, meaningOfTile(value, layer, rule, reading)])];
  const alike = entries.filter(([, { terrain }]) => terrain === rule.layerTerrain);
  const kindOf = ([value]: Entry): unknown => (isIntGrid ? value : layer.describe(value).name);
  const doubtful = alike.filter((entry) => isNamedByLayer(entry) && kindOf(entry) !== undefined);
  if (doubtful.length === 0 || new Set(alike.map(kindOf)).size === 1) return;
  throw valuesInDoubt(surveyed, doubtful, doubtful.length < alike.length);
}

/** Throws if no floor is left, since a layer that is called "Walls" then probably holds the ground as well. */
export function checkValuesLeaveFloor(layers: readonly SurveyedLayer[], { ranks }: Canvas): void {
  if (ranks.some((rank) => rank < rankOf("wall"))) return;
  for (const surveyed of layers) {
    const doubtful = [...surveyed.meanings].filter(isNamedByLayer);
    if (doubtful.length > 1) throw valuesInDoubt(surveyed, doubtful, false);
  }
}

/** `isAccountedFor` says that some other value is already what the layer is named for. */
function valuesInDoubt({ layer, rule }: SurveyedLayer, doubtful: readonly Entry[], isAccountedFor: boolean): Error {
  const tiles = doubtful.map(([value]) => layer.describe(value)).sort((a, b) => a.id - b.id);
  const listed = tiles.slice(0, MOST_NAMES_LISTED);
  const field = listed.every(({ name }) => name !== undefined) ? "name" : "id";
  const keys = [...new Set(listed.map((tile) => show(tile[field])))];
  const entryOf = (some: readonly string[], terrain: unknown): string[] =>
    some.length === 0
      ? []
      : [`{ layer: ${show(layer.name)}, ${field}: [${some.join(", ")}], terrain: ${show(terrain)} }`];
  const split = isAccountedFor ? 0 : 1;
  const legend = [...entryOf(keys.slice(0, split), rule.layerTerrain), ...entryOf(keys.slice(split), "floor")];

  const names = listed.map(({ id, name }) => (name === undefined ? id : `${id} ${show(name)}`)).join(", ");
  const more = tiles.length > listed.length ? ` and ${tiles.length - listed.length} more` : "";
  const what = layer.definedValues === undefined ? "tiles" : "values";
  const fault = `its name would make ${show(rule.layerTerrain)} of ${what} that may be something else: ${names}${more}.`;
  const fix = `Say what each is with the option tileLegend, such as [${legend.join(", ")}].`;
  const hint = layer.lacksNames ? " Or read the project (.ldtk), which has the names that a level file lacks." : "";
  return invalidMap(layer.place, `${fault} ${fix}${hint}`);
}
