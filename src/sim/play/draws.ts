import type { GameMap } from "../../index.js";
import { openStream, rollFraction } from "../../kernel/random.js";
import { within } from "../scenario/faults.js";
import { generateMap, withMarkers } from "../scenario/map.js";
import type { Draws } from "../scenario/metrics.js";
import type { ScenarioModule } from "../scenario/module.js";
import type { Scenario } from "../scenario/scenario.js";

// Each field that varies has its own random stream, so variants with the same seed draw the same values.

function drawFrom<Value>(choices: readonly Value[], seed: string, path: string): Value {
  return choices[Math.floor(rollFraction({ random: openStream(seed, `draw ${path}`, 0) }) * choices.length)];
}

export interface Drawn {
  readonly map: GameMap;
  /** `undefined` in a scenario that does not vary. */
  readonly draws: Draws | undefined;
}

export function drawsOf(scenario: Scenario, module: ScenarioModule, seed: string): Drawn {
  const choice = scenario.mapChoices && drawFrom(scenario.mapChoices, seed, "map");
  const draws: Record<string, string> = choice ? { map: choice.name } : {};
  for (const list of ["monsters", "entities"] as const) {
    for (const [index, { kind }] of scenario[list].entries()) {
      const path = kindPath(list, index);
      if (typeof kind !== "string") draws[path] = drawFrom(kind.oneOf, seed, path);
    }
  }
  const { map, generate, markers = [] } = choice ?? { name: "map", map: scenario.map };
  return {
    map:
      generate === undefined ? map : within(["map"], () => withMarkers(generateMap(module, generate, seed), markers)),
    draws: Object.keys(draws).length === 0 ? undefined : draws,
  };
}

export function kindPath(list: string, index: number): string {
  return `${list}.${index}.kind`;
}
