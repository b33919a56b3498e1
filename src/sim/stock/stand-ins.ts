import type { Camps, GameScenario, StandIn } from "../play/game.js";
import { campsOf } from "./camps.js";
import { mustIdentify } from "./objectives.js";

// Which of the built-in bots an audit may put in a player's place.

export function expertFor(given: GameScenario, metric: string): StandIn {
  const hasEntities = given.sampleOpenings.some(({ entities }) => entities.length > 0);
  const name = hasEntities || given.scenario.objective !== undefined ? "warden" : "thief";
  return { name, canMeetGoal: isStockGoal(given, metric) || undefined };
}

export function camperFor(given: GameScenario, metric: string): StandIn & Camps {
  const { scenario } = given;
  // It uses no item, and so finds no clue. Without an objective it leaves only at `leaveAtMs`.
  const leaves =
    scenario.objective === undefined
      ? scenario.players.some(({ leaveAtMs }) => leaveAtMs !== undefined)
      : !mustIdentify(scenario);
  const canMeetGoal = isStockGoal(given, metric) ? metric === "survived" || leaves : undefined;
  return { name: "camper", canMeetGoal, ...campsOf(given) };
}

function isStockGoal({ rules, scenario }: GameScenario, metric: string): boolean {
  const goals = ["survived", "escaped", ...(scenario.objective === undefined ? [] : ["won"])];
  return rules.name === undefined && goals.includes(metric);
}
