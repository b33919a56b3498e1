import type { ItemType, PlayerAction } from "../../index.js";
import type { GameScenario } from "../play/game.js";
import { everyPlayer, type ScenarioPick } from "../scenario/scenario.js";
import { mustIdentify } from "./objectives.js";

const ITEMS: readonly ItemType[] = ["crucifix", "sage", "salt"];

export const USES: readonly PlayerAction[] = [
  { type: "lightTorch" },
  ...ITEMS.map((itemType) => ({ type: "applyProtection", itemType }) as const),
];

/** The loadout, wherever protection has a part in the game and the scenario's own picks leave it open. */
export function picksOf({ scenario, config, sampleOpenings }: GameScenario): Record<string, ScenarioPick> {
  const { slots } = config.protection;
  const hasPart =
    sampleOpenings.some(({ entities }) => entities.length > 0) ||
    scenario.players.some(({ loadout = [] }) => loadout.length > 0);
  const isPicked = Object.keys(scenario.picks ?? {}).some((path) => /^players\b.*\.loadout$/.test(path));
  if (slots === 0 || !hasPart || isPicked) return {};
  return { [`${everyPlayer(scenario)}.loadout`]: { of: ITEMS, choose: slots, repeats: true } };
}

export function missedPurposeOf({ scenario, rules }: GameScenario, value: string): string | undefined {
  return value === "salt" && rules.name === undefined && !mustIdentify(scenario)
    ? "it is for telling an entity's kind and the objective is not to identify"
    : undefined;
}
