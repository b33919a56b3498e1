import { createGame, type GameMap, type Marker, type WardlightError } from "../../index.js";
import { isRecord, own } from "../../kernel/json.js";
import { openStream, rollFraction } from "../../kernel/random.js";
import { printable, show, suggest } from "../../kernel/text.js";
import { faultsError } from "../../kernel/validate.js";
import { stepWithin, withoutExit } from "../system/watchdog.js";
import type { ScenarioModule } from "./module.js";

const SAMPLE_SEED = "0";
const SAMPLE_TIMEOUT_MS = 10_000;

/** A copy that the core has checked and frozen, or the map itself if it is one. */
export function checkedMap(map: unknown): GameMap {
  return createGame({ seed: 0, map: map as GameMap, players: [] }).map as GameMap;
}

export function withMarkers(map: GameMap, markers: readonly Marker[]): GameMap {
  if (markers.length === 0) return map;
  // Alone at first, so that a fault's place is counted in the scenario's own list.
  checkedMap({ ...map, markers });
  return checkedMap({ ...map, markers: [...map.markers, ...markers] });
}

/** The map that one of a module's generators makes for a seed. */
export function generateMap({ maps }: ScenarioModule, name: string, seed: string): GameMap {
  const generate = own(maps ?? {}, name);
  if (generate === undefined) {
    const fix = maps === undefined ? 'Export it from the module, among its "maps".' : suggest(name, Object.keys(maps));
    throw generatorFault(`got ${show(name)}, which is not a function that makes a map. ${fix}`);
  }
  const roller = { random: openStream(seed, "generated map", 0) };
  try {
    const made: unknown = generate(() => rollFraction(roller));
    if (isRecord(made) && "rows" in made) return checkedMap(made);
    // Nobody else waits for it, and a rejection without a handler would end the process.
    if (made instanceof Promise) made.catch(() => undefined);
    throw new Error(
      `it returned ${made instanceof Promise ? "a promise" : show(made)}. Return a map from parseMap or createMap.`,
    );
  } catch (error) {
    throw generatorFault(`${show(name)} failed: ${printable(error instanceof Error ? error.message : String(error))}`);
  }
}

/** One of a generator's maps, to check the scenario on. */
export function sampleOf(module: ScenarioModule, name: string): GameMap {
  let sample: GameMap | undefined;
  const takeStep = (): boolean => {
    sample = generateMap(module, name, SAMPLE_SEED);
    return false;
  };
  withoutExit(() => stepWithin(SAMPLE_TIMEOUT_MS, takeStep));
  if (sample !== undefined) return sample;
  throw generatorFault(`${show(name)} had not returned after ${SAMPLE_TIMEOUT_MS} ms. Look for an endless loop.`);
}

function generatorFault(message: string): WardlightError {
  return faultsError("invalidScenario", "map", [{ path: ["generate"], message }]);
}
