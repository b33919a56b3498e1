import type { Game } from "../play/game.js";
import type { ScenarioModule } from "../scenario/module.js";
import { rulesOf } from "../scenario/rules.js";
import { STOCK_GAME } from "../stock/game.js";

// This is the only file through which the lab reaches the stock game.

export { camper, fighter, investigator, sneaker, thief, unprotected, warden } from "../stock/game.js";

/** A ruleset adds to the stock rules, so its game keeps the stock bots, metrics and objectives. */
export function gameOf({ ruleset }: ScenarioModule): Game {
  return ruleset === undefined ? STOCK_GAME : { ...STOCK_GAME, rules: rulesOf(ruleset) };
}
