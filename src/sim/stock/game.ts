import type { Game } from "../play/game.js";
import { STOCK_RULES } from "../scenario/rules.js";
import { camperFor, difficultyKnobsOf, expertFor, missedPurposeOf, picksOf, removalsOf, USES } from "./audit.js";
import { BUILT_IN_BOTS } from "./bots/built-in.js";
import { wardenFor } from "./bots/warden/warden.js";
import { inapplicableMetrics, metricsOf, observe } from "./metrics.js";
import { expectRooms, track } from "./objectives.js";
import { warningsAfter, warningsBefore } from "./warnings.js";

export { camper, fighter, investigator, sneaker, thief, unprotected, warden } from "./bots/built-in.js";

/** The game without a ruleset: monsters with torches, and entities that hunt. */
export const STOCK_GAME: Game = {
  rules: STOCK_RULES,
  bots: BUILT_IN_BOTS,
  botsFor: (config) => ({ warden: wardenFor(config) }),
  metricsOf,
  expectPlayable: expectRooms,
  track,
  observe,
  warningsBefore,
  warningsAfter,
  inapplicableMetrics,
  picksOf,
  uses: USES,
  missedPurposeOf,
  removalsOf,
  difficultyKnobsOf,
  expertFor,
  camperFor,
};
